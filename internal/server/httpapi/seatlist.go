package httpapi

import (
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

// write gives the same line as wire.Write would of wire.Seats.
func (l *seatList) write(w io.Writer) error {
	return wire.WriteList(w, func(yield func(wire.Seat) bool) {
		for i, seat := range l.plan.Seats {
			if !yield(wire.SeatOf(seat, l.state(i))) {
				return
			}
		}
	})
}
