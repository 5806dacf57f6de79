package programme

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"boxoffice/domain"
	"boxoffice/internal/input"
)

// field is something that a column can hold.
type field int

const (
	titleField field = iota
	screenField
	startField
	dateField
	timeField
	runtimeField
	endField
	idField
	ratingField
	distributorField
	cancelledField
	fieldCount
)

// headings lists what each column may be called, best first, in letters only.
var headings = [fieldCount][]string{
	titleField:   {"title", "filmtitle", "movietitle", "film", "movie"},
	screenField:  {"screen", "screenname", "hall", "auditorium", "room"},
	startField:   {"start", "starts", "startsat", "datetime", "startdatetime"},
	dateField:    {"date", "showdate", "startdate"},
	timeField:    {"time", "starttime", "showtime"},
	runtimeField: {"runtime", "runtimemin", "runtimemins", "runtimeminutes", "runningtime", "duration", "durationmin", "durationmins", "durationminutes", "length", "minutes", "mins"},
	endField:     {"end", "ends", "endsat", "endtime"},

	idField:          {"id", "showid"},
	ratingField:      {"rating", "certificate"},
	distributorField: {"distributor"},
	cancelledField:   {"cancelled", "canceled"},
}

const absent = -1

// header is a row read as the names of the columns.
type header struct {
	row     int
	columns [fieldCount]int
	cells   []string
	twice   []field
}

func letters(cell string) string {
	if len(cell) > domain.MaxText {
		return ""
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, fold(cell))
}

func readHeader(row input.Row) header {
	h := header{row: row.Number, cells: slices.Clone(row.Cells)}
	words := make([]string, len(row.Cells))
	for i, cell := range row.Cells {
		words[i] = letters(cell)
	}
	for f, names := range headings {
		for _, name := range names {
			h.columns[f] = slices.Index(words, name)
			if h.columns[f] != absent {
				if slices.Contains(words[h.columns[f]+1:], name) {
					h.twice = append(h.twice, field(f))
				}
				break
			}
		}
	}
	return h
}

func (h header) has(f field) bool { return h.columns[f] != absent }

// known counts the columns that mean something.
func (h header) known() int {
	count := 0
	for _, column := range h.columns {
		if column != absent && h.cells != nil {
			count++
		}
	}
	return count
}

// missing names the needed columns that are not there.
func (h header) missing() []string {
	var missing []string
	for _, need := range []struct {
		met  bool
		name string
	}{
		{h.has(titleField), "title"},
		{h.has(screenField), "screen"},
		{h.has(startField) || h.has(dateField) || h.has(timeField), "start (or date and time)"},
		{h.has(runtimeField) || h.has(endField), "runtime (or end)"},
	} {
		if !need.met {
			missing = append(missing, need.name)
		}
	}
	return missing
}

// place names a cell as a spreadsheet shows it: "row 4, column C (start)".
func (h header) place(row int, f field) string {
	column := h.columns[f]
	return fmt.Sprintf("row %d, column %s (%s)", row, input.ColumnName(column), h.cells[column])
}

// maxTitleRows is how far down a header is looked for.
const maxTitleRows = 100

// findProgramme picks the sheet that has a header, below whatever titles and notes come first.
func findProgramme(name string, table *input.Table) (input.Sheet, header, error) {
	var (
		found   []input.Sheet
		nearest header
		failure error
	)
	for i, sheet := range table.Sheets {
		h, err := findHeader(sheet)
		if err != nil && (i == 0 || table.Workbook) {
			failure = err
		}
		if h.known() > 0 && len(h.missing()) == 0 {
			found, nearest = append(found, sheet), h
			if !table.Workbook {
				break
			}
		} else if len(found) == 0 && h.known() > nearest.known() {
			nearest = h
		}
	}
	switch {
	case len(found) > 1:
		return input.Sheet{}, header{}, input.Refuse(name, "Sheets %s and %s both hold a programme. Hide all but one, or put the shows on one sheet.",
			input.Quote(found[0].Name), input.Quote(found[1].Name))
	case len(found) == 1 && len(nearest.twice) > 0:
		return input.Sheet{}, header{}, input.Refuse(name, "Row %d has two %s columns. Remove or rename one.", nearest.row, headings[nearest.twice[0]][0])
	case len(found) == 1:
		return found[0], nearest, nil
	case nearest.known() > 1:
		return input.Sheet{}, header{}, input.Refuse(name, "The header in row %d has no column for %s. Add it, or rename the column that has it.",
			nearest.row, strings.Join(nearest.missing(), " or for "))
	case failure != nil:
		return input.Sheet{}, header{}, failure
	}
	return input.Sheet{}, header{}, input.Refuse(name, "It has no header. Put a row above the shows that names the columns: title, screen, start and runtime.")
}

// findHeader returns the first complete header, or else the row most like one.
func findHeader(sheet input.Sheet) (nearest header, _ error) {
	seen := 0
	for row, err := range sheet.Rows {
		seen++
		if err != nil || seen > maxTitleRows {
			return nearest, err
		}
		if h := readHeader(row); len(h.missing()) == 0 {
			return h, nil
		} else if h.known() > nearest.known() {
			nearest = h
		}
	}
	return nearest, nil
}
