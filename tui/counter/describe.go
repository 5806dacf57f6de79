package counter

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"boxoffice/domain"
	"boxoffice/domain/seating"
	"boxoffice/tui/kit"
	"boxoffice/tui/theme"
)

// asSentence gives a parser's error a capital and a full stop, for the clerk.
func asSentence(err error) error {
	return errors.New(strings.TrimSuffix(domain.Capital(err.Error()), ".") + ".")
}

// contents names what a sale is for in a few cells: "F7-8" or "2 items".
func (d *Desk) contents(sale domain.Found) string {
	names := sale.Quote.Seats()
	if sale.Booking != nil && len(sale.Seats()) > 0 {
		names = sale.Seats()
	}
	switch {
	case len(names) == 0 && len(sale.Quote.Lines) == 1:
		return sale.Quote.Lines[0].Name()
	case len(names) == 0:
		return domain.Count(len(sale.Quote.Lines), "item")
	case d.shell.Venue().HallOf(sale.Showing).Plan.Unreserved:
		return domain.Count(len(names), "place")
	}
	return seating.Summary(names)
}

// describe is enough to tell one customer's sale from another's.
func (d *Desk) describe(sale domain.Found) string {
	text := d.contents(sale)
	if sale.Show != "" {
		text += " for " + kit.Cut(sale.Showing.Title, 24) + " " + d.when(sale.Showing.Start)
	}
	return text + ", " + d.shell.Money(sale.Quote.Total())
}

// when leaves out the date if it is today's.
func (d *Desk) when(t time.Time) string {
	if d.shell.Venue().DayOf(t) == d.shell.Today() {
		return d.shell.Clock(t)
	}
	return d.shell.Venue().When(t)
}

// showLine names a show in width cells. The title gives way to the time.
func (d *Desk) showLine(show domain.Show, width int) string {
	if show.ID == "" {
		return d.theme.Strong.Paint("No tickets")
	}
	rest := " · " + kit.Dots(kit.Cut(string(show.Format), 8), d.when(show.Start), kit.Cut(string(show.Screen), 16), kit.Cut(show.Rating, 8))
	return d.theme.Strong.Paint(kit.Cut(show.Title, max(12, width-kit.Width(rest)))) + rest
}

// standing is a hold's state in a word, with its clock and its colour.
type standing struct {
	word, clock string
	hue         theme.Hue
	note        string // for a pin that has outlasted the deadline
}

func (d *Desk) standing(sale *domain.Sale) standing {
	t, now := d.theme, d.shell.Now()
	left := sale.Deadline.Sub(now)
	state := standing{word: string(sale.HoldStatus(now)), clock: domain.Countdown(left), hue: t.Warn}
	switch pin, pinned := sale.Pin(); {
	case pinned:
		state.clock, state.hue = elapsed(now.Sub(pin.Started)), t.Paying
		if left <= 0 {
			state.note = fmt.Sprintf("pinned: deadline passed %s ago", elapsed(-left))
		}
	case !sale.Live(now):
		state.clock, state.hue = "", t.Bad
	case sale.Kind == domain.Reservation && left >= time.Hour:
		state.clock, state.hue = strings.ReplaceAll(kit.Roughly(left), " ", ""), t.Info
	case sale.Kind == domain.Reservation:
		state.hue = t.Info
	case sale.Kind == domain.Offer:
		state.word, state.hue = "offered", t.Info
	case left < time.Minute:
		state.hue = t.Bad
	}
	return state
}

func (s standing) String() string {
	if s.note != "" {
		return s.note
	}
	return strings.TrimSpace(s.word + " " + s.clock)
}

func elapsed(span time.Duration) string { return domain.Countdown(span.Truncate(time.Second)) }

func (d *Desk) countsLine(show domain.Show, counts domain.Counts) string {
	t := d.theme
	if !d.onSale(show) {
		return t.Bad.Paint("sales closed") + t.Dim.Paint(fmt.Sprintf(" · %d sold", counts.Sold))
	}
	return t.Good.Paint(fmt.Sprintf("%d free", counts.Free)) + t.Dim.Paint(fmt.Sprintf(" · %d held · %d sold", counts.Held, counts.Sold))
}

func (d *Desk) status(status domain.LineStatus) string {
	style := d.theme.Dim.Style
	switch status {
	case domain.LineSold:
		style = d.theme.Good.Style
	case domain.Admitted:
		style = d.theme.Info.Style
	case domain.Cancelled, domain.Exchanged:
		style = d.theme.Bad.Style
	}
	return style.Paint(strings.ReplaceAll(string(status), "_", "-"))
}
