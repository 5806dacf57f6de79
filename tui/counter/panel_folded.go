package counter

import (
	"fmt"
	"strings"

	"boxoffice/domain"
	"boxoffice/tui/kit"
)

// panelFolded reports whether the screen on top has folded the sale's panel into a strip.
func (d *Desk) panelFolded(width int) bool {
	s, onMap := d.shell.Top().(*seats)
	return onMap && s.loaded() && s.folds(width)
}

// saleStrip is the sale's panel in one line: what it has, what it costs, and how long it is held.
func (d *Desk) saleStrip(width int) string {
	t := d.theme
	if !d.inHand() {
		return " " + kit.Rule(t, "No sale yet", width-2)
	}
	state := d.standing(d.sale.Sale)
	clock := "Held for " + state.clock
	switch {
	case d.sale.Pinned():
		clock = "Pinned"
	case !d.live():
		clock = "Hold " + state.word
	case d.sale.Kind == domain.Reservation:
		clock = "Reserved until " + d.when(d.sale.Deadline)
	}
	head, total := " This sale ", "Total "+d.shell.Money(d.sale.Quote.Total())+" "
	clock = " " + clock + " "
	middle := kit.Spread(" "+d.saleSummary(), total, width-2-kit.Width(head+clock))
	return " " + t.Accent.Fill.Paint(head) + t.Band.Paint(middle) + state.hue.Fill.Paint(clock)
}

// saleSummary is the sale's seats, and how many it has of each ticket type and item.
func (d *Desk) saleSummary() string {
	counted := domain.Map(groupQuote(d.sale.Quote.Lines, false), func(g lineGroup) string { return fmt.Sprintf("%d× %s", g.count, g.name) })
	seats := kit.OnlyIf(len(d.sale.Quote.Seats()) > 0, d.contents(d.sale))
	return kit.Dots(seats, strings.Join(counted, ", "), string(d.sale.Quote.Coupon))
}

// stripNotes is what else the panel would have said, if anything.
func (s *seats) stripNotes() string {
	d, t := s.desk, s.desk.theme
	var notes []string
	if d.inHand() {
		notes = d.saleNotes()
		if state := d.standing(d.sale.Sale); state.note != "" {
			notes = append(notes, state.hue.Bold.Paint(state.note))
		} else if !d.live() && !d.sale.Pinned() {
			notes = append(notes, kit.Hint(t, "p", "holds it again"))
		}
	} else if old, ok := givenUp(d.exchange.Replaces); ok {
		notes = append(notes, t.Info.Paint("Choose new seats for "+old+"."))
	}
	notes = append(notes, t.Strong.Paint(d.orderSummary()))
	for _, hold := range s.state.Holds {
		if state := d.standing(hold); state.note != "" && !d.holds(hold.ID) {
			notes = append(notes, state.hue.Paint(d.contents(domain.Found{Sale: hold, Showing: s.state.Show})+" "+state.note))
		}
	}
	if parked := len(d.waiting()); parked > 0 {
		notes = append(notes, kit.Hint(t, "tab", domain.Count(parked, "parked sale")))
	}
	return kit.Dots(notes...)
}
