package seatmap

import (
	"slices"
	"strconv"
	"time"

	"boxoffice/domain"
	"boxoffice/domain/seating"
	"boxoffice/tui/kit"
	"boxoffice/tui/theme"
)

// face is how a seat looks, at any scale.
type face struct {
	mark   string
	short  string // one cell, for a map that is zoomed out
	hue    *theme.Hue
	filled bool // it has a background
	faded  bool // it cannot be had, so it has no outline
}

func (f face) style() theme.Style {
	if f.filled {
		return f.hue.Fill
	}
	return f.hue.Style
}

func mineFace(t *theme.Theme) face {
	return face{mark: "##", short: "#", hue: &t.Accent, filled: true}
}

func payingFace(t *theme.Theme, lit bool) face {
	return face{mark: "$$", short: "$", hue: &t.Paying, filled: lit}
}

func soldFace(t *theme.Theme) face { return face{mark: "··", short: "·", hue: &t.Dim, faded: true} }

func blockedFace(t *theme.Theme) face { return face{mark: "xx", short: "x", hue: &t.Dim, faded: true} }

func reservedFace(t *theme.Theme) face {
	return face{mark: "RS", short: "R", hue: &t.Info, filled: true}
}

// heldFace is a hold's own countdown: 4m to 1m, <1, then 9s to 1s.
func heldFace(t *theme.Theme, left time.Duration) face {
	f := face{short: "h", hue: &t.Warn, filled: true}
	switch seconds := int((left + time.Second - 1) / time.Second); {
	case seconds < 10:
		f.mark, f.hue = strconv.Itoa(max(1, seconds))+"s", &t.Bad
	case seconds < 60:
		f.mark, f.hue = "<1", &t.Bad
	case seconds < 600:
		f.mark = strconv.Itoa(seconds/60) + "m"
	default:
		f.mark = ">9"
	}
	return f
}

func (m *Map) faceOf(i int) face {
	if f, ok := m.shaded(i); ok {
		return f
	}
	t, now, view := m.theme, m.seats.Now, m.seats.Seats[i]
	switch {
	case view.State == domain.SeatFree:
		return m.freeFace(i)
	case view.State == domain.SeatPaying:
		return payingFace(t, now.UnixMilli()/500%2 == 0)
	case view.State == domain.SeatBlocked:
		return blockedFace(t)
	case view.Sale != nil && view.Sale.ID == m.mine:
		return mineFace(t)
	case view.State == domain.SeatHeld:
		return heldFace(t, view.Sale.Deadline.Sub(now))
	case view.State == domain.SeatReserved:
		return reservedFace(t)
	}
	return soldFace(t)
}

func (m *Map) freeFace(i int) face {
	t, seat := m.theme, &m.seats.Plan.Seats[i]
	f := face{mark: seat.Number, short: "o", hue: &t.Classes[max(0, slices.Index(m.hall.classes, seat.Class))%len(t.Classes)]}
	switch {
	case m.seats.Plan.Unreserved:
		f.mark = "o"
	case seat.Kind == seating.WheelchairPlace:
		f.mark, f.short, f.hue = "WC", "W", &t.Teal
	case seat.Kind == seating.CompanionPlace:
		f.short, f.hue = "c", &t.Teal
	}
	if until, flashed := m.flashes[i]; flashed && m.seats.Now.Before(until) {
		f.hue, f.filled = &t.Bad, true
	}
	return f
}

// scale is the room that a seat has: marks cells for its mark, then a gap if
// pitch allows, on some lines.
type scale struct{ marks, pitch, lines int }

// scales lists the sizes at which seat numbers can be read, largest first.
func scales(digits int) []scale {
	return []scale{{digits + 4, digits + 5, 3}, {digits + 2, digits + 3, 2}, {digits, digits + 2, 1}, {digits, digits + 1, 1}}
}

var overviews = []scale{{1, 2, 1}, {1, 1, 1}}

// markLine is which of a seat's lines has its mark.
func (s scale) markLine() int { return (s.lines - 1) / 2 }

// cell is a face at the present scale, a line at a time.
type cell struct {
	lines [3]string
	link  [3]string // fills the gap between the halves of a sofa
}

// look is all that a cell depends on, besides the scale.
type look struct {
	face
	kind seating.Kind
}

func (m *Map) cellOf(f face, kind seating.Kind) cell {
	c, rendered := m.cells[look{f, kind}]
	if !rendered {
		c = m.render(f, kind)
		m.cells[look{f, kind}] = c
	}
	return c
}

func (m *Map) render(f face, kind seating.Kind) cell {
	s := m.window.scale
	switch {
	case s.marks == 1:
		return cell{lines: [3]string{f.style().Paint(f.short)}, link: [3]string{" "}}
	case s.lines == 1:
		return cell{lines: [3]string{f.style().Paint(kit.Right(f.mark, s.marks))}, link: [3]string{f.style().Paint(kit.Repeat("_", s.pitch-s.marks))}}
	}
	// With room, a seat is drawn from above: two arms and a back.
	outline := f.hue.Style
	left, open, right := [3]string{"╭", "│", "╰"}, [3]string{"─", " ", "─"}, [3]string{"╮", "│", "╯"}
	if f.faded {
		outline, open = m.theme.Faint, [3]string{" ", " ", "╌"}
		left, right = [3]string{" ", " ", " "}, [3]string{" ", " ", " "}
	}
	switch kind {
	case seating.SofaLeft:
		right = open
	case seating.SofaRight:
		left = open
	}
	var c cell
	for line := range s.lines {
		part := line + 3 - s.lines
		inside := outline.Paint(kit.Repeat(open[part], s.marks-2))
		if line == s.markLine() {
			inside = f.style().Paint(kit.Centre(kit.Right(f.mark, m.hall.digits), s.marks-2))
		}
		c.lines[line], c.link[line] = outline.Paint(left[part])+inside+outline.Paint(right[part]), outline.Paint(open[part])
	}
	return c
}

// Mark is a look that a screen gives a seat in place of its state's. See Map.Shade.
type Mark struct {
	Text  string // two cells at most
	Short string // one cell, for a map that is zoomed out
	Hue   *theme.Hue
	Flat  bool // it has no background
}

func (m *Map) shaded(seat int) (face, bool) {
	if m.Shade == nil {
		return face{}, false
	}
	mark, ok := m.Shade(seat)
	return face{mark: mark.Text, short: mark.Short, hue: mark.Hue, filled: !mark.Flat, faded: mark.Flat && mark.Hue == &m.theme.Dim}, ok
}
