package venuefile

import (
	"bytes"
	_ "embed"
	"io"
	"strconv"
	"strings"
	"text/template"

	"boxoffice/domain"
	"boxoffice/domain/seating"
)

// Example is a commented venue file to start from.
//
//go:embed example.toml
var Example string

//go:embed starter.toml.tmpl
var starter string

// Outline is the little that a cinema needs to start selling.
type Outline struct {
	Name, Zone, Currency string
	Screens              []Hall
}

// Hall is a screen whose rows all have the same number of seats.
type Hall struct {
	Name        string
	Rows, Seats int
}

// Write returns a commented venue file to go on editing, and the venue that it describes.
func Write(outline Outline) ([]byte, *domain.Venue, error) {
	zone, err := ParseZone(outline.Zone)
	if err != nil {
		return nil, nil, err
	}
	unit, err := ParseCurrency(outline.Currency)
	if err != nil {
		return nil, nil, err
	}
	outline.Zone, outline.Currency = zone.String(), unit.Code
	for _, hall := range outline.Screens {
		if hall.Rows < 1 || hall.Seats < 1 || hall.Rows > seating.MaxSeats/hall.Seats {
			return nil, nil, domain.Refuse(domain.ErrInvalidInput,
				"%s needs at least one row of one seat, and at most %d seats in all.", domain.CleanText(hall.Name), seating.MaxSeats)
		}
	}
	var file bytes.Buffer
	layout := template.Must(template.New("").Funcs(template.FuncMap{"quote": quote, "draw": Hall.draw}).Parse(starter))
	if err := layout.Execute(&file, outline); err != nil {
		return nil, nil, err
	}
	venue, _, err := ReadText("venue.toml", file.String())
	if err != nil {
		return nil, nil, err
	}
	return file.Bytes(), venue, nil
}

// ReadText is Read for a venue file that is already in memory and has no plan files.
func ReadText(name, text string) (*domain.Venue, []string, error) {
	return Read(name, func(path string) (io.ReadCloser, error) {
		if path != name {
			return nil, domain.Refuse(domain.ErrInvalidInput, "This venue cannot use plan files.")
		}
		return io.NopCloser(strings.NewReader(text)), nil
	})
}

// quote writes a TOML string. Once control characters are gone, Go's escapes are all TOML's too.
func quote(text string) string { return strconv.Quote(domain.CleanText(text)) }

func (h Hall) draw() string {
	var plan strings.Builder
	width := len(seating.RowName(h.Rows-1)) + 2
	for row := range h.Rows {
		name := seating.RowName(row)
		plan.WriteString(name + strings.Repeat(" ", width-len(name)) + strings.Repeat("o", h.Seats) + "\n")
	}
	return plan.String()
}
