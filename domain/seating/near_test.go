package seating

import (
	"fmt"
	"slices"
	"testing"
)

func TestBestSeatsCanBeSoughtNearASeat(t *testing.T) {
	var seats []Seat
	for i := range 42 {
		row, number := RowName(i/7), fmt.Sprint(i%7+1)
		seat := Seat{Name: Name(row + number), Row: row, Number: number, Line: i / 7, Column: i % 7}
		if row == "F" {
			seat.Zone, seat.Line = "Balcony", 0
		}
		seats = append(seats, seat)
	}
	plan, err := NewPlan(seats, false)
	if err != nil {
		t.Fatal(err)
	}
	for near, want := range map[Name]string{"a1": "A1-3", "A2": "A1-3", "F4": "F3-5", "F7": "F5-7"} {
		offer, _ := plan.Best(3, slices.Repeat([]bool{true}, len(seats)), Wish{Near: near})
		if got := Summary(plan.Names(offer.Seats)); got != want {
			t.Errorf("near %s: %s, not %s", near, got, want)
		}
	}
}
