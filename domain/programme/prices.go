package programme

import (
	"maps"
	"slices"
	"strings"

	"boxoffice/domain"
	"boxoffice/domain/internal/step"
	"boxoffice/domain/money"
	"boxoffice/domain/pricing"
	"boxoffice/domain/seating"
	"boxoffice/domain/selling"
)

// SetPrice changes one line of the price list and, like Apply, says what that changes.
func (s Setup) SetPrice(req domain.Request, price domain.Price) ([]string, error) {
	return selling.Run(s.steps, step.Manage(req, "set-price", price), func(st *step.Step) ([]string, error) {
		switch {
		case !slices.ContainsFunc(st.Venue.Prices(), func(p domain.Price) bool { return p.Of == price.Of && p.Name == price.Name }):
			return nil, domain.Refuse(domain.ErrNotFound, "There is no %s %q. New ones go in the venue file.", price.Of, price.Name)
		case price.Amount < 0 || price.Amount > st.Venue.Currency.Major(money.Limit):
			return nil, domain.Refuse(domain.ErrInvalidInput, "A price is from nothing to %s.", st.Venue.Currency.Format(st.Venue.Currency.Major(money.Limit)))
		case price.Off < 0 || price.Off > money.Whole:
			return nil, domain.Refuse(domain.ErrInvalidInput, "A ticket type takes from 0%% to 100%% off.")
		}
		venue := withPrice(st.Venue, price)
		changes := differences(st.Venue, venue)
		if len(changes) == 0 {
			return nil, domain.Refuse(domain.ErrInvalidInput, "That is its price already.")
		}
		st.Change.Venue = venue
		st.Note(domain.Entry{Event: domain.EventSetup, Detail: strings.Join(changes, "; ")})
		return changes, nil
	})
}

func withPrice(v *domain.Venue, price domain.Price) *domain.Venue {
	next := *v
	switch price.Of {
	case domain.PricedSeat:
		next.Tariff.Classes = maps.Clone(v.Tariff.Classes)
		next.Tariff.Classes[seating.Class(price.Name)] = price.Amount
	case domain.PricedTicket:
		ticket := pricing.TicketType{Name: pricing.TypeName(price.Name), Off: price.Off, Flat: !price.IsShare, Price: price.Amount}
		next.Tariff.Types = slices.Clone(v.Tariff.Types)
		next.Tariff.Types[slices.IndexFunc(v.Tariff.Types, func(t pricing.TicketType) bool { return t.Name == ticket.Name })] = ticket
	case domain.PricedItem:
		next.Items = slices.Clone(v.Items)
		next.Items[slices.IndexFunc(v.Items, func(item domain.Item) bool { return item.Name == price.Name })].Price = price.Amount
	}
	return &next
}
