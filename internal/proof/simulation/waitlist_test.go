package simulation

import (
	"slices"

	"boxoffice/domain"
)

// serveWaitlist comes before a request for seats. The model cannot know which
// seats an offer will take, so a passer-by first asks for one that does not
// exist. Even that must leave no party waiting for seats that are free.
func (w *world) serveWaitlist(sh *show) {
	if sh == nil || !w.onSale(sh) || sh.firstThatFits(len(halls[sh.screen])) == nil || !slices.ContainsFunc(sh.holds, w.runOut) {
		return
	}
	_, err := w.office.Sales.Hold(domain.Request{Till: w.till}, sh.id, domain.Basket{Seats: []domain.SeatChoice{{Seat: "Z9"}}})
	w.check(domain.CodeOf(err) == domain.ErrInvalidSeats, "asking for Z9 gave %v", err)
	w.follow()
	free := w.seatsThatAre(domain.Free, sh)
	w.check(sh.firstThatFits(len(free)) == nil, "a passer-by could have %s of %s while a party waits", free, sh.id)
	w.saw("waitlist served")
}
