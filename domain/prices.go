package domain

import (
	"boxoffice/domain/money"
	"maps"
	"slices"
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
