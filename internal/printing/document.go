// Package printing describes a booking's tickets and receipt once, draws them
// as text, PDF or ESC/POS, and sends them to a till's printer.
package printing

import (
	"fmt"
	"slices"

	"boxoffice/domain"
	"boxoffice/domain/money"
)

// Document is slips of paper, with a cut after each.
type Document struct{ slips []slip }

type slip []line

// line is centred if it has only middle; otherwise left and right go to the edges.
type line struct {
	left, middle, right string
	weight              weight
	rule                bool
	barcode             string
}

type weight int

const (
	plain weight = iota
	bold
	large // bold, and twice as wide and high
)

// Describe lays out a paid sale: a slip for each ticket and gift card that
// still stands, then the receipt. A sale with no seats has no show.
func Describe(venue *domain.Venue, show domain.Show, sale *domain.Sale, reprint bool) Document {
	d := description{venue, show, sale, reprint}
	var slips []slip
	for _, sold := range sale.Booking.Lines {
		switch {
		case sold.Kind == domain.TicketLine && sold.Stands():
			slips = append(slips, d.ticket(sold))
		case sold.Kind == domain.GiftLine && sold.Stands():
			slips = append(slips, d.giftCard(sold))
		}
	}
	return Document{append(slips, d.receipt())}
}

type description struct {
	venue   *domain.Venue
	show    domain.Show
	sale    *domain.Sale
	reprint bool
}

const dateAndTime = "Mon 2 Jan 2006 15:04"

func (d description) heading() slip {
	s := slip{{middle: d.venue.Name, weight: bold}}
	if d.venue.Practice() {
		s = append(s, line{middle: "PRACTICE: not a real sale", weight: bold})
	}
	if d.reprint {
		s = append(s, line{middle: "REPRINT", weight: bold})
	}
	return append(s, line{rule: true})
}

func (d description) ticket(sold domain.SoldLine) slip {
	s := append(d.heading(), line{middle: d.show.Title, weight: large})
	if d.show.Rating != "" {
		s = append(s, line{middle: "Rated " + d.show.Rating})
	}
	s = append(s, line{},
		line{middle: d.show.Start.In(d.venue.Zone).Format(dateAndTime), weight: bold},
		line{middle: string(d.show.Screen), weight: bold})
	s = append(s, d.place(sold)...)
	return append(s, line{rule: true},
		line{left: domain.Capital(string(sold.Type)), right: d.money(sold.Paid())},
		line{left: "Booking", right: string(d.sale.ID)},
		line{barcode: "#" + string(sold.Ticket)},
		line{middle: "#" + string(sold.Ticket)})
}

func (d description) place(sold domain.SoldLine) slip {
	var s slip
	if screen, ok := d.venue.Screen(d.show.Screen); ok {
		if screen.Plan.Unreserved {
			return slip{{middle: "Any free seat", weight: large}}
		}
		seats := screen.Plan.Seats
		if i, ok := screen.Plan.Index(sold.Seat); ok && seats[0].Zone != seats[len(seats)-1].Zone {
			s = slip{{middle: fmt.Sprintf("%s, row %s, seat %s", seats[i].Zone, seats[i].Row, seats[i].Number)}}
		}
	}
	return append(s, line{middle: "Seat " + string(sold.Seat), weight: large})
}

func (d description) giftCard(sold domain.SoldLine) slip {
	return append(d.heading(),
		line{middle: "Gift card", weight: large},
		line{middle: "Value when sold: " + d.money(sold.Price), weight: bold},
		line{barcode: "#" + string(sold.Gift)},
		line{middle: sold.Gift.InFours("-"), weight: bold},
		line{middle: "Keep this as safe as cash."})
}

