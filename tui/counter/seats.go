package counter

import (
	"fmt"
	"slices"
	"strings"

	"boxoffice/domain"
	"boxoffice/domain/pricing"
	"boxoffice/domain/seating"
	"boxoffice/tui/kit"
	"boxoffice/tui/seatmap"
)

// seats is the seat map screen.
type seats struct {
	desk   *Desk
	show   domain.ShowID
	state  domain.SeatMap
	plan   *seatmap.Map
	wish   seating.Wish // behind the present offer
	follow bool         // put the cursor on the sale's seats at the next refresh
}

func newSeats(d *Desk, show domain.ShowID) *seats {
	return &seats{desk: d, show: show, plan: seatmap.New(d.theme), follow: true}
}

func (s *seats) loaded() bool { return s.state.Plan != nil }

// mine lists the seats that the sale in hand has here.
func (s *seats) mine() []seating.Name {
	if d := s.desk; d.live() && d.sale.Show == s.show {
		return d.sale.Seats()
	}
	return nil
}

func (s *seats) Refresh() {
	d := s.desk
	kit.Read(d.shell, func() (domain.SeatMap, error) { return d.Office.Programme.SeatMap(s.show) }, func(state domain.SeatMap) {
		var code domain.Code
		if d.inHand() {
			code = d.sale.ID
		}
		s.state = state
		s.plan.Set(state, code)
		if s.follow && d.inHand() && d.sale.Show == s.show {
			names := d.sale.Quote.Seats()
			s.plan.MoveTo(names[len(names)/2])
		}
		s.follow = false
	})
}

func (s *seats) Keys() []kit.Binding {
	d := s.desk
	numbered := func() bool { return s.loaded() && !s.state.Plan.Unreserved }
	chosen := func() bool { return numbered() && len(s.mine()) > 0 }
	return slices.Concat(d.payKeys(), []kit.Binding{
		{Keys: kit.DigitKeys, Name: "1-9", Label: "best seats", Help: "hold the best seats for that many (0 is ten)", Quiet: d.live(), When: s.loaded,
			On: func(key string) { s.offer(kit.Digit(key), func(*seating.Wish) {}) }},
		{Keys: "space", Label: "seat", Help: "add or drop the seat under the cursor (or click it)", Do: s.toggle, When: numbered},
		{Keys: "enter", Label: "open", Help: "open the booking, reservation or parked sale under the cursor", Do: s.openUnderCursor, When: s.canOpen},
		{Keys: "esc", Label: "back", Do: s.leave, When: func() bool { return !d.inHand() }},
	}, s.plan.Keys(), d.saleKeys(), []kit.Binding{
		{Keys: "o", Label: "next best", Help: "offer the next best seats", Do: s.nextOffer, When: chosen},
		{Keys: "b", Label: "best here", Help: "move the party to the best seats near the cursor", Do: s.offerHere, When: chosen},
		{Keys: "a", Label: "wheelchair", Help: "offer seats with a wheelchair place, or without again", Do: s.toggleAccess, When: numbered},
		{Keys: "g", Label: "by name", Help: "type the seats, such as f7-9", Do: func() { d.askForSeats(s.state.Show) }, When: numbered},
		{Keys: "G", Label: "group", Help: "hold seats for a group over the limit", Do: func() { d.askForGroup(s.state.Show) }, When: s.loaded},
		{Keys: "s", Label: "other show", Help: "take the sale to the programme, to move it to another show", Do: func() { d.shell.Home() }, When: d.editable},
	}, d.moreSaleKeys(), []kit.Binding{
		{Keys: "w", Label: "waitlist", Help: "open the show's waitlist", Do: func() { d.Links.Waitlist(s.state.Show) },
			When: func() bool { return s.loaded() && d.Links.Waitlist != nil }},
		{Keys: "H", Label: "history", Help: "show the history of the seat under the cursor", Do: s.history,
			When: func() bool { return numbered() && d.Links.SeatHistory != nil }},
		{Keys: "esc n", Label: "back", Help: "park the sale and go back to the programme", Do: s.leave},
	})
}

