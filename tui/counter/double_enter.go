package counter

import (
	"slices"
	"time"
)

// doubledWithin is how soon after one enter another counts as the same press.
const doubledWithin = 400 * time.Millisecond

// endedByEnter are the keys at payment that open something which enter closes.
var endedByEnter = []string{"#", "g", "c", "F", "S"}

// doubleEnter keeps the enter that ends a code from also taking a card, when a
// scanner or a finger sends it twice.
type doubleEnter struct {
	armed, dropped bool
	last           time.Time // zero until the code has been dealt with
}

// arm is called as a code is asked for or arrives.
func (e *doubleEnter) arm() { *e = doubleEnter{armed: true} }

// start begins the wait. That comes after the code's work, behind which a second enter may have queued.
func (e *doubleEnter) start(now time.Time) {
	if e.armed && e.last.IsZero() {
		e.last = now
	}
}

// drops is given every key, and reports whether it is an enter to ignore.
func (e *doubleEnter) drops(key string, now time.Time) bool {
	e.start(now)
	since := now.Sub(e.last)
	// A key that is held down keeps it armed, but a clock that is stopped costs only one press.
	stopped := e.dropped && since == 0
	drop := e.armed && key == "enter" && since.Abs() < doubledWithin && !stopped
	*e = doubleEnter{armed: drop, dropped: drop, last: now}
	if slices.Contains(endedByEnter, key) {
		e.arm()
	}
	return drop
}
