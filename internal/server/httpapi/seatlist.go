package httpapi

import (
	"bytes"
	"io"
	"slices"

	"boxoffice/domain"
	"boxoffice/domain/seating"
	"boxoffice/internal/wire"
)

// seatList is a seat map at one byte a seat. Its JSON is nearly a hundred times
// that, so it is made a piece at a time, as the client takes it.
type seatList struct {
	plan   *seating.Plan
	states []domain.SeatState // those that occur
	seats  []uint8            // an index into states for each seat of the plan
}

func listSeats(seatMap domain.SeatMap) *seatList {
	list := &seatList{plan: seatMap.Plan, seats: make([]uint8, len(seatMap.Seats))}
	for i, seat := range seatMap.Seats {
		state := slices.Index(list.states, seat.State)
		if state < 0 {
			state, list.states = len(list.states), append(list.states, seat.State)
		}
		list.seats[i] = uint8(state)
	}
	return list
}

func (l *seatList) state(seat int) domain.SeatState { return l.states[l.seats[seat]] }

// WriteTo writes the same line as wire.Write would of wire.Seats.
func (l *seatList) WriteTo(w io.Writer) (written int64, err error) {
	const seatsAtOnce = 100
	var piece bytes.Buffer
	seats := make([]wire.Seat, 0, seatsAtOnce)
	for next, last := 0, false; !last && err == nil; {
		first := next == 0
		for seats = seats[:0]; next < len(l.seats) && len(seats) < seatsAtOnce; next++ {
			seats = append(seats, wire.SeatOf(l.plan.Seats[next], l.state(next)))
		}
		last = next == len(l.seats)
		_ = wire.Write(&piece, seats) // plain values into memory cannot fail
		// Each piece is a list of its own, so the brackets between two become a comma.
		if !first {
			piece.Bytes()[0] = ','
		}
		if !last {
			piece.Truncate(piece.Len() - len("]\n"))
		}
		var n int64
		n, err = piece.WriteTo(w)
		written += n
	}
	return written, err
}
