package venuefile

import (
	"boxoffice/domain/money"
	"boxoffice/domain/pricing"
	"boxoffice/domain/seating"
	"boxoffice/internal/formats/when"
	"strings"
)

func (r *reader) readCards(table []cardTable) {
	unique := newNames()
	for i, written := range table {
		at := key("price_cards").item(i)
		var title string
		required(r, at.at("name"), written.Name, &title, unique)
		card := pricing.Card{Name: pricing.CardName(title), Days: each(r, at.at("days"), written.Days, weekday), Classes: pricing.ClassPrices{}}
		optional(r, at.at("from"), written.From, &card.From, timeUpTo(day, when.ParseShowTime))
		optional(r, at.at("before"), written.Before, &card.Before, timeUpTo(day, when.ParseShowTime))
		for class, text := range written.Prices {
			var price money.Amount
			required(r, at.at("prices").at(class), text, &price, r.amount)
			card.Classes[seating.Class(strings.ToLower(class))] = price
		}
		card.Types = each(r, at.at("ticket_types"), written.TicketTypes, func(text string) (pricing.TypeName, error) {
			return pricing.TypeName(strings.ToLower(text)), nil
		})
		r.venue.Tariff.Cards = append(r.venue.Tariff.Cards, card)
	}
}

func (r *reader) readFormats(table []formatTable) {
	unique := newNames()
	for i, written := range table {
		at := key("formats").item(i)
		var title string
		required(r, at.at("name"), written.Name, &title, unique)
		format := pricing.Format{Name: pricing.FormatName(title)}
		optional(r, at.at("surcharge"), written.Surcharge, &format.Surcharge, r.amount)
		r.venue.Tariff.Formats = append(r.venue.Tariff.Formats, format)
	}
}
