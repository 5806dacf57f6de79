//go:build unix

package chain

import (
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

func TestACommandDoesNotWaitForAShowThatItDoesNotTouch(t *testing.T) {
	m := newCinema(t)
	m.with("BOXOFFICE_NOW="+time.Now().Add(-time.Hour).Format(time.RFC3339)).ok("hold", "s0", "--best", "1")
	stalled, err := pgx.Connect(t.Context(), m.data)
	m.must(err)
	defer stalled.Close(t.Context())
	_, err = stalled.Exec(t.Context(), `begin; select from shows where id = 's0' for update`)
	m.must(err)

	// Waiting would take ten seconds, which is until the step gives up.
	began := time.Now()
	if m.ok("hold", "s1", "--best", "1"); time.Since(began) > 8*time.Second {
		t.Errorf("the hold took %s", time.Since(began))
	}

	_, err = stalled.Exec(t.Context(), `rollback`)
	m.must(err)
	m.ok("shows")
	var journal string
	m.must(stalled.QueryRow(t.Context(), `select string_agg(record->>'Event', ' ' order by day, number, place) from journal`).Scan(&journal))
	if !strings.Contains(journal, "expired") {
		t.Errorf("the next command did not end the hold that had run out: %s", journal)
	}
}
