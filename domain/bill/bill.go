// Package bill lays out a receipt, once for screens, commands and printers.
package bill

import (
	"fmt"
	"maps"
	"slices"

	"boxoffice/domain"
	"boxoffice/domain/money"
)

// Bill is a booking's receipt. Screens, commands and printers each draw these
// rows, and work nothing out for themselves.
type Bill struct {
	Goods   []Row // at their prices before the coupon
	Coupon  []Row // at most one
	Total   Row
	Taxes   []Row // none, or they add up to Total
	Payment []Row // what was handed over, and the change
	Since   []Row // what became of the lines that no longer stand
}

// Row is one figure of a bill. A narrow page may leave Detail out.
type Row struct {
	Label, Detail string
	Amount        money.Amount
}

// Text is the row's label and detail.
func (r Row) Text() string {
	if r.Detail == "" {
		return r.Label
	}
	return r.Label + " " + r.Detail
}

// Of lays out a sale that has been paid.
func Of(s *domain.Sale) Bill {
	booking := s.Booking
	return Bill{
		Goods:   goods(booking),
		Coupon:  nonZero(Row{Label: "Coupon", Detail: string(s.Quote.Coupon), Amount: -s.Quote.Discount()}),
		Total:   Row{Label: "Total", Amount: booking.Total()},
		Taxes:   taxRows(s.Quote),
		Payment: Payment(booking),
		Since: nonZero(
			Row{Label: "Refunded", Detail: "since", Amount: money.Sum(booking.Lines, domain.SoldLine.PaidBack)},
			Row{Label: "Exchanged", Amount: money.Sum(booking.Lines, func(l domain.SoldLine) money.Amount { return l.Moved })},
			Row{Label: "Kept", Amount: booking.Forfeit()}),
	}
}

// Seller is the lines that say, under the venue's name, who has issued a bill.
func Seller(v *domain.Venue) (lines []string) {
	if v.Address != "" {
		lines = append(lines, v.Address)
	}
	if v.TaxNumber != "" {
		lines = append(lines, "Tax number "+v.TaxNumber)
	}
	return lines
}

func nonZero(rows ...Row) []Row {
	return slices.DeleteFunc(rows, func(row Row) bool { return row.Amount == 0 })
}

// goods gives like lines one row.
func goods(b *domain.Booking) (rows []Row) {
	for i := 0; i < len(b.Lines); {
		sold, count := b.Lines[i], 1
		for i+count < len(b.Lines) && b.Lines[i+count].Price == sold.Price && label(b.Lines[i+count]) == label(sold) {
			count++
		}
		text := label(sold)
		if count > 1 {
			text = fmt.Sprintf("%d x %s", count, text)
		}
		rows = append(rows, Row{Label: text, Amount: sold.Price * money.Amount(count)})
		i += count
	}
	return rows
}

func label(l domain.SoldLine) string {
	text := l.Name()
	if l.Kind == domain.TicketLine {
		text += " " + domain.Capital(string(l.Type))
	}
	if !l.Stands() {
		text += " (" + string(l.Status) + ")"
	}
	return text
}

// taxRows gives the net and the tax at each rate, the highest first. It adds up
// the tax of each line, as the reports do, rather than taxing the total.
func taxRows(q domain.Quote) (rows []Row) {
	if q.Tax() == 0 {
		return nil
	}
	net, tax := map[money.Percent]money.Amount{}, map[money.Percent]money.Amount{}
	for _, line := range q.Lines {
		if line.Kind != domain.GiftLine && line.Paid() != 0 {
			net[line.TaxRate] += line.Paid() - line.Tax()
			tax[line.TaxRate] += line.Tax()
		}
	}
	for _, rate := range slices.Backward(slices.Sorted(maps.Keys(net))) {
		at := "at " + rate.String()
		rows = append(rows, Row{Label: "Net", Detail: at, Amount: net[rate]})
		if rate != 0 {
			rows = append(rows, Row{Label: "Tax", Detail: at, Amount: tax[rate]})
		}
	}
	if len(net) == 1 {
		rows[0].Detail = "" // the next row says it
	}
	return append(rows, nonZero(Row{Label: "Not taxed", Amount: q.GiftCards()})...)
}

// Payment shows cash as it was handed over, so that the rows less the change make the total and its rounding.
func Payment(b *domain.Booking) []Row {
	rows := nonZero(Row{Label: "Rounding", Amount: b.Rounding}, Row{Label: "Old tickets", Amount: b.Inherited()})
	cash := -1
	for _, tender := range ownTenders(b) {
		row := Row{Label: tender.Kind.Name(), Amount: tender.Amount}
		switch tender.Kind {
		case domain.ByGift:
			// The whole code is money, and receipts get dropped.
			row.Detail = tender.Gift.Ending()
		case domain.ByCash:
			cash, row.Amount = len(rows), row.Amount+b.Rounding+b.Change
		case domain.ByCard:
			if b.Together != nil {
				row.Detail = "(part of one charge)"
			}
		}
		rows = append(rows, row)
	}
	if cash < 0 {
		rows = append(rows, nonZero(Row{Label: domain.ByCash.Name(), Amount: b.Change})...)
	}
	return append(rows, nonZero(Row{Label: "Change", Amount: b.Change})...)
}

// ownTenders leaves out those that came with older tickets, which are first.
func ownTenders(b *domain.Booking) []domain.Tender {
	own := b.Tenders
	for old := b.Inherited(); old > 0 && len(own) > 0; own = own[1:] {
		old -= own[0].Amount
	}
	return own
}
