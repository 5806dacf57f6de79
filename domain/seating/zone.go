package seating

import (
	"cmp"
	"slices"
)

// spot is a point on a zone's grid, in half places so that it can lie between two seats.
type spot struct{ x, y int }

// distance is squared. A row counts for two seats: people would sooner move along than back.
func (s spot) distance(to spot) int {
	across, back := s.x-to.x, 2*(s.y-to.y)
	return across*across + back*back
}

// zone is the seats from first up to end, and the point to sit nearest to.
type zone struct {
	first, end int
	best       spot
}

// survey finds the zones, largest first. The best spot is central and two thirds of the way back.
func survey(seats []Seat) []zone {
	var zones []zone
	for first := 0; first < len(seats); {
		end, left, right := first, seats[first].Column, seats[first].Column
		for ; end < len(seats) && seats[end].Zone == seats[first].Zone; end++ {
			left, right = min(left, seats[end].Column), max(right, seats[end].Column)
		}
		front, back := seats[first].Line, seats[end-1].Line
		zones = append(zones, zone{first, end, spot{left + right, 2*front + 4*(back-front)/3}})
		first = end
	}
	slices.SortStableFunc(zones, func(a, b zone) int { return cmp.Compare(b.end-b.first, a.end-a.first) })
	return zones
}
