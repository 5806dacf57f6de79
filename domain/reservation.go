package domain

import (
	"slices"
	"time"
)

// ReservedAfterMove is when a reservation runs out, now that its show has gone
// from one start to another. A deadline of its own is put off with the show. It
// comes forward only if the show would otherwise have begun by then. Either
// way the customer has at least the time of an ordinary hold.
func (v *Venue) ReservedAfterMove(hold Hold, old, moved Show, now time.Time) time.Time {
	soonest := now.Add(v.Rules.Hold)
	if !hold.OwnDeadline {
		return v.ReservedUntil(moved, soonest)
	}
	until := hold.Deadline
	if by := moved.Start.Sub(old.Start); by > 0 || !until.Before(moved.Start) {
		until = until.Add(by)
	}
	return slices.MaxFunc([]time.Time{until, soonest}, time.Time.Compare)
}
