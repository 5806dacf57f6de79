package domain

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"boxoffice/domain/pricing"
	"boxoffice/domain/seating"
)

// fact is one setting of a venue, in words.
type fact struct {
	topic, value string
	detail       []seating.Seat // a screen's plan, which the words only count
}

func (f fact) sameTopic(other fact) bool { return f.topic == other.topic }

// facts lists every setting of the venue file.
func (v *Venue) facts() (facts []fact) {
	add := func(topic, format string, args ...any) {
		facts = append(facts, fact{topic: topic, value: fmt.Sprintf(format, args...)})
	}
	price, rules, tariff := v.Currency.Format, v.Rules, v.Tariff
	add("name", "%s", v.Name)
	add("timezone", "%s", v.Zone)
	add("currency", "%s (%s)", v.Currency.Code, price(0))
	add("gateway", "%s", v.Gateway)
	add("tax", "%s", v.Tax)
	add("hold", "%s", brief(rules.Hold))
	add("pin", "%s", brief(rules.Pin))
	add("offer", "%s", brief(rules.Offer))
	add("reservations", "%s", brief(rules.Reservations))
	add("late sales", "%s", brief(rules.LateSales))
	add("day starts", "%s", clockTime(rules.DayStarts))
	add("max seats", "%d", rules.MaxSeats)
	add("single seats", "%s", rules.SingleSeats)
	add("refunds", "%s", list(rules.Refunds, func(t pricing.Tier) string { return fmt.Sprintf("%s from %s", t.Share, brief(t.Notice)) }))
	add("matinee", "%s off before %s", tariff.Matinee.Off, clockTime(tariff.Matinee.Before))
	add("demand pricing", "%s", list(tariff.Demand, func(s pricing.DemandStep) string { return fmt.Sprintf("%s more at %s sold", s.More, s.Sold) }))
	for _, class := range slices.Sorted(maps.Keys(tariff.Classes)) {
		add("price of "+string(class), "%s", price(tariff.Classes[class]))
	}
	for _, ticket := range tariff.Types {
		if ticket.Flat {
			add("ticket type "+string(ticket.Name), "%s", price(ticket.Price))
		} else {
			add("ticket type "+string(ticket.Name), "%s off", ticket.Off)
		}
	}
	for _, item := range v.Items {
		add("item "+item.Name, "%s", price(item.Price))
	}
	for _, coupon := range v.Coupons {
		add("coupon "+string(coupon.Code), "%s", v.describeCoupon(coupon))
	}
	for _, screen := range v.LiveScreens() {
		add("screen "+string(screen.Name), "%s", Count(len(screen.Plan.Seats), "seat"))
		facts[len(facts)-1].detail = screen.Plan.Seats
	}
	return facts
}

func (v *Venue) describeCoupon(coupon Coupon) string {
	text := v.Currency.Format(coupon.AmountOff) + " off"
	if coupon.PercentOff > 0 {
		text = coupon.PercentOff.String() + " off"
	}
	if coupon.Uses > 0 {
		text += ", " + Count(coupon.Uses, "use")
	}
	if coupon.LastDay != 0 {
		text += ", until " + coupon.LastDay.String()
	}
	return text
}

// brief writes 5m rather than 5m0s.
func brief(d time.Duration) string {
	text := d.String()
	if strings.HasSuffix(text, "m0s") {
		text = strings.TrimSuffix(text, "0s")
	}
	if strings.HasSuffix(text, "h0m") {
		text = strings.TrimSuffix(text, "0m")
	}
	return text
}

func clockTime(sinceMidnight time.Duration) string {
	return time.Time{}.Add(sinceMidnight).Format("15:04")
}
