package seatmap

import "boxoffice/tui/theme"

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
