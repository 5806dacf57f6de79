package domain

import (
	"maps"
	"slices"
	"strings"

	"boxoffice/domain/money"
	"boxoffice/domain/pricing"
	"boxoffice/domain/seating"
)

// Priced is a kind of thing that has a price.
type Priced string

// The three parts of a price list.
const (
	PricedSeat   Priced = "seat"
	PricedTicket Priced = "ticket type"
	PricedItem   Priced = "item"
)

// Price is a line of the price list: an Amount or, if IsShare, a share Off the seat's price.
type Price struct {
	Of      Priced
	Name    string
	Amount  money.Amount
	IsShare bool
	Off     money.Percent
}

// Format writes the price as on a price list: "£12.00" or "25% off".
func (p Price) Format(currency money.Currency) string {
	if p.IsShare {
		return p.Off.String() + " off"
	}
	return currency.Format(p.Amount)
}

// Prices lists the seat classes, the venue's own ticket types and the items.
func (v *Venue) Prices() (prices []Price) {
	for _, class := range slices.Sorted(maps.Keys(v.Tariff.Classes)) {
		prices = append(prices, Price{Of: PricedSeat, Name: string(class), Amount: v.Tariff.Classes[class]})
	}
	for _, ticket := range v.Tariff.Types {
		prices = append(prices, Price{Of: PricedTicket, Name: string(ticket.Name), Amount: ticket.Price, IsShare: !ticket.Flat, Off: ticket.Off})
	}
	for _, item := range v.Items {
		prices = append(prices, Price{Of: PricedItem, Name: item.Name, Amount: item.Price})
	}
	return prices
}

// SetPrice changes one line of the price list and, like Apply, says what that changes.
func (s Setup) SetPrice(req Request, price Price) ([]string, error) {
	return run(s.core, managerChange(req, "set-price", price), func(st *step) ([]string, error) {
		switch {
		case !slices.ContainsFunc(st.venue.Prices(), func(p Price) bool { return p.Of == price.Of && p.Name == price.Name }):
			return nil, Refuse(ErrNotFound, "There is no %s %q. New ones go in the venue file.", price.Of, price.Name)
		case price.Amount < 0 || price.Amount > st.venue.Currency.Major(money.Limit):
			return nil, Refuse(ErrInvalidInput, "A price is from nothing to %s.", st.venue.Currency.Format(st.venue.Currency.Major(money.Limit)))
		case price.Off < 0 || price.Off > money.Whole:
			return nil, Refuse(ErrInvalidInput, "A ticket type takes from 0%% to 100%% off.")
		}
		venue := st.venue.withPrice(price)
		changes := differences(st.venue, venue)
		if len(changes) == 0 {
			return nil, Refuse(ErrInvalidInput, "That is its price already.")
		}
		st.change.Venue = venue
		st.note(Entry{Event: EventSetup, Detail: strings.Join(changes, "; ")})
		return changes, nil
	})
}

func (v *Venue) withPrice(price Price) *Venue {
	next := *v
	switch price.Of {
	case PricedSeat:
		next.Tariff.Classes = maps.Clone(v.Tariff.Classes)
		next.Tariff.Classes[seating.Class(price.Name)] = price.Amount
	case PricedTicket:
		ticket := pricing.TicketType{Name: pricing.TypeName(price.Name), Off: price.Off, Flat: !price.IsShare, Price: price.Amount}
		next.Tariff.Types = slices.Clone(v.Tariff.Types)
		next.Tariff.Types[slices.IndexFunc(v.Tariff.Types, func(t pricing.TicketType) bool { return t.Name == ticket.Name })] = ticket
	case PricedItem:
		next.Items = slices.Clone(v.Items)
		next.Items[slices.IndexFunc(v.Items, func(item Item) bool { return item.Name == price.Name })].Price = price.Amount
	}
	return &next
}
