package counter

import (
	"slices"

	"boxoffice/domain"
	"boxoffice/domain/bill"
	"boxoffice/tui/kit"
)

// The receipt of one payment for several shows has each booking, and the money once.

func (r *receipt) drawJointResult(width, height int) []string {
	d, t, order := r.desk, r.desk.theme, orderOf(r.all)
	if len(order) == 0 {
		return nil
	}
	var bookings []string
	for _, sale := range r.all {
		what := t.Accent.Bold.Paint(kit.Cut(d.contents(sale), width-24))
		if status := sale.Booking.Status(); status != domain.LineSold {
			what = t.Bad.Bold.Paint(string(status))
		}
		bookings = append(bookings, "", kit.Cut(d.showLine(sale.Showing, width), width), what+t.Dim.Paint(" · Booking ")+t.Strong.Paint(string(sale.ID)))
	}
	paid := order.Payment()
	outcome := r.drawOutcome(order.Total()+paid.Rounding, paid.Change, width, max(1, height-len(bookings)-2))
	return kit.Clip(append(outcome, bookings...), height)
}

func (r *receipt) drawJointSlip(width, height int) []string {
	d, t, order := r.desk, r.desk.theme, orderOf(r.all)
	foot := append([]string{t.Strong.Paint(d.figure("Total", order.Total(), width))}, d.billLines(bill.Payment(order.Payment()), width)...)
	var lines []string
	for _, sale := range r.all {
		lines = slices.Concat(lines, d.quoteLines(sale, width, (height-len(foot))/len(r.all)-1), []string{kit.Rule(t, "", width)})
	}
	return append(kit.Clip(lines, height-len(foot)), foot...)
}
