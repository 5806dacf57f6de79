// Package nonces reads the nonce that lets one sending of a request count only
// once, and says how long it is good for and must be remembered.
package nonces

import (
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"boxoffice/domain"
)

const (
	// window is how far a nonce's time may be from the clock.
	window = 5 * time.Minute
	// life outlasts the window, in case the clock is set back a little.
	life = 2 * window
	// A nonce from the future is refused now but would be good later, so it is
	// spent too, unless it would have to be kept for longer than this.
	furthest  = 24 * time.Hour
	minRandom = 16
)

func at(t time.Time) domain.Nonce { return domain.Nonce(fmt.Sprintf("%012d", max(0, t.Unix()))) }

// OldestKept sorts before every nonce that is still needed.
func OldestKept(now time.Time) domain.Nonce { return at(now.Add(-life)) }

// Parse reads a nonce as a token sends it, "SECONDS.RANDOM". With none, it gives nil.
func Parse(t domain.Token, nonce string) (*domain.Try, error) {
	const form = `the Unix time, a dot and 16 or more random characters, as in "1777636800.Zk3v9QxT1mWc7RbA"`
	unix, random, _ := strings.Cut(nonce, ".")
	seconds, err := strconv.ParseUint(unix, 10, 36)
	switch {
	case nonce == "" && t.RequireNonce:
		return nil, domain.Refuse(domain.ErrNonceRefused, "This token must send a Request-Nonce with every change: %s.", form)
	case nonce == "":
		return nil, nil
	case err != nil || utf8.RuneCountInString(random) < minRandom:
		return nil, domain.Refuse(domain.ErrNonceRefused, "The Request-Nonce must be %s. Its time is in whole seconds.", form)
	}
	made, digest := time.Unix(int64(seconds), 0), sha256.Sum256([]byte(t.Name+"\n"+random))
	return &domain.Try{Nonce: at(made) + domain.Nonce(fmt.Sprintf("%x", digest[:12])), Made: made}, nil
}

// CheckFresh refuses a try that is too far from the clock for its nonce to be relied on.
func CheckFresh(t *domain.Try, now time.Time) error {
	if now.Sub(t.Made).Abs() >= window {
		return domain.Refuse(domain.ErrNonceRefused, "The nonce's time is five minutes or more from the server's, which is %d. Check the clock, and send a new nonce.", now.Unix())
	}
	return nil
}

// WorthKeeping reports whether the nonce could be accepted, now or within a day.
func WorthKeeping(t *domain.Try, now time.Time) bool {
	return now.Sub(t.Made) < window && t.Made.Sub(now) <= furthest
}
