package showlist

import (
	"strings"

	"boxoffice/internal/formats/input"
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
	statusField
	priceCardField
	formatField
	rentalField
)

// headings lists what each column may be called, best first, in letters only.
var headings = [][]string{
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
	cancelledField:   {"cancelled", "canceled", "iscancelled", "iscanceled"},
	statusField:      {"status", "showstatus", "eventstatus"},
	priceCardField:   {"pricecard"},
	formatField:      {"format"},
	rentalField:      {"rentalpercent", "rental"},
}

type header = input.Header[field]

// missing names the needed columns that are not there.
func missing(h header) (names []string) {
	for _, need := range []struct {
		met  bool
		name string
	}{
		{h.Has(titleField), "title"},
		{h.Has(screenField), "screen"},
		{h.Has(startField) || h.Has(dateField) || h.Has(timeField), "start (or date and time)"},
		{h.Has(runtimeField) || h.Has(endField), "runtime (or end)"},
	} {
		if !need.met {
			names = append(names, need.name)
		}
	}
	return names
}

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
		if len(h.Used()) > 0 && len(missing(h)) == 0 {
			found, nearest = append(found, sheet), h
			if !table.Workbook {
				break
			}
		} else if len(found) == 0 && len(h.Used()) > len(nearest.Used()) {
			nearest = h
		}
	}
	switch {
	case failure != nil && table.Workbook:
		return input.Sheet{}, header{}, failure // the sheet that cannot be read may have shows too
	case len(found) > 1:
		return input.Sheet{}, header{}, input.Refuse(name, "Sheets %s and %s both hold a programme. Hide all but one, or put the shows on one sheet.",
			input.Quote(found[0].Name), input.Quote(found[1].Name))
	case len(found) == 1 && len(nearest.Twice) > 0:
		return input.Sheet{}, header{}, input.Refuse(name, "Row %d has two %s columns. Remove or rename one.", nearest.Number, nearest.Twice[0])
	case len(found) == 1:
		return found[0], nearest, nil
	case len(nearest.Used()) > 1:
		return input.Sheet{}, header{}, input.Refuse(name, "The header in row %d has no column for %s. Add it, or rename the column that has it.",
			nearest.Number, strings.Join(missing(nearest), " or for "))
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
		if err != nil || seen > input.MaxTitleRows {
			return nearest, err
		}
		if h := input.NewHeader[field](row, headings); len(missing(h)) == 0 {
			return h, nil
		} else if len(h.Used()) > len(nearest.Used()) {
			nearest = h
		}
	}
	return nearest, nil
}
