//go:build unix

package chain

import (
	"bufio"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"boxoffice/domain"
)

func TestOneServerKeepsItsVenuesApart(t *testing.T) {
	m := newCinema(t)
	ours, s := m.token(), m.serve()
	plaza, regal := m.with("BOXOFFICE_VENUE=plaza"), m.with("BOXOFFICE_VENUE=regal").setUp("The Regal", 1)
	theirs := regal.token()
	m.refused(domain.ErrInvalidInput, "Plaza, regal", "shows")
	m.at("folder").refused(domain.ErrInvalidInput, "a folder has only one", "setup", "venue.toml", "--venue", "regal")
	if got, want := m.ok("venues").text, `{"name":"regal","title":"The Regal","status":"open"}`; !strings.Contains(got, want) {
		t.Errorf("the venues are %s", got)
	}

	// The same token name, key and request, at a venue that came after the server.
	ourHold := m.expect(s.hold(ours, "order-1", "s0"), http.StatusCreated, "")
	if theirHold := m.expect(s.hold(theirs, "order-1", "s0"), http.StatusCreated, ""); theirHold.Replayed || theirHold.ID == ourHold.ID {
		t.Errorf("one venue was answered from another's key: %s", theirHold.text)
	}
	pay, body := payment(ourHold, "ok")
	m.expect(s.send(t.Context(), theirs, "", pay, body), http.StatusNotFound, "")
	m.expect(s.send(t.Context(), theirs, "", "GET /booking-holds/"+ourHold.ID, ""), http.StatusNotFound, "")
	m.expect(s.send(t.Context(), theirs, "", "GET /shows/s1", ""), http.StatusNotFound, "")
	m.expect(s.send(t.Context(), ours, "", pay, body), http.StatusOK, "")
	if ledger := regal.ok("bank").text; strings.Contains(ledger, ourHold.ID) {
		t.Errorf("one venue's bank has another's charge: %s", ledger)
	}
	m.expect(plaza.serve().hold(theirs, "order-1", "s0"), http.StatusUnauthorized, "")

	regal.ok("token", "revoke", "Website")
	m.expect(s.hold(theirs, "order-1", "s0"), http.StatusUnauthorized, "")
	m.expect(s.hold(ours, "order-2", "s0"), http.StatusCreated, "")
	plaza.ok("check")
	regal.ok("check")
}

func TestAnotherServersHoldShowsWithin250ms(t *testing.T) {
	m := newCinema(t)
	token, selling, watched := m.token(), m.serve(), m.serve()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, watched.api+"/shows/s0/events", nil)
	m.must(err)
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := (&http.Client{Timeout: patience}).Do(request)
	m.must(err)
	defer response.Body.Close()
	events := bufio.NewReader(response.Body)
	var delays []time.Duration
	for range 9 {
		m.expect(selling.hold(token, "", "s0"), http.StatusCreated, "")
		held := time.Now()
		for line := ""; line != "event: change\n"; m.must(err) {
			line, err = events.ReadString('\n')
		}
		delays = append(delays, time.Since(held))
	}
	t.Log(delays)
	// The median, since a busy machine can hold any one up.
	if slices.Sort(delays); delays[len(delays)/2] > 250*time.Millisecond {
		t.Errorf("holds showed after %s", delays)
	}
}
