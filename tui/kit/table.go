package kit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"boxoffice/tui/theme"
)

// Column is one column of a Table.
type Column[T any] struct {
	Title string
	Width int  // 0 shares what the others leave
	Most  int  // limits a shared column; 0 is no limit
	From  int  // the narrowest table that shows this column
	Right bool // aligned to the right
	Cell  func(T) string
}

// Table is a scrolling list with one row selected. It draws only the rows in
// view, and has a heading if any column has a Title.
type Table[T any] struct {
	Columns []Column[T]
	// ID is what the selection follows from one Set to the next. Without it
	// the selection keeps its position.
	ID    func(T) string
	Empty string // shown when there are no rows

	rows              []T
	selected          int
	top, page, header int // as last drawn
}

// Set replaces the rows.
func (t *Table[T]) Set(rows []T) {
	was, had := t.Selected()
	t.rows = rows
	if had && t.ID != nil {
		id := t.ID(was)
		t.Select(func(row T) bool { return t.ID(row) == id })
	}
	t.Move(0)
}

// Rows is what Set was given.
func (t *Table[T]) Rows() []T { return t.rows }

// Selected is the selected row, unless there are none.
func (t *Table[T]) Selected() (row T, ok bool) {
	if len(t.rows) == 0 {
		return row, false
	}
	return t.rows[t.selected], true
}

// At is the selected row's index.
func (t *Table[T]) At() int { return t.selected }

// Any reports whether there are rows. It suits a Binding's When.
func (t *Table[T]) Any() bool { return len(t.rows) > 0 }

// With makes an action on the selected row. It suits a Binding's Do.
func (t *Table[T]) With(action func(T)) func() {
	return func() {
		if row, ok := t.Selected(); ok {
			action(row)
		}
	}
}

// Is makes a test of the selected row. It suits a Binding's When.
func (t *Table[T]) Is(test func(T) bool) func() bool {
	return func() bool {
		row, ok := t.Selected()
		return ok && test(row)
	}
}

// Select moves to the first row that matches, and reports whether one did.
func (t *Table[T]) Select(matches func(T) bool) bool {
	i := slices.IndexFunc(t.rows, matches)
	if i >= 0 {
		t.selected = i
	}
	return i >= 0
}

// Move moves the selection down by some rows, stopping at either end.
func (t *Table[T]) Move(by int) { t.selected = max(0, min(t.selected+by, len(t.rows)-1)) }

// Raise scrolls the selection to near the top, for a list whose earlier rows matter less.
func (t *Table[T]) Raise() { t.top = t.selected - 2 }

// Click selects the row drawn on line y of the View, and reports whether there was one.
func (t *Table[T]) Click(y int) bool {
	y -= t.header
	hit := y >= 0 && y < t.page && t.top+y < len(t.rows)
	if hit {
		t.selected = t.top + y
	}
	return hit
}

// Keys are the bindings that move the selection.
func (t *Table[T]) Keys() []Binding {
	return []Binding{{Keys: "up down k j pgup pgdown home end", Name: "↑↓", Label: "move", Help: "move (also j k, pgup pgdown, home end)",
		Quiet: true, On: t.Press}}
}

// Press moves the selection as one of its Keys would.
func (t *Table[T]) Press(key string) {
	switch key {
	case "home":
		t.Move(-len(t.rows))
	case "end":
		t.Move(len(t.rows))
	default:
		t.Move(Vertical(key, t.page))
	}
}

// View draws at most height lines.
func (t *Table[T]) View(th *theme.Theme, width, height int) []string {
	if len(t.rows) == 0 {
		return Indent(Paint(th.Dim.Style, Wrap(t.Empty, width-3)), 3)
	}
	widths := t.widths(width)
	var lines []string
	if slices.ContainsFunc(t.Columns, func(c Column[T]) bool { return c.Title != "" }) {
		lines = append(lines, "   "+th.Dim.Paint(t.line(widths, func(c Column[T]) string { return c.Title })))
	}
	t.header, t.page = len(lines), max(1, height-len(lines))
	scrolls := len(t.rows) > t.page && t.page > 1
	if scrolls {
		t.page--
	}
	t.top = max(0, min(t.top, t.selected, len(t.rows)-t.page), t.selected-t.page+1)
	end := min(t.top+t.page, len(t.rows))
	for i := t.top; i < end; i++ {
		line := t.line(widths, func(c Column[T]) string { return c.Cell(t.rows[i]) })
		if i == t.selected {
			lines = append(lines, " "+th.Accent.Fill.Paint(Fit("▸ "+ansi.Strip(line), width-2)))
		} else {
			lines = append(lines, "   "+line)
		}
	}
	if scrolls {
		lines = append(lines, th.Dim.Paint(Right(fmt.Sprintf("%d-%d of %d  ", t.top+1, end, len(t.rows)), width)))
	}
	return lines
}

// The cells that a Table keeps between its columns, and at its two sides together.
const (
	ColumnGap    = 2
	TableMargins = 5
)

// widths is each column's width, or 0 for one that is left out.
func (t *Table[T]) widths(width int) []int {
	widths := make([]int, len(t.Columns))
	spare, sharing := width-TableMargins+ColumnGap, 0
	for i, c := range t.Columns {
		if width >= c.From {
			widths[i] = c.Width
			spare -= c.Width + ColumnGap
			if c.Width == 0 {
				sharing++
			}
		}
	}
	for i, c := range t.Columns {
		if width >= c.From && c.Width == 0 {
			widths[i] = max(1, spare/sharing)
			if c.Most > 0 {
				widths[i] = min(widths[i], c.Most)
			}
			spare, sharing = spare-widths[i], sharing-1
		}
	}
	return widths
}

// Line lays some texts out in the table's columns, as for a total beneath it.
func (t *Table[T]) Line(width int, text func(Column[T]) string) string {
	return t.line(t.widths(width), text)
}

func (t *Table[T]) line(widths []int, text func(Column[T]) string) string {
	var cells []string
	for i, c := range t.Columns {
		switch {
		case widths[i] == 0:
		case c.Right:
			cells = append(cells, Right(text(c), widths[i]))
		default:
			cells = append(cells, Fit(text(c), widths[i]))
		}
	}
	return strings.Join(cells, strings.Repeat(" ", ColumnGap))
}
