package domain_test

import (
	"testing"

	"boxoffice/domain/seating"
	"boxoffice/domain/selling"
	"boxoffice/internal/practice/bank"
	"boxoffice/internal/testing/officetest"
)

func TestWhatASeatKeptCanBeReturnedAfterItBecomesHalfOfASofa(t *testing.T) {
	o := officetest.New(t)
	o.Clock.Set(officetest.MatStart)
	booking := o.Pay(selling.Payment{Hold: o.Hold(officetest.Eve, "A1", "A3").ID, Card: bank.OK}).ID
	order := selling.Cancellation{Booking: booking, Seats: []seating.Name{"A1"}}
	if _, err := o.Refunds.Cancel(officetest.Till1, order); err != nil {
		t.Fatal(err)
	}
	venue := officetest.Venue()
	seats := venue.Screens[0].Plan.Seats
	seats[0].Kind, seats[1].Kind = seating.SofaLeft, seating.SofaRight
	if _, err := o.Setup.Apply(officetest.Manager, venue); err != nil {
		t.Fatal(err)
	}

	order.Grounds, order.Reason = selling.Override, "goodwill"
	if returned, err := o.Refunds.Cancel(officetest.Manager, order); err != nil || returned.Amount != 600 {
		t.Errorf("returned %d, %v; want the 600 that was kept", returned.Amount, err)
	}
}
