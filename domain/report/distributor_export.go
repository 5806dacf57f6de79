package report

import (
	"encoding/json"
	"io"
	"maps"
	"slices"

	"boxoffice/domain"
)

// Title says whose return it is, and for which days.
func (r Return) Title() string { return "Return for " + r.Distributor + ", " + r.Period.String() }

// Notes are what a reader must know to trust the figures.
func (r Return) Notes() (notes []string) {
	if r.Venue.Practice() {
		notes = append(notes, "PRACTICE: these are not real sales.")
	}
	if r.Provisional {
		notes = append(notes, "PROVISIONAL: some of these shows have not ended.")
	}
	if r.NoTerms > 0 {
		notes = append(notes, "No rental is counted for "+domain.Count(r.NoTerms, "show")+" with no percentage set.")
	}
	return notes
}

// Flat is the whole return as one table: each film's rows, and then its total,
// whose type is "film total".
func (r Return) Flat() Table {
	flat := Table{Title: r.Title(), venue: r.Venue}
	flat.Columns = slices.Concat([]Column{titleField.Column}, columnsOf(priceFields), []Column{rentalField.Column})
	for i, column := range flat.Columns {
		flat.Columns[i].Bar, flat.Columns[i].Minor = false, slices.Contains([]string{"Screen", "Format", "Gross", "Tax", "Net", termsField.Name}, column.Name)
	}
	for i, film := range r.Films {
		for _, row := range film.Rows {
			flat.Rows = append(flat.Rows, slices.Concat([]Cell{text(film.Title)}, row, []Cell{{}}))
		}
		sum := flat.rowLike(r.Summary, r.Summary.Rows[i])
		sum[flat.Column(typeField.Name)] = text("film total")
		flat.Rows = append(flat.Rows, sum)
	}
	flat.Total = flat.rowLike(r.Summary, r.Summary.Total)
	return flat
}

// rowLike puts another table's row under this one's columns of the same names.
func (t Table) rowLike(other Table, row []Cell) []Cell {
	cells := make([]Cell, len(t.Columns))
	for i, column := range other.Columns {
		if at := t.Column(column.Name); at >= 0 {
			cells[at] = row[i]
		}
	}
	return cells
}

// sender is who the return is from and to, as a table of one row.
func (r Return) sender() Table {
	words := func(name, value string) field[Return] { return column(name, func(Return) Cell { return text(value) }) }
	status := "final"
	if r.Venue.Practice() {
		status = "practice"
	} else if r.Provisional {
		status = "provisional"
	}
	return tabulate([]Return{r}, nil,
		words("Distributor", r.Distributor), words("Venue", r.Venue.Name), words("Address", r.Venue.Address), words("Tax number", r.Venue.TaxNumber),
		column("From", func(r Return) Cell { return date(r.Period.From) }), column("To", func(r Return) Cell { return date(r.Period.To) }),
		words("Currency", r.Venue.Currency.Code), words("Status", status))
}

// WriteCSV writes Flat with its total. Every row says who it is from and to, so
// that the file stands by itself and is still a plain table.
func (r Return) WriteCSV(w io.Writer) error {
	flat, sender := r.Flat(), r.sender()
	flat.Total[0], flat.Total[flat.Column(typeField.Name)] = Cell{}, text("total")
	flat.Columns, flat.Rows = append(flat.Columns, sender.Columns...), append(flat.Rows, flat.Total)
	for i, row := range flat.Rows {
		flat.Rows[i] = append(row, sender.Rows[0]...)
	}
	return flat.WriteCSV(w)
}

// MarshalJSON writes the sender and the totals, with the films under "films"
// and each film's rows under its "rows".
func (r Return) MarshalJSON() ([]byte, error) {
	sender := r.sender()
	sender.venue = r.Venue
	whole := sender.members(sender.Rows[0])
	films := make([]map[string]any, len(r.Films))
	for i, film := range r.Films {
		films[i] = r.Summary.members(r.Summary.Rows[i])
		films[i]["rows"] = film.Table
	}
	maps.Copy(whole, r.Summary.totals())
	whole["films"] = films
	return json.Marshal(whole)
}
