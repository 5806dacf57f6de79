package programme

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"boxoffice/domain"
	"boxoffice/domain/pricing"
	"boxoffice/domain/seating"
)

// setting is one setting of a venue, in words.
type setting struct {
	topic, value string
	detail       []seating.Seat // a screen's plan, which the words only count
}

func (f setting) sameTopic(other setting) bool { return f.topic == other.topic }

// settings lists every setting of the venue file.
func settings(v *domain.Venue) (settings []setting) {
	add := func(topic, format string, args ...any) {
		settings = append(settings, setting{topic: topic, value: fmt.Sprintf(format, args...)})
	}
	price, rules, tariff := v.Currency.Format, v.Rules, v.Tariff
	add("name", "%s", v.Name)
	add("timezone", "%s", v.Zone)
	add("currency", "%s (%s)", v.Currency.Code, price(0))
	add("gateway", "%s", v.Gateway)
	add("tax", "%s", v.Tax)
	add("hold", "%s", domain.BriefDuration(rules.Hold))
	add("pin", "%s", domain.BriefDuration(rules.Pin))
	add("offer", "%s", domain.BriefDuration(rules.Offer))
	add("reservations", "%s", domain.BriefDuration(rules.Reservations))
	add("late sales", "%s", domain.BriefDuration(rules.LateSales))
	add("day starts", "%s", clockTime(rules.DayStarts))
	add("max seats", "%d", rules.MaxSeats)
	add("single seats", "%s", rules.SingleSeats)
	add("refunds", "%s", domain.JoinNames(rules.Refunds, func(t pricing.Tier) string { return fmt.Sprintf("%s from %s", t.Share, domain.BriefDuration(t.Notice)) }))
	add("matinee", "%s off before %s", tariff.Matinee.Off, clockTime(tariff.Matinee.Before))
	add("demand pricing", "%s", domain.JoinNames(tariff.Demand, func(s pricing.DemandStep) string { return fmt.Sprintf("%s more at %s sold", s.More, s.Sold) }))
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
		add("coupon "+string(coupon.Code), "%s", describeCoupon(v, coupon))
	}
	for _, screen := range v.LiveScreens() {
		add("screen "+string(screen.Name), "%s", domain.Count(len(screen.Plan.Seats), "seat"))
		settings[len(settings)-1].detail = screen.Plan.Seats
	}
	return settings
}

func describeCoupon(v *domain.Venue, coupon domain.Coupon) string {
	text := v.Currency.Format(coupon.AmountOff) + " off"
	if coupon.PercentOff > 0 {
		text = coupon.PercentOff.String() + " off"
	}
	if coupon.Uses > 0 {
		text += ", " + domain.Count(coupon.Uses, "use")
	}
	if coupon.LastDay != 0 {
		text += ", until " + coupon.LastDay.String()
	}
	return text
}

func clockTime(sinceMidnight time.Duration) string {
	return time.Time{}.Add(sinceMidnight).Format("15:04")
}
