package domain_test

import (
	"slices"
	"testing"
	"time"

	"boxoffice/domain"
	"boxoffice/domain/admission"
	"boxoffice/domain/money"
	"boxoffice/domain/pricelist"
	"boxoffice/domain/pricing"
	"boxoffice/internal/testing/officetest"
)

func TestTheDoorIsOpenFromAnHourBeforeTheStartUntilTheEnd(t *testing.T) {
	o := officetest.New(t)
	tickets := o.Sell(officetest.Eve, "A1", "A2", "A3").Tickets()
	end := officetest.Show("", "", officetest.EveStart).End
	for _, scan := range []struct {
		at     time.Time
		ticket int
		want   domain.ErrorCode
	}{
		{officetest.EveStart.Add(-time.Hour - time.Second), 0, domain.ErrWrongShow},
		{officetest.EveStart.Add(-time.Hour), 0, ""},
		{end.Add(-time.Second), 1, ""},
		{end, 2, domain.ErrShowEnded},
	} {
		o.Clock.Set(scan.at)
		if _, err := o.Door.Admit(officetest.Till1, tickets[scan.ticket].Ticket); scan.want != "" {
			officetest.Refused(t, err, scan.want)
		} else if err != nil {
			t.Fatalf("at %s: %v", scan.at, err)
		}
	}
}

func TestTheDoorListsAShowThatRunsPastTheEndOfItsDay(t *testing.T) {
	dawn := time.Date(2026, time.May, 2, 5, 0, 0, 0, time.UTC)
	o := officetest.New(t)
	o.AddShows(officetest.Show("dawn", officetest.Screen, dawn))
	for after, want := range map[time.Duration][]domain.ShowID{0: {"dawn"}, 2 * time.Hour: {"dawn", "mat", "eve"}, 3 * time.Hour: {"mat", "eve"}} {
		o.Clock.Set(dawn.Add(after))
		houses, err := o.Door.Houses()
		if err != nil || !slices.EqualFunc(houses, want, func(h admission.House, id domain.ShowID) bool { return h.ID == id }) {
			t.Errorf("%s after its start: %v, %v; want %v", after, houses, err, want)
		}
	}
}

func TestSetPriceChangesOneLineAndNoQuote(t *testing.T) {
	o := officetest.New(t, officetest.WithVenue(func(v *domain.Venue) {
		v.Items = []domain.Item{{Name: "Popcorn", Price: 450}, {Name: "Tea", Price: 200}}
		v.Tariff.Types = []pricing.TicketType{{Name: "child", Off: 30 * money.OnePercent}, {Name: "member", Flat: true, Price: 600}}
	}))
	held, want := o.Hold(officetest.Eve, "A1"), pricelist.Of(o.Venue())
	for i := range want {
		before := o.Venue()
		old := pricelist.Of(before)
		if want[i].IsShare {
			want[i].Off += money.OnePercent
		} else {
			want[i].Amount++
		}
		if changes, err := o.Setup.SetPrice(officetest.Manager, want[i]); err != nil || len(changes) != 1 {
			t.Fatalf("%v: %v, %v", want[i], changes, err)
		}
		if got := pricelist.Of(o.Venue()); !slices.Equal(got, want) || !slices.Equal(pricelist.Of(before), old) {
			t.Fatalf("the prices are %v, want %v; the old venue has %v", got, want, pricelist.Of(before))
		}
	}
	if was, is := o.Sale(held.ID).Quote.Total(), o.Hold(officetest.Eve, "A2").Quote.Total(); was != 1200 || is != 1201 {
		t.Errorf("the old hold costs %d and a new one %d", was, is)
	}
	for price, code := range map[pricelist.Price]domain.ErrorCode{
		{Of: pricelist.PricedItem, Name: "Caviar", Amount: 1}:                            domain.ErrNotFound,
		{Of: pricelist.PricedItem, Name: "Tea", Amount: -1}:                              domain.ErrInvalidInput,
		{Of: pricelist.PricedItem, Name: "Tea", Amount: 100*money.Limit + 1}:             domain.ErrInvalidInput,
		{Of: pricelist.PricedTicket, Name: "child", IsShare: true, Off: money.Whole + 1}: domain.ErrInvalidInput,
	} {
		_, err := o.Setup.SetPrice(officetest.Manager, price)
		officetest.Refused(t, err, code)
	}
}
