package venuefile

import (
	"errors"
	"fmt"
	"slices"

	"golang.org/x/text/unicode/norm"

	"boxoffice/domain"
	"boxoffice/domain/pricing"
	"boxoffice/domain/seating"
	"boxoffice/internal/formats/input"
	"boxoffice/internal/formats/when"
)

func (r *reader) readCards(table []cardTable) {
	unique := newNames[pricing.CardName]()
	for i, written := range table {
		at := key("price_cards").item(i)
		var card pricing.Card
		required(r, at.at("name"), written.Name, &card.Name, unique)
		card.Days = each(r, at.at("days"), written.Days, weekday)
		card.Classes = r.readClassPrices(at.at("prices"), written.Prices)
		card.Types = each(r, at.at("ticket_types"), written.TicketTypes, r.knownType)
		r.readHours(at, written, &card)
		if _, priced := card.Classes[seating.Regular]; !priced {
			r.fail(at.at("prices"), errors.New("a card needs a regular price, as in prices = { regular = 6 }"))
		}
		if len(card.Types) > 0 && !slices.ContainsFunc(card.Types, func(t pricing.TypeName) bool { return t != pricing.Complimentary }) {
			r.fail(at.at("ticket_types"), errors.New("a card needs a ticket type besides comp"))
		}
		r.venue.Tariff.Cards = append(r.venue.Tariff.Cards, card)
	}
}

func (r *reader) readHours(at key, written cardTable, card *pricing.Card) {
	optional(r, at.at("from"), written.From, &card.From, timeUpTo(day, when.ParseShowTime))
	optional(r, at.at("before"), written.Before, &card.Before, timeUpTo(day, when.ParseShowTime))
	if written.Before.given && card.Before == 0 {
		card.Before = day // midnight
	}
	switch {
	case (written.From.given || written.Before.given) && len(card.Days) == 0:
		r.fail(at.at("days"), errors.New("a card with hours needs the days on which they apply"))
	case card.From >= card.Before && card.Before > r.venue.Rules.DayStarts:
		r.fail(at.at("before"), fmt.Errorf("the card ends at %s, which is not after it starts", domain.ClockTime(card.Before)))
	}
}

func (r *reader) knownType(text string) (pricing.TypeName, error) {
	ticket, known := r.venue.Tariff.Type(pricing.TypeName(norm.NFC.String(text)))
	if !known || text == "" {
		return "", fmt.Errorf("a price card sells %s, which is not among the ticket types: %.200s", input.Quote(text),
			domain.JoinNames(r.venue.Tariff.AllTypes(), func(t pricing.TicketType) string { return string(t.Name) }))
	}
	return ticket.Name, nil
}

func (r *reader) readFormats(table []formatTable) {
	unique := newNames[pricing.FormatName]()
	for i, written := range table {
		at := key("formats").item(i)
		var format pricing.Format
		required(r, at.at("name"), written.Name, &format.Name, unique)
		optional(r, at.at("surcharge"), written.Surcharge, &format.Surcharge, r.amount)
		r.venue.Tariff.Formats = append(r.venue.Tariff.Formats, format)
	}
}
