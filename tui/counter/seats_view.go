package counter

import (
	"slices"
	"strings"

	"boxoffice/domain"
	"boxoffice/domain/pricing"
	"boxoffice/domain/seating"
	"boxoffice/tui/kit"
)

const titleHeight = 2

func (s *seats) View(width, height int) []string {
	if !s.loaded() {
		return nil
	}
	d := s.desk
	counts := d.countsLine(s.state.Show, s.state.Counts)
	// The feed gives way to a hall that would otherwise scroll.
	const trimmings = 6
	feed := max(0, min(8, (height-13)/4, max(1, height-trimmings-s.plan.Rows())))
	lines := []string{" " + kit.Spread(d.showLine(s.state.Show, width-kit.Width(counts)-4), counts, width-2), d.junction("┬", width)}
	lines = append(lines, d.withPanel(width, height-titleHeight-1-feed, s.drawMap, s.drawPanel)...)
	lines = append(lines, d.junction("┴", width))
	return append(lines, d.feedLines(s.state.Show.Stem, width, feed)...)
}

func (s *seats) drawMap(width, height int) []string {
	hall := make([]string, height-2, height)
	copy(hall, s.plan.View(width, height-2))
	return append(hall, " "+kit.Cut(s.cursorLine(), width-2), " "+s.plan.Legend(width-2))
}

func (s *seats) cursorLine() string {
	d, t, venue := s.desk, s.desk.theme, s.desk.shell.Venue()
	seat, view := s.plan.Cursor()
	adult, _ := venue.Tariff.Type(pricing.Adult)
	price := d.shell.Money(venue.Tariff.Price(seat.Class, adult, venue.Occasion(s.state.Show, s.state.Counts)))
	if s.state.Plan.Unreserved {
		return kit.Dots(t.Strong.Paint("Unreserved seating"), price)
	}
	name, class := t.Strong.Paint(string(seat.Name)), string(seat.Class)
	if seat.Kind == seating.SofaLeft || seat.Kind == seating.SofaRight {
		class += " sofa"
	} else if seat.Kind != seating.Chair {
		class = string(seat.Kind)
	}
	switch sale := view.Sale; {
	case sale == nil:
		return kit.Dots(name, class, price, t.Dim.Paint(string(view.State)), t.Dim.Paint(seat.Zone))
	case sale.Booking != nil:
		return kit.Dots(name, "sold", string(sale.ID), sale.Customer.Name)
	case d.holds(sale.ID) && !sale.Pinned():
		return kit.Dots(name, class, t.Accent.Paint("in this sale"), t.Dim.Paint(seat.Zone))
	default:
		state := d.standing(sale)
		return kit.Dots(name, state.hue.Paint(state.String()), sale.Customer.Name, string(sale.Till))
	}
}

func (s *seats) drawPanel(width, height int) []string {
	d := s.desk
	var others []domain.Found
	for _, hold := range s.state.Holds {
		if !d.holds(hold.ID) {
			others = append(others, domain.Found{Sale: hold, Showing: s.state.Show})
		}
	}
	// A reservation can stand for days, and would push the live ones off the list.
	slices.SortStableFunc(others, func(a, b domain.Found) int { return a.Deadline.Compare(b.Deadline) })
	elsewhere := slices.DeleteFunc(d.waiting(), func(sale domain.Found) bool { return sale.Show == s.show && sale.Live(s.state.Now) })
	lines := d.salePanel(width, height)
	lines = append(lines, d.saleList("Other sales here", others, width, height-len(lines))...)
	lines = append(lines, d.saleList("Parked (tab)", elsewhere, width, height-len(lines))...)
	if hints := s.drawHints(width); len(lines)+len(hints) < height {
		lines = append(kit.Box(lines, width, height-len(hints)), hints...)
	}
	return lines
}

// drawHints fills spare room with the keys that a narrow footer has no place for.
func (s *seats) drawHints(width int) []string {
	var hints []string
	for _, b := range s.Keys() {
		if slices.Contains([]string{"o", "b", "a", "g", "s", "c", "N", "R"}, b.Keys) && b.When() {
			hints = append(hints, kit.Hint(s.desk.theme, b.Keys, b.Label))
		}
	}
	var lines []string
	for pair := range slices.Chunk(hints, 2) {
		lines = append(lines, kit.Cut(kit.Pad(pair[0], width/2)+" "+strings.Join(pair[1:], ""), width))
	}
	return lines
}
