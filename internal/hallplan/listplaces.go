package hallplan

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"boxoffice/domain/seating"
	"boxoffice/internal/input"
)

// listedPlaces is the seats that one line of a list names.
type listedPlaces struct {
	row        string
	numbers    []string
	wheelchair bool
}

var (
	// padding is the "Row" of "Row A", or the ".0" that a program puts after a whole number.
	padding     = regexp.MustCompile(`^(?:ROW|SEAT) +|\.0+$`)
	seatNumber  = regexp.MustCompile(`^(?:\pL{0,8}\d{1,5}\pL?|\pL{1,8})$`)
	rangeOfTwo  = regexp.MustCompile(`^(\pL*\d+) *(?:-|–|—|\.\.+|TO) *(\pL*\d+)$`)
	nothingness = regexp.MustCompile(`^#?N/A$|^NAN$|^NULL$|^#.*[!?]$`)
)

// label is a cell in capitals, without padding.
func (l *list) label(row input.Row, f field) string {
	label := padding.ReplaceAllString(strings.ToUpper(l.cell(row, f)), "")
	if nothingness.MatchString(label) {
		return ""
	}
	return label
}

func (l *list) places(row input.Row) (listedPlaces, error) {
	name, err := typeable(l.label(row, rowField))
	switch {
	case err != nil:
		return listedPlaces{}, l.blame(rowField, "%w", err)
	case l.header.has(seatField):
		return l.oneSeat(name, l.label(row, seatField))
	case name == "":
		return listedPlaces{}, l.blame(rowField, "the row is missing")
	}
	numbers, err := l.rangeOfSeats(name, row)
	return listedPlaces{row: name, numbers: numbers}, err
}

func (l *list) oneSeat(row, cell string) (listedPlaces, error) {
	label, wheelchair := cutWheelchairMark(strings.TrimPrefix(cell, "#"))
	number := ownNumber(row, label)
	if inRow, own, ok := splitLabel(label); ok && row == "" {
		row, number = inRow, own
	}
	switch {
	case label == "":
		return listedPlaces{}, l.blame(seatField, "the seat is missing")
	case !seatNumber.MatchString(number):
		return listedPlaces{}, l.blame(seatField, `%s is not one seat; for a range such as 1-12, call the column "seats"`, input.Quote(cell))
	case row == "" && l.header.has(rowField):
		return listedPlaces{}, l.blame(rowField, "the row is missing")
	}
	return listedPlaces{row, []string{number}, wheelchair}, nil
}

// rangeOfSeats reads a first and a last, a count, or both.
func (l *list) rangeOfSeats(name string, row input.Row) ([]string, error) {
	var problem error
	number := func(f field, text string) int {
		n, err := strconv.ParseUint(ownNumber(name, text), 10, 20)
		if err != nil {
			problem = cmp.Or(problem, l.blame(f, "%s is not a seat's number; write one such as 12", input.Quote(l.cell(row, f))))
		}
		return int(n)
	}
	seats := l.label(row, seatsField)
	first, last, count := 1, 0, 0
	if ends := rangeOfTwo.FindStringSubmatch(seats); ends != nil {
		first, last = number(seatsField, ends[1]), number(seatsField, ends[2])
	} else if seats != "" || !l.header.has(lastField) {
		if count = number(seatsField, seats); count == 0 {
			problem = cmp.Or(problem, l.blame(seatsField, "the row has no seats; remove its line"))
		}
		last = count
	}
	if l.header.has(firstField) {
		start := number(firstField, l.label(row, firstField))
		first, last = start, start+last-first
	}
	if l.header.has(lastField) {
		last = number(lastField, l.label(row, lastField))
	}
	span, step := max(first, last)-min(first, last), cmp.Or(cmp.Compare(last, first), 1)
	switch {
	case problem != nil:
		return nil, problem
	case span >= seating.MaxSeats:
		return nil, errTooManySeats
	case count > 0 && span == 2*(count-1):
		step *= 2 // odd or even numbers only
	case count > 0 && span != count-1:
		return nil, l.blame(seatsField, "from %d to %d is %d seats, not %d", first, last, span+1, count)
	}
	var numbers []string
	for n := first; n != last+step; n += step {
		numbers = append(numbers, strconv.Itoa(n))
	}
	return numbers, nil
}
