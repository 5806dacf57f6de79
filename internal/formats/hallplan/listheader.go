package hallplan

import (
	"slices"
	"strings"

	"boxoffice/internal/formats/input"
)

// field is something that a list's column can hold.
type field int

const (
	rowField field = iota
	seatField
	firstField
	lastField
	seatsField // how many, or a range such as 1-12
	classField
	fieldCount
)

// headings lists what each column may be called, best first, in letters only.
var headings = [fieldCount][]string{
	rowField:   {"row", "rowname", "rowlabel", "rowletter", "rownumber", "rownum", "rowno", "seatrow", "rowid", "reihe", "rang", "fila", "rij"},
	seatField:  {"seat", "seatnumber", "seatnum", "seatno", "seatnr", "seatlabel", "seatname", "number", "num", "label", "place", "platz", "sitz", "asiento", "stoel", "no", "nr", "seatid"},
	firstField: {"first", "firstseat", "firstseatnumber", "firstnumber", "seatfirst", "start", "startseat", "seatstart", "startnumber", "startno", "from", "fromseat", "seatfrom", "seatsfrom", "min", "minseat", "von"},
	lastField:  {"last", "lastseat", "lastseatnumber", "lastnumber", "seatlast", "end", "endseat", "seatend", "endnumber", "endno", "to", "toseat", "seatto", "seatsto", "max", "maxseat", "bis"},
	seatsField: {"seats", "seatnumbers", "seatrange", "range", "seatcount", "numberofseats", "noofseats", "numseats", "seatsperrow", "seatsinrow", "count", "capacity"},
	classField: {"class", "seatclass", "priceclass", "category", "seatcategory", "pricecategory", "priceband", "band", "pricezone", "pricelevel", "pricetier", "seattype", "type", "kategorie"},
}

// zoneHeadings go from the largest part of a hall to the smallest. A list may
// have several, which together name the zone: "Circle Left".
var zoneHeadings = []string{"level", "floor", "tier", "area", "areaname", "bereich", "zone", "zonename", "section", "sectionname", "sector", "block", "blockname", "side"}

// listHeader is the row that names a list's columns, and where each field is.
type listHeader struct {
	input.Header
	columns [fieldCount]int
	zones   []int
	twice   string // a heading that two columns have
}

func readListHeader(row input.Row) listHeader {
	h := listHeader{Header: input.NewHeader(row)}
	find := func(names ...string) int {
		column, twice := h.Find(names...)
		if twice {
			h.twice = names[0]
		}
		return column
	}
	for f, names := range headings {
		h.columns[f] = find(names...)
	}
	for _, name := range zoneHeadings {
		if column := find(name); column != input.Absent {
			h.zones = append(h.zones, column)
		}
	}
	// Beside a first and a last, or a count, a column such as "No." numbers the lines.
	if h.has(firstField) && h.has(lastField) || h.has(seatsField) && !h.saysSeat() {
		h.columns[seatField] = input.Absent
	}
	return h
}

func (h listHeader) has(f field) bool { return h.columns[f] != input.Absent }

// saysSeat reports whether the seat's column is called so in so many words, unlike "Number".
func (h listHeader) saysSeat() bool {
	return strings.HasPrefix(input.Letters(h.Cell(h.columns[seatField])), "seat")
}

// used lists the columns that are read.
func (h listHeader) used() []int {
	return slices.DeleteFunc(slices.Concat(h.columns[:], h.zones), func(column int) bool { return column == input.Absent })
}

// missing names a needed column that is not there. Labels such as A1 need no row.
func (h listHeader) missing() string {
	switch {
	case h.has(seatField):
		return ""
	case h.has(firstField) && !h.has(lastField) && !h.has(seatsField):
		return "last"
	case h.has(lastField) && !h.has(firstField):
		return "first"
	case !h.has(firstField) && !h.has(seatsField):
		return "seat, or for first and last"
	case !h.has(rowField):
		return "row"
	}
	return ""
}

// findListHeader gives the first whole header, or else the row most like one.
func findListHeader(sheet input.Sheet) (nearest listHeader, found bool) {
	best, seen, whole := 0, 0, false
	for row, err := range sheet.Rows {
		if seen++; err != nil || seen > input.MaxTitleRows {
			break
		}
		// A grid may have "Row, Seats" above it, or a key below it that says "Seat".
		if startsGrid(row) && len(row.Cells) > len(nearest.Cells) {
			return listHeader{}, false
		}
		if whole {
			break
		}
		h := readListHeader(row)
		score := len(h.used())
		whole = h.missing() == "" && score > 1
		// One heading is enough only if it is for seats, and two only if one is for rows.
		if whole || score > best && (h.saysSeat() || score > 2 || score == 2 && h.has(rowField)) {
			nearest, best = h, score
		}
	}
	return nearest, best > 0
}

// startsGrid reports whether a row is mostly seats with rows, side by side.
func startsGrid(row input.Row) bool {
	seats, others := 0, 0
	for _, cell := range row.Cells {
		if seat, ok := gridSeat(cell); ok && hasRow(seat) {
			seats++
		} else if cell != "" {
			others++
		}
	}
	return seats > max(1, others)
}
