// Package pricing holds the policies that say what a ticket costs and how
// much of that comes back.
package pricing

import (
	"slices"
	"strings"
	"time"

	"boxoffice/domain/money"
	"boxoffice/domain/seating"
)

// Occasion is what a Pricing policy may know about a show.
type Occasion struct {
	// Start is the wall-clock time since the business day's midnight, so a
	// 00:30 show at the end of Friday is 24h30m.
	Start          time.Duration
	Sold, Capacity int

	Day       time.Weekday  // the business day
	DayStarts time.Duration // since midnight
	Card      CardName      // if the show names one
	Format    FormatName
	Rating    string
}

// Pricing is a policy that makes a show's seats cheaper or dearer. It gives a
// factor rather than a price so that several policies round only once.
type Pricing interface {
	Factor(Occasion) money.Percent
}

// Matinee takes a share off shows that start before a time of day.
type Matinee struct {
	Before time.Duration
	Off    money.Percent
}

// Factor implements Pricing.
func (m Matinee) Factor(o Occasion) money.Percent {
	if o.Start < m.Before {
		return money.Whole - m.Off
	}
	return money.Whole
}

// Demand raises prices as a show fills. The fullest step reached applies.
type Demand []DemandStep

// DemandStep adds More once Sold of the hall has been sold.
type DemandStep struct{ Sold, More money.Percent }

// Factor implements Pricing.
func (d Demand) Factor(o Occasion) money.Percent {
	var reached DemandStep
	for _, step := range d {
		if step.Sold >= reached.Sold && int64(o.Sold)*int64(money.Whole) >= int64(o.Capacity)*int64(step.Sold) {
			reached = step
		}
	}
	return money.Whole + reached.More
}

// TypeName names a ticket type, in lower case.
type TypeName string

// These two types exist in every venue.
const (
	Adult         TypeName = "adult"
	Complimentary TypeName = "comp"
)

// TicketType is a share off the seat's price or, when Flat, a price of its own.
type TicketType struct {
	Name   TypeName
	Off    money.Percent
	Flat   bool
	Price  money.Amount
	NotFor []string `json:",omitzero"` // ratings
}

// RuledOutBy reports whether the type is not sold for films of that rating.
func (t TicketType) RuledOutBy(rating string) bool {
	return slices.ContainsFunc(t.NotFor, func(barred string) bool { return strings.EqualFold(barred, rating) })
}

// Tariff is a venue's price list.
type Tariff struct {
	Classes ClassPrices // the standard prices, which alone follow Matinee and Demand
	Matinee Matinee
	Demand  Demand
	Types   []TicketType // besides Adult and Complimentary
	Cards   []Card       `json:",omitzero"`
	Formats []Format     `json:",omitzero"`
}

// AllTypes lists Adult, the venue's own types, then Complimentary.
func (t Tariff) AllTypes() []TicketType {
	return slices.Concat([]TicketType{{Name: Adult}}, t.Types, []TicketType{{Name: Complimentary, Flat: true}})
}

// Type finds a ticket type whatever its letter case. No name means Adult.
func (t Tariff) Type(name TypeName) (TicketType, bool) {
	if name == "" {
		return TicketType{Name: Adult}, true
	}
	return first(t.AllTypes(), func(ticket TicketType) bool { return strings.EqualFold(string(ticket.Name), string(name)) })
}

// OnSale lists the types that the show's card and rating allow: Adult, the
// others in the card's order, then Complimentary, which a manager can always give.
func (t Tariff) OnSale(o Occasion) []TicketType {
	types := t.AllTypes()
	if card, _ := t.CardFor(o); len(card.Types) > 0 {
		types = slices.DeleteFunc(types, func(ticket TicketType) bool {
			return ticket.Name != Complimentary && !slices.Contains(card.Types, ticket.Name)
		})
		own := types[:len(types)-1]
		if slices.Contains(card.Types, Adult) {
			own = own[1:]
		}
		slices.SortFunc(own, func(a, b TicketType) int { return slices.Index(card.Types, a.Name) - slices.Index(card.Types, b.Name) })
	}
	return slices.DeleteFunc(types, func(ticket TicketType) bool { return ticket.RuledOutBy(o.Rating) })
}

// Price is what one seat costs: the seat's price, then the ticket type, then
// the format's surcharge. A free ticket stays free.
func (t Tariff) Price(class seating.Class, ticket TicketType, o Occasion) money.Amount {
	var price money.Amount
	switch {
	case !ticket.Flat:
		price = t.seatPrice(class, ticket.Off, o)
	case ticket.Price < t.Classes.Of(class): // a concession
		price = min(ticket.Price, t.seatPrice(class, 0, o))
	default:
		price = ticket.Price
	}
	if price == 0 {
		return 0
	}
	format, _ := t.Format(o.Format)
	return price + format.Surcharge
}

// seatPrice is what an adult pays, less a share, rounded once.
func (t Tariff) seatPrice(class seating.Class, off money.Percent, o Occasion) money.Amount {
	factors := []money.Percent{money.Whole - off}
	if card, applies := t.CardFor(o); applies {
		return card.Classes.Of(class).Scale(factors...)
	}
	for _, policy := range []Pricing{t.Matinee, t.Demand} {
		factors = append(factors, policy.Factor(o))
	}
	return t.Classes.Of(class).Scale(factors...)
}
