package hallplan

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"boxoffice/domain"
	"boxoffice/domain/seating"
	"boxoffice/internal/input"
)

// gridLabel is a row and a number: A1, "AA 12", Box-3, 12-7 or 14B. Captions
// such as "Screen 1" and dates do not fit it.
var gridLabel = regexp.MustCompile(`^(?:(\pL{1,3}) |(\pL[\pL\d-]{0,11}?)[-._/]?|(\d{1,3})[-._/])??(\d{1,5}\pL?)$`)

// Grid reads a spreadsheet laid out like the hall. The notices name cells that
// were taken for captions and left out.
func Grid(name string, r io.Reader) (*seating.Plan, []string, error) {
	table, err := input.OpenTable(name, r)
	if err != nil {
		return nil, nil, err
	}
	defer table.Close()
	var fullest grid
	for _, sheet := range table.Sheets {
		var g grid
		if err := g.read(name, sheet); err != nil {
			if table.Workbook || len(fullest.seats) == 0 {
				return nil, nil, err
			}
		} else if len(g.seats) > len(fullest.seats) {
			fullest = g
		}
	}
	if len(fullest.seats) == 0 {
		return nil, nil, input.Refuse(name, "It has no seats. Give each seat a cell with its label, such as A1 or premium:A1.")
	}
	if err := fullest.checkRepeats(name); err != nil {
		return nil, nil, err
	}
	plan, err := singleZone(fullest.seats)
	if err != nil {
		return nil, nil, input.Refuse(name, "%v.", err)
	}
	return plan, fullest.notices(name, len(table.Sheets) > 1), nil
}

// grid is one sheet's seats, with Line and Column still those of their cells.
type grid struct {
	sheet    string
	seats    []seating.Seat
	captions int
	examples []string
}

func (g *grid) read(name string, sheet input.Sheet) error {
	g.sheet = sheet.Name
	for row, err := range sheet.Rows {
		if err != nil {
			return err
		}
		for column, cell := range row.Cells {
			if seat, ok := gridSeat(cell); ok {
				seat.Line, seat.Column = row.Number, column
				g.seats = append(g.seats, seat)
			} else if cell != "" {
				g.leaveOut(cell)
			}
		}
		if len(g.seats) > seating.MaxSeats {
			return input.Refuse(name, "%v.", errTooManySeats)
		}
		if g.captions > seating.MaxSeats {
			return input.Refuse(name, "Most of its cells are not seats. Give each seat a cell with its label, such as A1.")
		}
	}
	// Beside seats that have rows, bare numbers are the ruler along the edge.
	if slices.ContainsFunc(g.seats, func(seat seating.Seat) bool { return seat.Row != "" }) {
		g.seats = slices.DeleteFunc(g.seats, func(seat seating.Seat) bool {
			ruler := seat.Row == "" && seat.Class == seating.Regular && !strings.ContainsFunc(seat.Number, unicode.IsLetter)
			if ruler {
				g.leaveOut(seat.Number)
			}
			return ruler
		})
	}
	return nil
}

func gridSeat(cell string) (seating.Seat, bool) {
	cell, err := domain.CheckText("cell", norm.NFKC.String(cell))
	if cell == "" || err != nil {
		return seating.Seat{}, false
	}
	class, label, classed := strings.Cut(cell, ":")
	if !classed {
		class, label = "", cell
	}
	wheelchair := strings.Contains(label, "+")
	label = strings.ToUpper(strings.Trim(label, "+ "))
	parts := gridLabel.FindStringSubmatch(label)
	if parts == nil || parts[1] == "ROW" || class != "" && !strings.ContainsFunc(class, unicode.IsLetter) {
		return seating.Seat{}, false
	}
	seat := seating.Seat{
		Name: seating.Name(strings.ReplaceAll(label, " ", "")), Row: parts[1] + parts[2] + parts[3], Number: parts[4],
		Class: seating.Class(strings.ToLower(strings.TrimSpace(class))),
	}
	seat.Kind = kindOf(seat.Class)
	if wheelchair {
		seat.Kind, seat.Class = seating.WheelchairPlace, cmp.Or(seat.Class, seating.Wheelchair)
	}
	seat.Class = cmp.Or(seat.Class, seating.Regular)
	return seat, true
}

func (g *grid) leaveOut(cell string) {
	const examples = 5
	g.captions++
	if g.captions <= examples {
		g.examples = append(g.examples, input.Quote(cell))
	}
}

func (g *grid) checkRepeats(name string) error {
	var problems input.Problems
	first := make(map[seating.Name]string, len(g.seats))
	for _, seat := range g.seats {
		cell := fmt.Sprintf("row %d, column %s", seat.Line, input.ColumnName(seat.Column))
		if earlier, repeated := first[seat.Name]; repeated {
			problems.Add(seat.Line, cell, fmt.Errorf("seat %s is also in %s; give each seat its own label", seat.Name, earlier))
		} else {
			first[seat.Name] = cell
		}
	}
	return problems.Err(name)
}

func (g *grid) notices(name string, severalSheets bool) []string {
	var notices []string
	if severalSheets && g.sheet != "" {
		notices = append(notices, fmt.Sprintf("%s: the plan is the sheet with the most seats, %s.", name, input.Quote(g.sheet)))
	}
	if g.captions > 0 {
		notices = append(notices, fmt.Sprintf("%s: left out %s with no seat label, such as %s.",
			name, domain.Count(g.captions, "cell"), strings.Join(g.examples, ", ")))
	}
	return notices
}
