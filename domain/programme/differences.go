package programme

import (
	"fmt"
	"maps"
	"slices"

	"boxoffice/domain"
	"boxoffice/domain/pricelist"
	"boxoffice/domain/pricing"
	"boxoffice/domain/seating"
)

// setting is one setting of a venue, in words.
type setting struct {
	topic, value string
	detail       []seating.Seat // a screen's plan, which the words only count
}

// difference is a setting in two venues. It is empty in one that lacks it.
type difference struct{ topic, was, is string }

func compare(old, next *domain.Venue) (found []difference) {
	was, unmatched := settings(old), map[string]setting{}
	for _, each := range was {
		unmatched[each.topic] = each
	}
	for _, each := range settings(next) {
		if before := unmatched[each.topic]; before.value != each.value || !slices.Equal(before.detail, each.detail) {
			found = append(found, difference{each.topic, before.value, each.value})
		}
		delete(unmatched, each.topic)
	}
	for _, each := range was {
		if _, gone := unmatched[each.topic]; gone && each.value != "" {
			found = append(found, difference{topic: each.topic, was: each.value})
		}
	}
	return found
}

// differences tells a manager what changes from one venue to the next.
func differences(old, next *domain.Venue) (changes []string) {
	for _, d := range compare(old, next) {
		switch {
		case d.was == "":
			changes = append(changes, fmt.Sprintf("%s added: %s", d.topic, d.is))
		case d.is == "":
			changes = append(changes, d.topic+" removed")
		case d.is == d.was:
			changes = append(changes, d.topic+": the plan changed")
		default:
			changes = append(changes, fmt.Sprintf("%s: %s, was %s", d.topic, d.is, d.was))
		}
	}
	if len(changes) == 0 && !slices.EqualFunc(settings(old), settings(next), func(a, b setting) bool { return a.topic == b.topic }) {
		return []string{"the order of price cards, formats, ticket types, items or screens changed"}
	}
	return changes
}

func priceTopic(of pricelist.Priced, name string) string {
	if of == pricelist.PricedSeat {
		return "price of " + name
	}
	return string(of) + " " + name
}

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
	add("address", "%s", v.Address)
	add("tax number", "%s", v.TaxNumber)
	add("week starts", "%s", rules.WeekStarts.Weekday())
	if rules.CashRounding != 0 {
		add("cash rounding", "%s", price(rules.CashRounding))
	}
	add("hold", "%s", domain.BriefDuration(rules.Hold))
	add("pin", "%s", domain.BriefDuration(rules.Pin))
	add("offer", "%s", domain.BriefDuration(rules.Offer))
	add("reservations", "%s", domain.BriefDuration(rules.Reservations))
	add("late sales", "%s", domain.BriefDuration(rules.LateSales))
	add("day starts", "%s", domain.ClockTime(rules.DayStarts))
	add("max seats", "%d", rules.MaxSeats)
	add("single seats", "%s", rules.SingleSeats)
	add("refunds", "%s", domain.JoinNames(rules.Refunds, func(t pricing.Tier) string { return fmt.Sprintf("%s from %s", t.Share, domain.BriefDuration(t.Notice)) }))
	add("matinee", "%s off before %s", tariff.Matinee.Off, domain.ClockTime(tariff.Matinee.Before))
	add("demand pricing", "%s", domain.JoinNames(tariff.Demand, func(s pricing.DemandStep) string { return fmt.Sprintf("%s more at %s sold", s.More, s.Sold) }))
	for _, class := range slices.Sorted(maps.Keys(tariff.Classes)) {
		add(priceTopic(pricelist.PricedSeat, string(class)), "%s", price(tariff.Classes[class]))
	}
	for _, card := range tariff.Cards {
		add("price card "+string(card.Name), "%s", pricelist.DescribeCard(v, card))
	}
	for _, format := range tariff.Formats {
		add("format "+string(format.Name), "%s more", price(format.Surcharge))
	}
	for _, ticket := range tariff.Types {
		add(priceTopic(pricelist.PricedTicket, string(ticket.Name)), "%s", pricelist.DescribeType(v, ticket))
	}
	for _, item := range v.Items {
		add(priceTopic(pricelist.PricedItem, item.Name), "%s", pricelist.DescribeItem(v, item))
	}
	for _, coupon := range v.Coupons {
		add("coupon "+string(coupon.Code), "%s", pricelist.DescribeCoupon(v, coupon))
	}
	for _, screen := range v.LiveScreens() {
		add("screen "+string(screen.Name), "%s", domain.Count(len(screen.Plan.Seats), "seat"))
		settings[len(settings)-1].detail = screen.Plan.Seats
	}
	return settings
}
