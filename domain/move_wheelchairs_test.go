package domain_test

import (
	"testing"

	"boxoffice/domain"
	"boxoffice/domain/programme"
	"boxoffice/domain/seating"
	"boxoffice/internal/testing/officetest"
)

func TestAMoveGivesAPartyAllItsWheelchairPlaces(t *testing.T) {
	for name, hall := range map[string]struct {
		plan  string
		seats []seating.Name // none if the move is refused
		split bool
	}{
		"side by side": {plan: "K ooo\nL WWoo", seats: names("L1", "L2", "L3")},
		"apart":        {plan: "K Wooo\nL ooo\nM W", seats: names("K1", "K2", "M1"), split: true},
		"too few":      {plan: "K ooo\nL Wooo"},
	} {
		t.Run(name, func(t *testing.T) {
			o := officetest.New(t, officetest.WithPlan(officetest.Plan("A WWo")), officetest.WithVenue(func(v *domain.Venue) {
				v.Screens = append(v.Screens, domain.Screen{Name: "Two", Plan: officetest.Plan(hall.plan)})
			}))
			sale := o.Sell(eve, "A1", "A2", "A3")
			moved, err := o.Programme.Move(manager, programme.Move{Show: eve, Screen: "Two"})
			if hall.seats == nil {
				refusedSaying(t, err, domain.ErrNotEnoughSeats, "wheelchair places")
				return
			}
			succeeds(t, err)
			equal(t, "the move", moved.Reseated, []programme.Reseated{{Sale: sale.ID, From: sale.Seats(), To: hall.seats, Split: hall.split}})
		})
	}
}
