// Package pricelist reads a venue's prices: the whole list, and what is on sale at one show.
package pricelist

import (
	"maps"
	"slices"
	"strings"
	"time"

	"boxoffice/domain"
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

// Of lists the seat classes, the venue's own ticket types and the items.
func Of(v *domain.Venue) (prices []Price) {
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

// DescribeSeatPrices writes "regular £6.00, premium £8.00".
func DescribeSeatPrices(v *domain.Venue, prices pricing.ClassPrices) string {
	return domain.JoinNames(prices.Classes(), func(class seating.Class) string { return string(class) + " " + v.Currency.Format(prices[class]) })
}

// DescribeCard writes "Tue before 13:00: regular £6.00; only adult".
func DescribeCard(v *domain.Venue, card pricing.Card) string {
	text := "shows that name it"
	if len(card.Days) > 0 {
		text = domain.JoinNames(card.Days, func(day time.Weekday) string { return day.String()[:3] })
	}
	if card.From != 0 {
		text += " from " + domain.ClockTime(card.From)
	}
	if card.Before != 0 {
		text += " before " + domain.ClockTime(card.Before)
	}
	text += ": " + DescribeSeatPrices(v, card.Classes)
	if len(card.Types) > 0 {
		text += "; only " + domain.Join(card.Types)
	}
	return text
}

// DescribeType writes "30% off, not for 15, 18".
func DescribeType(v *domain.Venue, ticket pricing.TicketType) string {
	text := Price{Amount: ticket.Price, IsShare: !ticket.Flat, Off: ticket.Off}.Format(v.Currency)
	if len(ticket.NotFor) > 0 {
		text += ", not for " + strings.Join(ticket.NotFor, ", ")
	}
	return text
}

// DescribeItem writes "£9.00, 0% tax, barcode 9780000000002".
func DescribeItem(v *domain.Venue, item domain.Item) string {
	text := v.Currency.Format(item.Price)
	if item.OwnTax {
		text += ", " + item.Tax.String() + " tax"
	}
	if item.Barcode != "" {
		text += ", barcode " + item.Barcode
	}
	return text
}

// DescribeCoupon writes "100% off 2 tickets, 50 uses, until 2030-12-31".
func DescribeCoupon(v *domain.Venue, coupon domain.Coupon) string {
	text := Price{Amount: coupon.AmountOff, IsShare: coupon.PercentOff > 0, Off: coupon.PercentOff}.Format(v.Currency)
	if coupon.PercentOff == 0 {
		text += " off"
	}
	if coupon.MaxTickets > 0 {
		text += " " + domain.Count(coupon.MaxTickets, "ticket")
	}
	if coupon.Uses > 0 {
		text += ", " + domain.Count(coupon.Uses, "use")
	}
	if coupon.LastDay != 0 {
		text += ", until " + coupon.LastDay.String()
	}
	return text
}
