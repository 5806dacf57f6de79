package audit

import (
	"strings"

	"boxoffice/domain"
)

// hall is who has each seat of one show. Sales come in code order, so a
// show's are all together.
type hall struct {
	stem   domain.Stem
	show   domain.Show
	owners map[string]domain.Code
}

// checkSeats counts a hold that has run out but not been ended as an owner,
// because a clock set back would make it one again.
func (a *auditor) checkSeats(sale *domain.Sale) {
	if stem := sale.ID.Stem(); stem != a.hall.stem {
		show, found := a.records.ShowByStem(stem)
		if !found && !stem.Seatless() {
			a.breach("Sale %s is for a show that is not on record.", sale.ID)
		}
		a.hall = hall{stem: stem, show: show, owners: map[string]domain.Code{}}
	}
	seats := sale.Seats()
	if sale.Booking != nil {
		a.Tickets += len(seats)
	}
	if a.hall.show.Cancelled && len(seats) > 0 {
		a.breach("Sale %s still has seats in %s, which is cancelled.", sale.ID, a.name(a.hall.stem))
	}
	for _, seat := range seats {
		key := strings.ToUpper(string(seat))
		if other, taken := a.hall.owners[key]; taken {
			a.breach("Seat %s in %s has two owners: %s and %s.", seat, a.name(a.hall.stem), other, sale.ID)
		}
		a.hall.owners[key] = sale.ID
	}
}

// name is how a sentence refers to the sales under a stem.
func (a *auditor) name(stem domain.Stem) string {
	if show, found := a.records.ShowByStem(stem); found {
		return a.venue.Title(show)
	}
	return "the codes that start " + string(stem)
}
