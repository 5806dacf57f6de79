//go:build unix

package chain

import (
	"bytes"
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"boxoffice/domain"
	"boxoffice/internal/practice/rush"
)

func TestARushOutlivesOneOfItsServers(t *testing.T) {
	m := newCinema(t)
	m.ok("block", "GA101-1000", "--show", "s0", "--reason", "a small house")
	m.ok("show", "queue", "s0", "--size", "25")
	doomed, other := m.serve(), m.serve()
	var out bytes.Buffer
	crowd := m.command(t.Context(), "rush", "s0", "--buyers", "150", "--url", doomed.api, "--url", other.api)
	crowd.Stdout, crowd.Stderr = &out, &out
	m.must(crowd.Start())
	m.eventually("a sale", func() bool { return strings.Contains(m.ok("seats", "s0").text, `"sold"`) })
	doomed.kill()
	err := crowd.Wait()
	var got rush.Summary
	if err != nil || json.Unmarshal(out.Bytes(), &got) != nil || got.Bought != 100 || got.SoldOut != 50 {
		t.Errorf("%v: %s", err, &out)
	}
	m.ok("check")
	if tokens := m.ok("token", "list").text; strings.Contains(tokens, "Rush") {
		t.Errorf("its token is left: %s", tokens)
	}
}

func TestARushKeepsToItsOwnVenue(t *testing.T) {
	t.Parallel()
	mine, theirs := newMachine(t, "data").setUp("Plaza", 1), newMachine(t, "data").setUp("Roxy", 1)
	mine.refused(domain.ErrInvalidInput, "another venue", "rush", "s0", "--buyers", "5", "--url", theirs.serve().api)
	if got := mine.ok("rush", "s0", "--buyers", "5", "--url", mine.serve().api).text; !strings.Contains(got, `"bought":5`) {
		t.Errorf("with no waiting room: %s", got)
	}
}

func TestACopyKeepsTheQueue(t *testing.T) {
	folder, database := tradedFolder(t)
	token := folder.token()
	folder.ok("show", "queue", "s0", "--size", "1")
	s := folder.serve()
	var second answer
	for range 2 {
		second = folder.expect(s.send(t.Context(), token, "", "POST /shows/s0/queue", ""), http.StatusCreated, "")
	}
	s.kill()
	folder.ok("copy", "--to", database.data)
	database.expect(database.serve().send(t.Context(), token, "", "GET /shows/s0/queue/"+second.ID, ""), http.StatusOK, `"position":1`)
}
