package hallplan

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"boxoffice/domain/seating"
)

// oddsAndEvens is the most by which the numbers of neighbouring seats differ.
const oddsAndEvens = 2

// groupBy keeps the order in which each group first appears.
func groupBy(seats []seating.Seat, key func(seating.Seat) string) [][]seating.Seat {
	var groups [][]seating.Seat
	index := map[string]int{}
	for _, seat := range seats {
		i, seen := index[key(seat)]
		if !seen {
			i, index[key(seat)], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], seat)
	}
	return groups
}

// arrange lays out a zone that has no drawing: its rows in the order listed, each centred.
func arrange(seats []seating.Seat) []seating.Seat {
	rows := groupBy(seats, func(seat seating.Seat) string { return seat.Row })
	widest := 0
	for _, row := range rows {
		widest = max(widest, spaceOut(row))
	}
	for line, row := range rows {
		indent := (widest - row[len(row)-1].Column - 1) / 2
		for i := range row {
			row[i].Line, row[i].Column = line, row[i].Column+indent
		}
	}
	return slices.Concat(rows...)
}

// spaceOut orders a row, leaves a gap where its numbers jump, and returns its width.
// The listed order stays if it runs from neighbour to neighbour, as 5 3 1 2 4 6 does.
func spaceOut(row []seating.Seat) int {
	steps := numberSteps(row)
	if slices.Max(steps) > oddsAndEvens && !slices.IsSortedFunc(row, func(a, b seating.Seat) int { return byNumber(b, a) }) {
		slices.SortStableFunc(row, byNumber)
		steps = numberSteps(row)
	}
	pitch, column := usual(slices.Clone(steps)), 0
	if slices.Max(steps) == oddsAndEvens && !slices.IsSortedFunc(row, byNumber) {
		pitch = oddsAndEvens
	}
	for i := range row {
		if steps[i] > pitch {
			column++
		}
		row[i].Column = column
		column++
	}
	return column
}

// numberSteps is how far each seat's number is from the one before.
func numberSteps(row []seating.Seat) []float64 {
	steps := make([]float64, len(row))
	for i := 1; i < len(row); i++ {
		steps[i] = math.Abs(float64(byNumber(row[i], row[i-1])))
	}
	return steps
}

// byNumber is the difference between the digits in two seats' numbers.
func byNumber(a, b seating.Seat) int {
	digits := func(seat seating.Seat) int {
		n, _ := strconv.Atoi(strings.TrimFunc(seat.Number, unicode.IsLetter))
		return n
	}
	return digits(a) - digits(b)
}
