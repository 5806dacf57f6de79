package hallplan

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"boxoffice/domain/seating"
)

// Draw writes a plan as Text reads it. exact says that Text gives the very same
// plan back, which it cannot for one with zones or classes of its own.
func Draw(plan *seating.Plan) (drawing string, numbering Numbering, exact bool) {
	markOf, width := map[seating.Seat]rune{}, 0
	for mark, seat := range marks {
		markOf[seat] = mark
	}
	for _, seat := range plan.Seats {
		width = max(width, utf8.RuneCountInString(seat.Row))
	}
	var text strings.Builder
	line, column := 0, 0
	for i, seat := range plan.Seats {
		mark, drawable := markOf[seating.Seat{Class: seat.Class, Kind: seat.Kind, Blocked: seat.Blocked}]
		if !drawable || seat.Zone != "" {
			return "", "", false
		}
		if i == 0 || seat.Line != line {
			fmt.Fprintf(&text, "%s%-*s  ", strings.Repeat("\n", seat.Line-line), width, seat.Row)
			line, column = seat.Line, 0
		}
		if mark == 'p' || mark == 'w' {
			mark = unicode.ToUpper(mark)
		}
		text.WriteString(strings.Repeat(".", max(0, seat.Column-column)) + string(mark))
		column = seat.Column + 1
	}
	drawing = text.String() + "\n"
	for _, numbering := range []Numbering{LeftToRight, RightToLeft} {
		if again, err := Text(drawing, numbering); err == nil && slices.Equal(again.Seats, plan.Seats) {
			return drawing, numbering, true
		}
	}
	return "", "", false
}
