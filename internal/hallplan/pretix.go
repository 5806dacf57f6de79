package hallplan

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"boxoffice/domain"
	"boxoffice/domain/seating"
	"boxoffice/internal/input"
)

type pretixZone struct {
	Name string      `json:"name"`
	Rows []pretixRow `json:"rows"`
}

type pretixRow struct {
	Number   label        `json:"row_number"`
	Position point        `json:"position"`
	Seats    []pretixSeat `json:"seats"`
}

type pretixSeat struct {
	Number   label  `json:"seat_number"`
	Category string `json:"category"`
	Position point  `json:"position"`
}

// label is written as a string by pretix and as a number by some scripts.
type label string

func (l *label) UnmarshalJSON(data []byte) error {
	var number json.Number
	if data[0] != '"' && json.Unmarshal(data, &number) == nil {
		*l = label(number)
		return nil
	}
	return json.Unmarshal(data, (*string)(l))
}

// Pretix reads a plan from pretix's seating editor. Each zone gets a grid of
// its own, so where it lies on the canvas does not matter.
func Pretix(name string, r io.Reader) (*seating.Plan, error) {
	text, err := input.Text(name, r)
	if err != nil {
		return nil, err
	}
	plan, err := pretixPlan(text)
	if err != nil {
		return nil, input.Refuse(name, "%v.", err)
	}
	return plan, nil
}

func pretixPlan(text []byte) (*seating.Plan, error) {
	// Decoding allocates for every value, and a seat has about ten.
	const valuesPerSeat = 25
	if bytes.Count(text, []byte(",")) > valuesPerSeat*seating.MaxSeats {
		return nil, errTooManySeats
	}
	var file struct {
		Zones []pretixZone `json:"zones"`
	}
	if err := json.Unmarshal(text, &file); err != nil {
		return nil, explainJSON(text, err)
	}
	var zones [][]seating.Seat
	named, total := map[string]bool{}, 0
	for i, zone := range file.Zones {
		for _, row := range zone.Rows {
			total += len(row.Seats)
		}
		if total > seating.MaxSeats {
			return nil, errTooManySeats
		}
		name, err := domain.CheckText("zone's name", norm.NFC.String(zone.Name))
		if err != nil {
			return nil, err
		}
		for name == "" || named[name] {
			name = strings.TrimSpace(cmp.Or(name, "Zone") + " " + strconv.Itoa(i+1))
		}
		seats, err := zone.seats(name)
		if err != nil {
			return nil, fmt.Errorf("in zone %s, %w", input.Quote(name), err)
		}
		if len(seats) > 0 {
			zones, named[name] = append(zones, seats), true
		}
	}
	if len(zones) == 0 {
		return nil, errors.New("it has no seats; a pretix plan lists them under zones, rows and seats")
	}
	nameApart(zones)
	return seating.NewPlan(slices.Concat(zones...), false)
}

func explainJSON(text []byte, err error) error {
	line := func(offset int64) int { return 1 + bytes.Count(text[:min(int(offset), len(text))], []byte("\n")) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d is not valid JSON (%w); export the plan from pretix again", line(syntax.Offset), err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("it is not a pretix plan: %s cannot be a JSON %.20s", cmp.Or(wrong.Field, "the whole file"), wrong.Value)
	}
	return err
}

func (z pretixZone) seats(zone string) ([]seating.Seat, error) {
	var rows []canvasRow
	seen := map[seating.Name]bool{}
	for _, row := range z.Rows {
		var placed canvasRow
		for _, each := range row.Seats {
			seat, err := each.seat(zone, row.Number)
			if err != nil {
				return nil, err
			}
			if seen[seat.Name] {
				return nil, fmt.Errorf("row %s has two seats numbered %s", seat.Row, seat.Number)
			}
			seen[seat.Name] = true
			at := point{row.Position.X + each.Position.X, row.Position.Y + each.Position.Y}
			if math.Abs(at.X)+math.Abs(at.Y) > canvasSize {
				return nil, fmt.Errorf("seat %s is far off the canvas", seat.Name)
			}
			placed = append(placed, canvasSeat{seat, at})
		}
		if len(placed) > 0 {
			rows = append(rows, placed)
		}
	}
	seats := layOut(rows)
	return seats, compact(seats)
}

func (s pretixSeat) seat(zone string, rowNumber label) (seating.Seat, error) {
	row, rowErr := typeable(string(rowNumber))
	number, numberErr := typeable(string(s.Number))
	class, classErr := domain.CheckText("category", strings.ToLower(norm.NFC.String(s.Category)))
	if err := cmp.Or(rowErr, numberErr, classErr); err != nil {
		return seating.Seat{}, err
	}
	if number == "" {
		return seating.Seat{}, fmt.Errorf("a seat in row %s has no seat_number", input.Quote(row))
	}
	// A seat's number often repeats its row: 12-7 in row 12, or F7 in row F.
	if own := strings.TrimLeft(strings.TrimPrefix(number, row), "-"); own != "" && (number == join(row, own) || number == row+"-"+own) {
		number = own
	}
	seat := seating.Seat{Name: seating.Name(join(row, number)), Zone: zone, Row: row, Number: number, Class: cmp.Or(seating.Class(class), seating.Regular)}
	seat.Kind = kindOf(seat.Class)
	return seat, nil
}

// nameApart leaves the largest zone's names alone. A zone that repeats a name
// has the start of its own name put before all its seats: B17-4 in the balcony.
func nameApart(zones [][]seating.Seat) {
	taken := map[seating.Name]bool{}
	bySize := slices.SortedStableFunc(slices.Values(zones), func(a, b []seating.Seat) int { return len(b) - len(a) })
	for rank, seats := range bySize {
		title, _ := typeable(fmt.Sprintf("%.3s", seats[0].Zone))
		letters := []rune(title)
		prefixed := func(prefix string, seat seating.Seat) seating.Name {
			if prefix == "" {
				return seat.Name
			}
			return seating.Name(join(prefix, string(seat.Name)))
		}
		prefix := ""
		for try := 1; slices.ContainsFunc(seats, func(seat seating.Seat) bool { return taken[prefixed(prefix, seat)] }); try++ {
			if try <= len(letters) {
				prefix = string(letters[:try])
			} else {
				prefix = title + strconv.Itoa(rank+try-len(letters))
			}
		}
		for i := range seats {
			seats[i].Name = prefixed(prefix, seats[i])
			taken[seats[i].Name] = true
		}
	}
}
