package httpapi

import (
	"log/slog"
	"net/http"
	"strings"
	"testing"
	"time"

	"boxoffice/domain"
)

func TestAGuesserIsLoggedOnceAndPaysForEveryGuess(t *testing.T) {
	var log strings.Builder
	g := newGuesses(slog.New(slog.NewTextHandler(&log, nil)))
	c := &call{Request: &http.Request{RemoteAddr: "192.0.2.7:4000"}, token: domain.Token{Name: "gate", Hash: "1"}}
	g.count(c, domain.Refuse(domain.ErrNoSuchTicket, "a slip of the finger"))
	if log.Len() > 0 {
		t.Errorf("one miss was logged: %s", &log)
	}
	for range freeGuesses + 9 {
		g.count(c, domain.Refuse(domain.ErrNoSuchBooking, "a guess"))
	}
	if got := log.String(); strings.Count(got, "\n") != 1 || !strings.Contains(got, "token=gate") || !strings.Contains(got, c.RemoteAddr) {
		t.Errorf("the log has %q", got)
	}
	allowance := g.of(c.token, saleCodes).allowance
	if early, late := allowance.TokensAt(time.Now().Add(5*guessInterval)), allowance.TokensAt(time.Now().Add(11*guessInterval)); early >= 1 || late < 1 {
		t.Errorf("ten guesses over leave %.1f after five intervals, and %.1f after eleven", early, late)
	}
}
