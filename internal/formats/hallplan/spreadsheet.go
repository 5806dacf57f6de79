package hallplan

import (
	"fmt"
	"io"
	"strings"

	"boxoffice/domain"
	"boxoffice/domain/seating"
	"boxoffice/internal/formats/input"
)

// Spreadsheet reads a CSV, TSV or xlsx file: a list of seats or of row ranges
// below a header, or else a grid laid out like the hall. The notices name what
// was left out.
func Spreadsheet(name string, r io.Reader) (*seating.Plan, []string, error) {
	table, err := input.OpenTable(name, r, input.UTF8)
	if err != nil {
		return nil, nil, err
	}
	defer table.Close()
	var chosen sheetOfSeats
	var sheetName string
	for _, sheet := range table.Sheets {
		next, err := readSheet(name, sheet)
		switch {
		case err != nil && (table.Workbook || chosen == nil):
			return nil, nil, err
		case err != nil: // text cut at a separator that it does not use
		case table.Workbook && chosen != nil && chosen.isHall() && next.isHall():
			return nil, nil, input.Refuse(name, "Sheets %s and %s both hold seats. Hide all but one, or put the seats on one sheet.",
				input.Quote(sheetName), input.Quote(sheet.Name))
		case chosen == nil || isLikelier(next, chosen):
			chosen, sheetName = next, sheet.Name
		}
	}
	if chosen == nil {
		return nil, nil, input.Refuse(name, noSeats)
	}
	plan, err := chosen.plan(name)
	if err != nil {
		return nil, nil, err
	}
	notices := chosen.notices()
	if table.Workbook && len(table.Sheets) > 1 {
		notices = append(notices, fmt.Sprintf("The plan is the sheet %s.", input.Quote(sheetName)))
	}
	return plan, notices, nil
}

// sheetOfSeats is a sheet read as a list or as a grid.
type sheetOfSeats interface {
	// size counts the seats found.
	size() int
	// isHall reports whether it is plainly meant as a plan, unlike notes that have a number or two.
	isHall() bool
	plan(name string) (*seating.Plan, error)
	notices() []string
}

func isLikelier(a, b sheetOfSeats) bool {
	if a.isHall() != b.isHall() {
		return a.isHall()
	}
	return a.size() > b.size()
}

func readSheet(name string, sheet input.Sheet) (sheetOfSeats, error) {
	if header, found := findListHeader(sheet); found {
		return readList(name, sheet, header)
	}
	return readGrid(name, sheet)
}

// leftOut counts what is not part of the plan, and keeps a few examples.
type leftOut struct {
	count    int
	examples []string
}

func (l *leftOut) add(text string) {
	const examples = 5
	l.count++
	if l.count <= examples {
		l.examples = append(l.examples, input.Quote(text))
	}
}

// notices takes the thing left out, such as "cell", and why, such as "with no seat label".
func (l *leftOut) notices(thing, why string) []string {
	if l.count == 0 {
		return nil
	}
	return []string{fmt.Sprintf("Left out %s %s, such as %s.", domain.Count(l.count, thing), why, strings.Join(l.examples, ", "))}
}
