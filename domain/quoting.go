package domain

import (
	"strings"

	"boxoffice/domain/money"
	"boxoffice/domain/pricing"
)

// quote prices a basket. Lines that were on the old quote keep their price.
func (s *ShowSeats) quote(st *step, old Quote, chosen choice, basket Basket) (Quote, error) {
	if extras := len(basket.Items) + len(basket.GiftCards); extras > maxExtras {
		return Quote{}, Refuse(ErrInvalidInput, "That is %d items; one sale takes at most %d.", extras, maxExtras)
	}
	lines, err := s.ticketLines(st, chosen)
	if err != nil {
		return Quote{}, err
	}
	if lines, err = st.venue.appendExtras(lines, basket); err != nil {
		return Quote{}, err
	}
	if len(lines) == 0 {
		return Quote{}, Refuse(ErrInvalidInput, "There is nothing to sell. Add an item or a gift card.")
	}
	quoted := make(map[Line]Line, len(old.Lines))
	for _, line := range old.Lines {
		quoted[line.identity()] = line
	}
	for i, line := range lines {
		if kept, found := quoted[line.identity()]; found {
			lines[i].Price, lines[i].TaxRate = kept.Price, kept.TaxRate
		} else if line.Type == pricing.Complimentary {
			if err := st.needManager("A complimentary ticket"); err != nil {
				return Quote{}, err
			}
		}
		if line.Type == pricing.Complimentary && CleanText(basket.Reason) == "" {
			return Quote{}, Refuse(ErrInvalidInput, "A complimentary ticket needs a reason.")
		}
	}
	return st.applyCoupon(Quote{Lines: lines}, basket.Coupon, old.Coupon)
}

// identity is what a line sells, without what it costs.
func (l Line) identity() Line {
	if l.Kind == GiftLine {
		return l
	}
	return Line{Kind: l.Kind, Seat: l.Seat, Type: l.Type, Item: l.Item}
}

func (s *ShowSeats) ticketLines(st *step, chosen choice) ([]Line, error) {
	tariff, occasion := st.venue.Tariff, s.occasion(st.venue)
	lines := make([]Line, 0, len(chosen.seats))
	for _, i := range chosen.seats {
		ticket, known := tariff.Type(chosen.types[i])
		if !known {
			return nil, Refuse(ErrInvalidInput, "There is no ticket type %q. Choose from: %s.", chosen.types[i],
				list(tariff.AllTypes(), func(t pricing.TicketType) string { return string(t.Name) }))
		}
		seat := &s.plan.Seats[i]
		lines = append(lines, Line{
			Kind: TicketLine, Seat: seat.Name, Place: seat.Place(), Type: ticket.Name,
			Price: tariff.Price(seat.Class, ticket, occasion), TaxRate: st.venue.Tax,
		})
	}
	return lines, nil
}

func (s *ShowSeats) occasion(venue *Venue) pricing.Occasion {
	return venue.Occasion(s.show, Counts{Capacity: len(s.plan.Seats), Sold: s.sold})
}

// Occasion is what the pricing policies go by, for showing a price before it is quoted.
func (v *Venue) Occasion(show Show, counts Counts) pricing.Occasion {
	return pricing.Occasion{Start: v.timeOfDay(show.Start), Sold: counts.Sold, Capacity: counts.Capacity}
}

func (v *Venue) appendExtras(lines []Line, basket Basket) ([]Line, error) {
	for _, name := range basket.Items {
		item, known := v.Item(CleanText(name))
		if !known {
			return nil, Refuse(ErrInvalidInput, "There is no item %q. The venue file has: %s.", name, list(v.Items, func(i Item) string { return i.Name }))
		}
		lines = append(lines, Line{Kind: ItemLine, Item: item.Name, Price: item.Price, TaxRate: v.Tax})
	}
	for _, value := range basket.GiftCards {
		if limit := v.Currency.Major(money.Limit); value <= 0 || value > limit {
			return nil, Refuse(ErrInvalidInput, "A gift card must be worth more than nothing and at most %s.", v.Currency.Format(limit))
		}
		lines = append(lines, Line{Kind: GiftLine, Price: value})
	}
	return lines, nil
}

// list joins names for a refusal.
func list[T any](things []T, name func(T) string) string {
	if len(things) == 0 {
		return "none"
	}
	names := make([]string, len(things))
	for i, thing := range things {
		names[i] = name(thing)
	}
	return strings.Join(names, ", ")
}
