package input

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"boxoffice/domain"
)

// MaxTitleRows is how far down a header is looked for.
const MaxTitleRows = 100

// Absent is the column of something that a header does not name.
const Absent = -1

// ErrUnsaved is the problem of a cell in Row.Unsaved.
var ErrUnsaved = errors.New("its formula has no saved value; open the workbook in a spreadsheet and save it again")

// Header is a row read as the names of the columns.
type Header struct {
	Row
	words []string
}

// NewHeader copies the row, so the header outlives it.
func NewHeader(row Row) Header {
	h := Header{Row{Number: row.Number, Cells: slices.Clone(row.Cells)}, make([]string, len(row.Cells))}
	for i, cell := range row.Cells {
		h.words[i] = Letters(cell)
	}
	return h
}

// Letters is a short text's letters in lower case, so that "Seat No." is "seatno".
func Letters(text string) string {
	if len(text) > domain.MaxText {
		return ""
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKC.String(text))
}

// Find gives the column that has the earliest of the names, which are as Letters
// gives them, and says whether a second column has that name too.
func (h Header) Find(names ...string) (column int, twice bool) {
	for _, name := range names {
		if column := slices.Index(h.words, name); column != Absent {
			return column, slices.Contains(h.words[column+1:], name)
		}
	}
	return Absent, false
}

// Place names a cell as a spreadsheet shows it: "row 4, column C (start)".
func (h Header) Place(row, column int) string {
	return fmt.Sprintf("row %d, column %s (%s)", row, ColumnName(column), h.Cell(column))
}

var totalWord = regexp.MustCompile(`(?i)^(?:grand |sub)?totals?\b`)

// First is the row's first cell that has something in it.
func (r Row) First() string {
	return r.Cell(slices.IndexFunc(r.Cells, func(cell string) bool { return cell != "" }))
}

// IsRemark reports whether the row starts like a total, or like a note after "#".
func (r Row) IsRemark() bool {
	return strings.HasPrefix(r.First(), "#") || totalWord.MatchString(r.First())
}

// HiddenRows counts the rows that were read though a workbook does not show them.
type HiddenRows struct{ first, count int }

// Note counts the row if it is hidden.
func (h *HiddenRows) Note(row Row) {
	if !row.Hidden {
		return
	}
	if h.count == 0 {
		h.first = row.Number
	}
	h.count++
}

// Notices is a sentence about the hidden rows, if there were any.
func (h *HiddenRows) Notices() []string {
	switch h.count {
	case 0:
		return nil
	case 1:
		return []string{fmt.Sprintf("Row %d is hidden in the workbook, and was read like the others.", h.first)}
	}
	return []string{fmt.Sprintf("Row %d and %d more are hidden in the workbook, and were read like the others.", h.first, h.count-1)}
}
