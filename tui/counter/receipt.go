package counter

import (
	"fmt"
	"slices"

	"boxoffice/domain"
	"boxoffice/domain/selling"
	"boxoffice/tui/kit"
)

// finish shows the receipt for the sale in hand, which has just been paid.
func (d *Desk) finish(sale domain.Found) {
	d.sale, d.sold = domain.Found{}, sale
	d.programme.reset()
	d.shell.Home(&receipt{desk: d, sale: sale, hall: newMinimap(d)})
	if old, ok := givenUp(sale.Replaces); ok {
		d.shell.Say("Exchanged. The old tickets for %s no longer admit.", old)
	}
	d.wrapUp(sale)
}

// wrapUp is what follows every sale at this till, watched or parked.
func (d *Desk) wrapUp(sale domain.Found) {
	d.shell.Withdraw(string(sale.ID))
	d.returnDifference(sale.Sale)
	if d.Print == nil || d.HasPrinter == nil || sale.Booking.Prints > 0 {
		return
	}
	kit.Read(d.shell, func() (bool, error) { return d.HasPrinter(d.shell.Till), nil }, func(has bool) {
		if has {
			d.print(sale.ID, false)
		}
	})
}

// print never holds up the counter, and its failure is only a warning: the sale stands.
func (d *Desk) print(code domain.Code, asked bool) {
	topic := "print " + string(code)
	d.shell.Withdraw(topic)
	kit.Background(d.shell, func(request domain.Request) (string, error) { return d.Print(request, code) }, func(said string, err error) {
		if err != nil {
			d.shell.Warn(topic, fmt.Sprintf("%s is sold, but not printed. %s", code, asSentence(err)))
		} else if asked {
			d.shell.Announce(d.theme.Good.Style, said)
		}
	})
}

func (d *Desk) canPrint() bool { return d.Print != nil }

// receipt is the end of a sale. enter does nothing here, so a repeated one is harmless.
type receipt struct {
	desk *Desk
	sale domain.Found
	kept string // what an exchange has kept, and why
	hall *minimap
}

func (r *receipt) Refresh() {
	d := r.desk
	kit.Read(d.shell, func() (domain.Found, error) { return d.get(r.sale.ID) }, func(sale domain.Found) {
		r.sale = sale
		if sale.Booking.Status() != domain.LineSold {
			d.shell.Home()
		}
	})
	r.hall.refresh(r.sale.Show, r.sale.Sale)
}

func (r *receipt) Keys() []kit.Binding {
	d := r.desk
	carryOn := func() {
		d.nextCustomer()
		d.shell.Again()
	}
	return []kit.Binding{
		{Keys: "n esc", Label: "next customer", Help: "go back to the programme", Do: d.nextCustomer},
		{Keys: kit.DigitKeys, Name: "1-9", Label: "next sale", Help: "start the next sale, for the show selected on the programme", Do: carryOn},
		{Keys: "up down k j left right h l / i g G", Name: "←↑↓→ / i g", Help: "go back to the programme, and do what the key does there", Do: carryOn, Quiet: true},
		{Keys: "P", Label: "print", Help: "print the tickets, or print them again", Do: func() { d.print(r.sale.ID, true) }, When: d.canPrint},
		{Keys: "v", Label: "void", Help: "void this sale", Do: func() { d.cancel(selling.Cancellation{Booking: r.sale.ID, Grounds: selling.Void}) }},
		{Keys: "b", Label: "booking", Help: "open the booking", Do: func() { d.open(r.sale) }},
	}
}

func (r *receipt) View(width, height int) []string {
	t := r.desk.theme
	side := min(48, max(32, width*3/10))
	left := width - side - 1
	slip := kit.Panel(t.Faint, t.Dim.Bold.Paint("Receipt"), r.drawSlip(side-4, height-3), side)
	result := r.drawResult(left-2, height)
	main := kit.Middle(result, left, height)
	if r.hall.fits(width, height) && r.sale.Show != "" {
		main = slices.Concat(kit.Middle(result, left, len(result)+2), []string{""}, r.hall.view(left, height-len(result)-2))
	}
	return kit.Beside(main, left, "", append(make([]string, max(1, min(3, (height-len(slip))/2))), slip...))
}

func (r *receipt) drawResult(width, height int) []string {
	d, t, booking := r.desk, r.desk.theme, r.sale.Booking
	var kept []string
	if r.kept != "" {
		kept = append([]string{""}, kit.Paint(t.Warn.Bold, kit.Wrap(r.kept, width))...)
	}
	height -= len(kept)
	lines := append(kit.Big(t.Good.Style, "Sold", width, min(5, height-10)), "", t.Good.Bold.Paint("Sold for "+d.shell.Money(booking.Total())))
	if booking.Change > 0 {
		lines = d.amount(t.Good, "Change", booking.Change, width, height-9)
	}
	lines = slices.Concat(lines, []string{""}, kit.Paint(t.Accent.Bold, kit.Clip(kit.Wrap(d.contents(r.sale), width), 2)))
	if show := r.sale.Showing; show.ID != "" {
		lines = append(lines, t.Strong.Paint(kit.Cut(show.Title, width)), kit.Cut(kit.Dots(d.shell.Venue().When(show.Start), string(show.Screen)), width))
	}
	return slices.Concat(lines, []string{"", t.Dim.Paint("Booking ") + t.Strong.Paint(string(r.sale.ID))}, kept)
}

func (r *receipt) drawSlip(width, height int) []string {
	d, t := r.desk, r.desk.theme
	foot := append([]string{kit.Rule(t, "", width)}, d.moneyLines(r.sale.Sale, width)...)
	var gifts, tickets []string
	for _, line := range r.sale.Booking.Lines {
		if line.Gift != "" {
			gifts = append(gifts, kit.Spread(t.Dim.Paint("Gift"), t.Strong.Paint(line.Gift.InFours(" ")), width))
		} else if line.Ticket != "" {
			tickets = append(tickets, t.Dim.Paint(kit.Spread("Ticket "+string(line.Seat), string(line.Ticket), width)))
		}
	}
	lines := append(d.quoteLines(r.sale, width, height-len(foot)-len(gifts)), foot...)
	if codes := slices.Concat(gifts, tickets); len(codes) > 0 && len(lines)+1+min(2, len(codes)) <= height {
		lines = slices.Concat(lines, []string{kit.Rule(t, "", width)}, codes)
	}
	return kit.Clip(lines, height)
}

// moneyLines draws a booking's bill from its total down.
func (d *Desk) moneyLines(sale *domain.Sale, width int) []string {
	draw := func(rows ...domain.BillRow) (lines []string) {
		for _, row := range rows {
			label := row.Text()
			if kit.Width(label+d.shell.Money(row.Amount)) >= width {
				label = row.Label
			}
			lines = append(lines, d.figure(label, row.Amount, width))
		}
		return lines
	}
	bill := sale.Bill()
	return slices.Concat(kit.Paint(d.theme.Strong, draw(bill.Total)), kit.Paint(d.theme.Dim.Style, draw(bill.Taxes...)), draw(bill.Payment...), draw(bill.Since...))
}
