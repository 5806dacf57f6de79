package input

import (
	"bytes"
	"io"
	"iter"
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
}

// Row is one row, without its trailing empty cells. Cells is only valid until the next row.
type Row struct {
	Number int // as a spreadsheet shows it, from 1
	Cells  []string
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
func OpenTable(name string, r io.Reader) (*Table, error) {
	data, err := readAll(name, r)
	switch {
	case err != nil:
		return nil, err
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return openWorkbook(name, data)
	case bytes.HasPrefix(data, []byte("\xD0\xCF\x11\xE0")):
		return nil, Refuse(name, "It is an old .xls workbook, or has a password. Save it as .xlsx or CSV, with no password.")
	}
	text, err := decode(name, data)
	if err != nil {
		return nil, err
	}
	return &Table{Sheets: delimited(name, text), Epoch: epoch1900}, nil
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