func (d description) receipt() slip {
	booking := d.sale.Booking
	s := append(d.heading(),
		line{left: "Receipt", right: "#" + string(d.sale.ID), weight: bold},
		line{left: booking.At.In(d.venue.Zone).Format(dateAndTime), right: string(booking.Till)})
	if d.sale.Customer.Name != "" {
		s = append(s, line{left: "For " + d.sale.Customer.Name})
	}
	if d.sale.Show != "" {
		s = append(s, line{}, line{left: d.show.Title, weight: bold}, line{left: d.venue.When(d.show.Start), right: string(d.show.Screen)})
	}
	return slices.Concat(s, slip{{rule: true}}, d.bill(), d.taxes(), slip{{rule: true}}, d.payment(), slip{{barcode: "#" + string(d.sale.ID)}})
}

func (d description) bill() slip {
	var s slip
	var discount money.Amount
	lines := d.sale.Booking.Lines
	for i := 0; i < len(lines); {
		sold, count := lines[i], 1
		for i+count < len(lines) && lines[i+count].Price == sold.Price && label(lines[i+count]) == label(sold) {
			count++
		}
		text := label(sold)
		if count > 1 {
			text = fmt.Sprintf("%d x %s", count, text)
		}
		s = append(s, line{left: text, right: d.money(sold.Price * money.Amount(count))})
		i += count
	}
	for _, sold := range lines {
		discount += sold.Discount
	}
	if discount > 0 {
		s = append(s, line{left: "Coupon " + string(d.sale.Quote.Coupon), right: d.money(-discount)})
	}
	return append(s, line{left: "Total", right: d.money(d.sale.Booking.Total()), weight: bold})
}

func label(sold domain.SoldLine) string {
	text := sold.Name()
	if sold.Kind == domain.TicketLine {
		text += " " + domain.Capital(string(sold.Type))
	}
	if !sold.Stands() {
		text += " (" + string(sold.Status) + ")"
	}
	return text
}

// taxes adds up the tax of each line, as the reports do, rather than taxing the total.
func (d description) taxes() slip {
	var s slip
	var done []money.Percent
	untaxed := d.sale.Booking.Total()
	for _, first := range d.sale.Booking.Lines {
		rate := first.TaxRate
		if rate == 0 || slices.Contains(done, rate) {
			continue
		}
		done = append(done, rate)
		var gross, tax money.Amount
		for _, sold := range d.sale.Booking.Lines {
			if sold.TaxRate == rate {
				gross, tax = gross+sold.Paid(), tax+sold.Tax()
			}
		}
		s = append(s, line{left: "Net", right: d.money(gross - tax)}, line{left: "Tax at " + rate.String(), right: d.money(tax)})
		untaxed -= gross
	}
	if len(s) > 0 && untaxed > 0 {
		s = append(s, line{left: "Not taxed", right: d.money(untaxed)})
	}
	return s
}

func (d description) payment() slip {
	var s slip
	booking := d.sale.Booking
	// The last cash tender is this sale's own; any before it came with exchanged tickets.
	change := booking.Change
	for _, tender := range slices.Backward(booking.Tenders) {
		switch tender.Kind {
		case domain.ByGift:
			// The whole code is money, and receipts get dropped.
			s = append(s, line{left: "Gift card ending " + string(tender.Gift[max(0, len(tender.Gift)-4):]), right: d.money(tender.Amount)})
		case domain.ByCard:
			s = append(s, line{left: "Card", right: d.money(tender.Amount)})
		case domain.ByCash:
			s, change = append(s, line{left: "Cash", right: d.money(tender.Amount + change)}), 0
		}
	}
	slices.Reverse(s)
	var refunded, moved money.Amount
	for _, sold := range booking.Lines {
		refunded, moved = refunded+sold.Refunded, moved+sold.Moved
	}
	for _, after := range []struct {
		label  string
		amount money.Amount
	}{{"Change", booking.Change}, {"Refunded since", refunded}, {"Put towards an exchange", moved}} {
		if after.amount > 0 {
			s = append(s, line{left: after.label, right: d.money(after.amount)})
		}
	}
	return s
}

func (d description) money(amount money.Amount) string { return d.venue.Currency.Format(amount) }
