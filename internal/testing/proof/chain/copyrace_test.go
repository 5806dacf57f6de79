//go:build unix

package chain

import (
	"bytes"
	"testing"

	"github.com/jackc/pgx/v5"

	"boxoffice/domain"
	"boxoffice/storage/postgres/pgtest"
)

// pausedCopy starts a copy out of a database, and keeps it at its first count of
// the records, when it has looked at both sides. finish lets it go on.
func (m machine) pausedCopy(args ...string) (finish func() answer) {
	m.Helper()
	conn, err := pgx.Connect(m.Context(), m.data)
	m.must(err)
	_, err = conn.Exec(m.Context(), `begin; lock table parties`)
	m.must(err)
	var out bytes.Buffer
	cmd := m.command(m.Context(), append([]string{"copy"}, args...)...)
	cmd.Stdout, cmd.Stderr = &out, &out
	m.must(cmd.Start())
	m.eventually("the copy is reading", func() (waits bool) {
		m.must(conn.QueryRow(m.Context(), `select exists (select from pg_locks where relation = 'parties'::regclass and not granted
			and database = (select oid from pg_database where datname = current_database()))`).Scan(&waits))
		return waits
	})
	return func() answer {
		m.must(conn.Close(m.Context()))
		_ = cmd.Wait() // its answer says how it went
		return answerOf(out.Bytes())
	}
}

func TestACopyDoesNotReplaceAVenueThatWasSetUpMeanwhile(t *testing.T) {
	from := newCinema(t)
	to := from.at(pgtest.Database(t)).with("BOXOFFICE_VENUE=Plaza")
	finish := from.pausedCopy("--to", to.data)
	booking := to.setUp("Regal", 1).ok("pay", to.ok("hold", "s0", "--best", "1").ID, "--card", "ok").ID
	if copied := finish(); copied.Error != domain.ErrInvalidInput {
		t.Errorf("the copy said %s", copied.text)
	}
	to.ok("history", booking)
	to.ok("check")
	from.ok("hold", "s0", "--best", "1")
}

func TestOnlyOneCopyOfAVenueRunsAtATime(t *testing.T) {
	from := newCinema(t)
	to := from.at(pgtest.Database(t))
	finish := from.pausedCopy("--to", to.data)
	from.refused(domain.ErrStorage, "Another copy", "copy", "--to", to.data)
	if copied := finish(); copied.Error != "" {
		t.Errorf("the first copy said %s", copied.text)
	}
	to.ok("hold", "s0", "--best", "1")
}
