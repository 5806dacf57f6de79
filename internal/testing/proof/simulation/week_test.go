// The week runs on one goroutine, so the race detector would only slow it.

//go:build !race

package simulation

import "testing"

func TestAfterAWeekTheBooksAgreeToTheCent(t *testing.T) {
	for name, seed := range map[string]uint64{"practice bank": 1_000_001, "card machine": 1_000_002} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, seed, map[string]int{})
			for end := w.now.AddDate(0, 0, 7); w.now.Before(end); {
				w.step()
			}
			w.heal()
			w.checkBooks()
			t.Logf("%d steps, %d bookings, %d shifts", w.steps, w.seen["then sold"], len(w.closed))
		})
	}
}
