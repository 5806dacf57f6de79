package pricing

import (
	"testing"
	"time"

	"boxoffice/domain/money"
	"boxoffice/domain/seating"
)

const percent = money.OnePercent

func TestPrices(t *testing.T) {
	tariff := Tariff{
		Classes: map[seating.Class]money.Amount{seating.Regular: 1200, seating.Premium: 1800, "odd": 999},
		Matinee: Matinee{Before: 17 * time.Hour, Off: 25 * percent},
		Demand:  Demand{{Sold: 90 * percent, More: 20 * percent}, {Sold: 80 * percent, More: 10 * percent}},
		Types:   []TicketType{{Name: "child", Off: 50 * percent}, {Name: "senior", Flat: true, Price: 650}},
	}
	const afternoon, evening = 17*time.Hour - time.Second, 17 * time.Hour
	for _, c := range []struct {
		name   string
		class  seating.Class
		ticket TypeName
		start  time.Duration
		sold   int
		want   money.Amount
	}{
		{"regular", seating.Regular, "", evening, 0, 1200},
		{"premium", seating.Premium, Adult, evening, 0, 1800},
		{"a class with no price", seating.Wheelchair, Adult, evening, 0, 1200},
		{"matinee", seating.Regular, Adult, afternoon, 0, 900},
		{"past midnight is no matinee", seating.Regular, Adult, 24*time.Hour + 30*time.Minute, 0, 1200},
		{"just short of a demand step", seating.Regular, Adult, evening, 79, 1200},
		{"at a demand step", seating.Regular, Adult, evening, 80, 1320},
		{"the fullest step alone", seating.Regular, Adult, evening, 95, 1440},
		{"rounded once, not at each step", "odd", "CHILD", afternoon, 80, 412},
		{"a flat price ignores the rest", seating.Premium, "senior", afternoon, 95, 650},
		{"complimentary", seating.Premium, Complimentary, evening, 95, 0},
	} {
		ticket, known := tariff.Type(c.ticket)
		if got := tariff.Price(c.class, ticket, Occasion{Start: c.start, Sold: c.sold, Capacity: 100}); !known || got != c.want {
			t.Errorf("%s: got %d, want %d", c.name, got, c.want)
		}
	}
	if _, known := tariff.Type("student"); known {
		t.Error("a type that the venue lacks was found")
	}
}

func TestRefundShareFollowsTheLongestNoticeMet(t *testing.T) {
	short, long := Tier{2 * time.Hour, 50 * percent}, Tier{24 * time.Hour, money.Whole}
	for notice, want := range map[time.Duration]money.Percent{
		24 * time.Hour: money.Whole, 24*time.Hour - time.Second: 50 * percent,
		2 * time.Hour: 50 * percent, 2*time.Hour - time.Second: 0, -time.Minute: 0,
	} {
		for _, policy := range []RefundPolicy{Tiers{short, long}, Tiers{long, short}} {
			if got := policy.Share(notice); got != want {
				t.Errorf("%v with %v notice: got %v, want %v", policy, notice, got, want)
			}
		}
	}
}
