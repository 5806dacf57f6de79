// Package pricing holds the policies that say what a ticket costs and how
// much of that comes back.
package pricing

import (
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

// TicketType is a share off the seat's price or, when Flat, a price of its own
// that no policy changes.
type TicketType struct {
	Name  TypeName
	Off   money.Percent
	Flat  bool
	Price money.Amount
}

// Tariff is a venue's price list.
type Tariff struct {
	Classes map[seating.Class]money.Amount // a class with no price costs seating.Regular
	Matinee Matinee
	Demand  Demand
	Types   []TicketType // besides Adult and Complimentary
}

// AllTypes lists Adult, the venue's own types, then Complimentary.
func (t Tariff) AllTypes() []TicketType {
	all := append([]TicketType{{Name: Adult}}, t.Types...)
	return append(all, TicketType{Name: Complimentary, Flat: true})
}

// Type finds a ticket type whatever its letter case. No name means Adult.
func (t Tariff) Type(name TypeName) (TicketType, bool) {
	if name == "" {
		return TicketType{Name: Adult}, true
	}
	for _, candidate := range t.AllTypes() {
		if strings.EqualFold(string(candidate.Name), string(name)) {
			return candidate, true
		}
	}
	return TicketType{}, false
}

// Price is what one seat costs, rounded once.
func (t Tariff) Price(class seating.Class, ticket TicketType, o Occasion) money.Amount {
	if ticket.Flat {
		return ticket.Price
	}
	base, priced := t.Classes[class]
	if !priced {
		base = t.Classes[seating.Regular]
	}
	factors := []money.Percent{money.Whole - ticket.Off}
	for _, policy := range []Pricing{t.Matinee, t.Demand} {
		factors = append(factors, policy.Factor(o))
	}
	return base.Scale(factors...)
}
