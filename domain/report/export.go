package report

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"regexp"
	"strings"
)

// WriteCSV writes the headings and the rows, but no total, which would double
// a spreadsheet's own sums.
func (t Table) WriteCSV(w io.Writer) error {
	// Without a byte order mark, Excel reads UTF-8 as the local code page.
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	out := csv.NewWriter(w)
	out.UseCRLF = true
	record := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		record[i] = column.key()
	}
	if err := out.Write(record); err != nil {
		return err
	}
	for _, row := range t.Rows {
		for i, cell := range row {
			record[i] = t.plain(cell)
			if cell.Kind == Text && spreadsheetWouldChange(cell.Text) {
				record[i] = "'" + cell.Text
			}
		}
		if err := out.Write(record); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

var (
	formula     = regexp.MustCompile(`^\s*[-+=@－＋＝＠]`)
	numberLike  = regexp.MustCompile(`^[.($£€]?\d[-\d .,:/%)]*([eE]\d+)?$`)
	wholeNumber = regexp.MustCompile(`^[1-9]\d{0,10}$`)
)

// spreadsheetWouldChange is true of "=1+1", "007" and "9/11". "1917" becomes a
// number too, but still reads 1917.
func spreadsheetWouldChange(text string) bool {
	return formula.MatchString(text) || numberLike.MatchString(text) && !wholeNumber.MatchString(text)
}

// MarshalJSON writes a list with an object for each row. The takings by day
// are one object instead: the totals, with the rows under "days".
func (t Table) MarshalJSON() ([]byte, error) {
	rows := make([]object, len(t.Rows))
	for i, row := range t.Rows {
		rows[i] = object{table: &t, cells: row}
	}
	list, err := json.Marshal(rows)
	if err != nil || t.rowsKey == "" {
		return list, err
	}
	totals := t.totals()
	totals[t.rowsKey] = json.RawMessage(list)
	return json.Marshal(totals)
}

// totals is the numbers of the total, by their names in JSON.
func (t Table) totals() map[string]any {
	totals := map[string]any{}
	for i, cell := range t.Total {
		if cell.Kind.Numeric() {
			totals[t.Columns[i].key()] = t.value(cell)
		}
	}
	return totals
}

// members is a row by its names in JSON.
func (t Table) members(row []Cell) map[string]any {
	members := map[string]any{}
	for i, cell := range row {
		members[t.Columns[i].key()] = t.value(cell)
	}
	return members
}

// object is a row as JSON, with its members in the order of the columns.
type object struct {
	table *Table
	cells []Cell
}

func (o object) MarshalJSON() ([]byte, error) {
	members := make([]string, len(o.cells))
	for i, cell := range o.cells {
		value, err := json.Marshal(o.table.value(cell))
		if err != nil {
			return nil, err
		}
		members[i] = `"` + o.table.Columns[i].key() + `":` + string(value)
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

func (t Table) value(cell Cell) any {
	switch cell.Kind {
	case Blank:
		return nil
	case Count, Money:
		return cell.Number
	case Percent, Rate:
		return cell.percent()
	case Time:
		return t.Instant(cell)
	default:
		return t.plain(cell)
	}
}

// key is the column's name in CSV and JSON.
func (c Column) key() string { return strings.ReplaceAll(strings.ToLower(c.Name), " ", "_") }