func (s *seats) leave() {
	if d := s.desk; d.inHand() {
		d.nextCustomer()
	} else {
		d.shell.Pop()
	}
}

func (s *seats) history() {
	seat, _ := s.plan.Cursor()
	s.desk.Links.SeatHistory(s.state.Show, seat.Name)
}

// toggle adds or drops the seat under the cursor, and the other half of a sofa with it.
func (s *seats) toggle() {
	seat, _ := s.plan.Cursor()
	i, _ := s.state.Plan.Index(seat.Name)
	touched := []seating.Name{seat.Name}
	if partner, sofa := s.state.Plan.Partner(i); sofa {
		touched = append(touched, s.state.Plan.Seats[partner].Name)
	}
	names := s.mine()
	if slices.Contains(names, seat.Name) {
		names = slices.DeleteFunc(names, func(name seating.Name) bool { return slices.Contains(touched, name) })
	} else {
		names = append(names, touched...)
	}
	s.desk.holdNamed(s.state.Show, names, false, func(*seats) {})
}

func (s *seats) Click(x, y int) {
	if s.loaded() && !s.state.Plan.Unreserved && s.plan.Click(x, y-titleHeight) {
		if seat, view := s.plan.Cursor(); view.State == domain.Free || slices.Contains(s.mine(), seat.Name) {
			s.toggle()
		}
	}
}

// offer holds the best seats for a party. What the customer has asked for so far still counts.
func (s *seats) offer(size int, edit func(*seating.Wish)) {
	var wish seating.Wish
	if len(s.mine()) > 0 {
		wish.Accessible, wish.Near = s.wish.Accessible, s.wish.Near
	}
	edit(&wish)
	s.desk.holdBest(s.state.Show, size, wish, false)
}

func (s *seats) nextOffer() {
	s.offer(len(s.mine()), func(wish *seating.Wish) { wish.Skip = s.wish.Skip + 1 })
}

func (s *seats) offerHere() {
	seat, _ := s.plan.Cursor()
	s.offer(len(s.mine()), func(wish *seating.Wish) { wish.Near = seat.Name })
}

func (s *seats) toggleAccess() {
	s.offer(max(1, len(s.mine())), func(wish *seating.Wish) { wish.Accessible = !wish.Accessible })
}

// canOpen keeps the clerk's hands off a customer whom another till is serving.
func (s *seats) canOpen() bool {
	if !s.loaded() {
		return false
	}
	_, view := s.plan.Cursor()
	sale := view.Sale
	return sale != nil && !s.desk.holds(sale.ID) && (sale.Booking != nil || sale.Kind != domain.WalkUp || sale.Till.Is(s.desk.shell.Till))
}

func (s *seats) openUnderCursor() {
	_, view := s.plan.Cursor()
	s.desk.Open(view.Sale.ID)
}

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

// junction is a rule across the window that meets the panel's.
func (d *Desk) junction(tee string, width int) string {
	side := panelWidth(width)
	return " " + d.theme.Faint.Paint(kit.Repeat("─", width-side-4)+tee+kit.Repeat("─", side+1))
}

func (d *Desk) countsLine(show domain.Show, counts domain.Counts) string {
	t := d.theme
	if !d.onSale(show) {
		return t.Bad.Paint("sales closed") + t.Dim.Paint(fmt.Sprintf(" · %d sold", counts.Sold))
	}
	return t.Good.Paint(fmt.Sprintf("%d free", counts.Free)) + t.Dim.Paint(fmt.Sprintf(" · %d held · %d sold", counts.Held, counts.Sold))
}

func (d *Desk) onSale(show domain.Show) bool {
	return show.OnSale(d.shell.Now(), d.shell.Venue().Rules)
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
