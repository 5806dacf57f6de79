package counter

import (
	"cmp"
	"slices"
	"strconv"

	"boxoffice/domain"
	"boxoffice/domain/pricing"
	"boxoffice/domain/seating"
	"boxoffice/domain/selling"
	"boxoffice/tui/kit"
	"boxoffice/tui/theme"
)

// extra is something of which a sale can have more or fewer.
type extra struct {
	key         string
	name, price string
	counts      func(domain.Line) bool
	add, remove func()
}

// extras is a dialog in which each key adds one of something. It stays open,
// and p goes straight on to payment, so that each extra costs one key.
type extras struct {
	desk  *Desk
	title string
	table kit.Table[extra]
}

func (d *Desk) newExtras(title string, rows []extra) *extras {
	t := d.theme
	for i := range rows[:min(9, len(rows))] {
		rows[i].key = cmp.Or(rows[i].key, strconv.Itoa(i+1))
	}
	e := &extras{desk: d, title: title, table: kit.Table[extra]{Columns: []kit.Column[extra]{
		{Width: 1, Cell: func(row extra) string { return t.Accent.Bold.Paint(row.key) }},
		{Cell: func(row extra) string { return row.name }},
		{Width: kit.Widest(rows, func(row extra) string { return row.price }), Right: true, Cell: func(row extra) string { return t.Dim.Paint(row.price) }},
		{Width: 5, Right: true, Cell: func(row extra) string {
			if count := d.count(row); count > 0 {
				return t.Strong.Paint("× " + strconv.Itoa(count))
			}
			return ""
		}},
	}}}
	e.table.Set(rows)
	return e
}

func (d *Desk) count(row extra) (count int) {
	if !d.live() {
		return 0
	}
	for _, line := range d.sale.Quote.Lines {
		if row.counts(line) {
			count++
		}
	}
	return count
}

func (e *extras) Keys() []kit.Binding {
	d := e.desk
	return slices.Concat([]kit.Binding{
		{Keys: "1 2 3 4 5 6 7 8 9 g", Name: "1-9", Label: "add", Help: "add one of that line; g is a gift card", On: func(key string) {
			if e.table.Select(func(row extra) bool { return row.key == key }) {
				e.table.With(func(row extra) { row.add() })()
			}
		}},
		{Keys: "+ space right", Label: "one more", Help: "add one of the selected line (also space)", Do: e.table.With(func(row extra) { row.add() })},
		{Keys: "- backspace left", Label: "one fewer", Help: "take one off the selected line (also backspace)", Do: e.table.With(func(row extra) { row.remove() }),
			When: e.table.Is(func(row extra) bool { return row.remove != nil && d.count(row) > 0 })},
		{Keys: "p", Label: "pay", Help: "go on to payment", When: d.inHand, Do: d.shell.Closing(d.pay)},
		{Keys: "t", Label: "type", Help: "go on to ticket types", When: d.hasTickets, Quiet: true, Do: d.shell.Closing(d.openTypes)},
		{Keys: "i", Label: "item", Help: "go on to items", Quiet: true, Do: d.shell.Closing(d.openItems)},
		{Keys: "enter esc", Label: "done", Do: d.shell.Close},
	}, e.table.Keys())
}

// Spare keeps the sale's panel in view, to be watched as it grows.
func (e *extras) Spare(width int) int {
	if !e.desk.inHand() || width < 76 {
		return 0
	}
	return panelWidth(width) + 3
}

func (e *extras) Draw(t *theme.Theme, width, height int) kit.Card {
	d, total := e.desk, "Nothing yet"
	if d.live() {
		total = "Total  " + t.Strong.Paint(d.shell.Money(d.sale.Quote.Total()))
	}
	return kit.Card{Title: e.title, Hue: t.Accent, Lines: append(e.table.View(t, width, height-2), "", kit.Right(total, width-2))}
}

func (d *Desk) openItems() { d.shell.Open(d.newItems()) }

func (d *Desk) newItems() *extras {
	var rows []extra
	for _, item := range d.shell.Venue().Items {
		rows = append(rows, extra{
			name: item.Name, price: d.shell.Money(item.Price),
			counts: func(line domain.Line) bool { return line.Item == item.Name },
			add:    func() { d.amend(func(b *selling.Basket) { b.Items = append(b.Items, item.Name) }, nil) },
			remove: func() {
				d.amend(func(b *selling.Basket) {
					i := slices.Index(b.Items, item.Name)
					b.Items = slices.Delete(b.Items, i, i+1)
				}, nil)
			},
		})
	}
	return d.newExtras("Items", append(rows, extra{
		key: "g", name: "Gift card", price: "any amount", add: d.askForGiftValue,
		counts: func(line domain.Line) bool { return line.Kind == domain.GiftLine },
		remove: func() { d.amend(func(b *selling.Basket) { b.GiftCards = b.GiftCards[:len(b.GiftCards)-1] }, nil) },
	}))
}

func (d *Desk) askForGiftValue() {
	d.shell.Prompt("Sell a gift card", "Worth", func(text string) {
		value, err := d.shell.Venue().Currency.Parse(text)
		if err != nil {
			d.shell.Fail(asSentence(err))
			return
		}
		d.amend(func(b *selling.Basket) { b.GiftCards = append(b.GiftCards, value) }, nil)
	})
}

func (d *Desk) openTypes() {
	var cursor seating.Name
	if screen, ok := d.shell.Top().(*seats); ok && screen.loaded() {
		seat, _ := screen.plan.Cursor()
		cursor = seat.Name
	}
	var rows []extra
	for _, ticket := range d.shell.Venue().Tariff.AllTypes() {
		row := extra{
			name: domain.Capital(string(ticket.Name)), price: d.terms(ticket),
			counts: func(line domain.Line) bool { return line.Type == ticket.Name },
			add:    func() { d.retype(cursor, pricing.Adult, ticket.Name) },
		}
		if ticket.Name != pricing.Adult {
			row.remove = func() { d.retype(cursor, ticket.Name, pricing.Adult) }
		}
		rows = append(rows, row)
	}
	d.shell.Open(d.newExtras("Ticket types", rows))
}

func (d *Desk) terms(ticket pricing.TicketType) string {
	switch {
	case ticket.Name == pricing.Complimentary:
		return "needs a reason"
	case ticket.Flat:
		return d.shell.Money(ticket.Price)
	case ticket.Off > 0:
		return ticket.Off.String() + " off"
	}
	return "full price"
}

// retype gives one more ticket a type. It takes one of the type from if it
// can, and among those the seat under the cursor.
func (d *Desk) retype(cursor seating.Name, from, to pricing.TypeName) {
	change := func(reason string) {
		d.amendLive(func(basket *selling.Basket) {
			for _, suits := range []func(selling.SeatChoice) bool{
				func(c selling.SeatChoice) bool { return c.Type == from && c.Seat == cursor },
				func(c selling.SeatChoice) bool { return c.Type == from },
				func(c selling.SeatChoice) bool { return c.Seat == cursor },
				func(selling.SeatChoice) bool { return true },
			} {
				for i, choice := range slices.Backward(basket.Seats) {
					if choice.Type != to && suits(choice) {
						basket.Seats[i].Type, basket.Reason = to, cmp.Or(reason, basket.Reason)
						return
					}
				}
			}
		}, nil)
	}
	if to == pricing.Complimentary && d.basket().Reason == "" {
		d.shell.Prompt("Complimentary ticket", "Reason", change)
	} else {
		change("")
	}
}
