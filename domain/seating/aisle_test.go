package seating

import "testing"

func TestAPartyByTheAisle(t *testing.T) {
	for _, c := range []struct{ name, row, want string }{
		{"beside the gap", "oo.oooooooooo", "A3-4"},
		{"not against the wall", "oo#.#ooo", ""},
		{"at the end of a row with no gap", "#ooooooo", "A7-8"},
		{"never split", "o.o", ""},
	} {
		plan, free := hall(t, c.row)
		offer, _ := plan.Best(2, free, Wish{Aisle: true})
		if got := Summary(plan.Names(offer.Seats)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
