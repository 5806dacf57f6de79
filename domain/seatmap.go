package domain

import (
	"time"

	"boxoffice/domain/seating"
)

// SeatState is what a seat is doing at one instant.
type SeatState string

// Scripts rely on these spellings.
const (
	SeatFree     SeatState = "free"
	SeatHeld     SeatState = "held"
	SeatPaying   SeatState = "paying"
	SeatSold     SeatState = "sold"
	SeatReserved SeatState = "reserved"
	SeatBlocked  SeatState = "blocked"
)

// SeatView is one seat on a SeatMap.
type SeatView struct {
	State SeatState
	Sale  *Sale // nil when free or blocked
}

// Counts is how full a show is.
type Counts struct {
	Capacity int
	Free     int
	Held     int // with those paying and reserved
	Sold     int
	Blocked  int
	Waiting  int // parties with no offer yet
}

// Listing is a line of the programme.
type Listing struct {
	Show
	Counts
	Holders Holders
}

// SeatMap is a show's seats at one instant. It is a hint, and may be a moment
// ahead of the disk or behind another till: only a hold makes a seat yours.
type SeatMap struct {
	Show   Show
	Plan   *seating.Plan
	Now    time.Time
	Seats  []SeatView // by seat index
	Holds  []*Sale    // the live ones, oldest first
	Counts Counts
}

// Holders are those worth mentioning to a clerk.
func (m SeatMap) Holders() Holders { return HoldersToMention(m.Holds, m.Counts, m.Now) }
