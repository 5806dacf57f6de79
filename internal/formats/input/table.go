package input

import (
	"bytes"
	"io"
	"iter"
	"regexp"
	"time"

	"github.com/xuri/excelize/v2"
)

// Table is an open CSV, TSV or xlsx file.
type Table struct {
	// Sheets are the places where its rows may be: a workbook's visible sheets,
	// or a text file cut at each separator that it might use, likeliest first.
	Sheets []Sheet
	// Workbook says that dates and times may be numbers: days since Epoch.
	Workbook bool
	Epoch    time.Time
	book     *excelize.File
}

// Sheet is a series of rows.
type Sheet struct {
	Name string // empty in a text file
	// Rows yields the rows that have something in them, and stops after an error.
	Rows iter.Seq2[Row, error]
	// Lines is no fewer than a text file's rows, for making room. A workbook has 0.
	Lines int
}

// Row is one row, without its trailing empty cells. Cells is only valid until the next row.
type Row struct {
	Number int // as a spreadsheet shows it, from 1
	Cells  []string
	// The rest are set only in a workbook.
	Hidden  bool
	Merged  []int // the columns, in order, whose text is from a merged cell that starts higher up
	Unsaved []int // the columns, in order, that look empty but have a formula that was never worked out
}

// Cell is the text in a column, counted from 0, or nothing if the row is shorter.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// Spreadsheets count days from one of these.
var (
	epoch1900 = time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	epoch1904 = time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
)

// OpenTable goes by what the file holds, whatever its name ends in. Close the table after use.
func OpenTable(name string, r io.Reader, encoding Encoding) (*Table, error) {
	data, err := readAll(name, r)
	switch {
	case err != nil:
		return nil, err
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return openWorkbook(name, data)
	case bytes.HasPrefix(data, []byte("\xD0\xCF\x11\xE0")):
		return nil, Refuse(name, "It is an old .xls workbook, or has a password. Save it as .xlsx or CSV, with no password.")
	case bytes.HasPrefix(data, []byte("%PDF-")):
		return nil, notATable(name, "a PDF")
	}
	text, err := encoding.decode(name, data)
	if err != nil {
		return nil, err
	}
	for kind, start := range otherKinds {
		if start.Match(text) {
			return nil, notATable(name, kind)
		}
	}
	return &Table{Sheets: delimited(name, text), Epoch: epoch1900}, nil
}

// otherKinds are how the text files start that people bring in place of a table.
var otherKinds = map[string]*regexp.Regexp{
	"a calendar (.ics)": regexp.MustCompile(`(?i)^\s*BEGIN:VCALENDAR`),
	"JSON":              regexp.MustCompile(`^\s*(?:\{\s*["}]|\[\s*[\[{"])`),
	"a web page or XML": regexp.MustCompile(`(?i)^\s*<(?:\?xml|!doctype|html|table)`),
}

func notATable(name, kind string) error {
	return Refuse(name, "It is %s, and what is read here is a table in CSV, TSV or xlsx. Export or save it as one of those.", kind)
}

// Close removes the temporary files of a large workbook.
func (t *Table) Close() {
	if t.book != nil {
		_ = t.book.Close() // nothing was written, so nothing can be lost
	}
}

// ColumnName is a column's letters in a spreadsheet, for a column counted from 0.
func ColumnName(column int) string {
	name, _ := excelize.ColumnNumberToName(min(column+1, excelize.MaxColumns))
	return name
}
