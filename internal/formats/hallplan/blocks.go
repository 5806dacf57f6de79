package hallplan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"boxoffice/domain/seating"
	"boxoffice/internal/formats/input"
)

// block is one of pretix's rows. Several in a zone may have the same number.
type block struct {
	seats canvasRow
	// title is the word that the row's label has for it, such as BOX, unless that only means "row".
	title string
}

var wordsForRow = []string{"row", "reihe", "rang", "rangée", "fila", "rij", "rad", "rząd"}

func blockTitle(rowLabel string) string {
	words := strings.ReplaceAll(rowLabel, "%s", "")
	title, err := typeable(words)
	if err != nil || slices.Contains(wordsForRow, input.Letters(words)) {
		return ""
	}
	return title
}

// rowsApart renames the row of each block that repeats another's seats, since a
// seat is known by its zone, row and number. Row 1 with the label "Box %s" becomes
// BOX1, wherever it is in the file. With no such label, later blocks become 1B, 1C.
func rowsApart(zone string, blocks []block) (notices []string) {
	taken, rows, tried := map[seating.Place]bool{}, map[string]bool{}, map[string]int{}
	for _, b := range blocks {
		rows[b.seats[0].Row] = true
	}
	for _, b := range slices.SortedStableFunc(slices.Values(blocks), func(a, b block) int { return cmp.Compare(a.title, b.title) }) {
		written := b.seats[0].Row
		row := written
		if slices.ContainsFunc(b.seats, func(seat canvasSeat) bool { return taken[seat.Place()] }) {
			row = seating.Join(b.title, written)
			for rows[row] {
				tried[written]++
				row = written + seating.RowName(tried[written])
			}
			notices = append(notices, fmt.Sprintf("Zone %s has row %s more than once, with the same seat numbers; one is sold as row %s.", input.Quote(zone), written, row))
		}
		rows[row] = true
		for i := range b.seats {
			seat := &b.seats[i]
			seat.Row, seat.Name = row, seating.Name(seating.Join(row, seat.Number))
			taken[seat.Place()] = true
		}
	}
	return notices
}
