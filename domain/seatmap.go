package domain

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"boxoffice/domain/seating"
)

// SeatState is what a seat is doing at one instant.
type SeatState string

// Scripts rely on these spellings.
const (
	Free     SeatState = "free"
	Held     SeatState = "held"
	Paying   SeatState = "paying"
	Taken    SeatState = "sold"
	Reserved SeatState = "reserved"
	Blocked  SeatState = "blocked"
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

func (s *ShowSeats) view(i int, now time.Time) SeatView {
	switch sale := s.occupant[i]; {
	case sale == nil || sale.RunOut(now):
		if s.blocked[i] {
			return SeatView{State: Blocked}
		}
		return SeatView{State: Free}
	case sale.Booking != nil:
		return SeatView{Taken, sale}
	case sale.Pinned():
		return SeatView{Paying, sale}
	case sale.Kind == Reservation:
		return SeatView{Reserved, sale}
	default:
		return SeatView{Held, sale}
	}
}

func (s *ShowSeats) counts(now time.Time) Counts {
	counts := Counts{Capacity: len(s.occupant), Sold: s.sold}
	for i := range s.occupant {
		switch s.view(i, now).State {
		case Free:
			counts.Free++
		case Blocked:
			counts.Blocked++
		case Held, Paying, Reserved:
			counts.Held++
		case Taken:
		}
	}
	for _, party := range s.parties {
		if party.Status == Waiting {
			counts.Waiting++
		}
	}
	return counts
}

func (s *ShowSeats) seatMap(now time.Time) SeatMap {
	seats := make([]SeatView, len(s.occupant))
	for i := range seats {
		seats[i] = s.view(i, now)
	}
	holds := slices.DeleteFunc(oldestFirst(s.open), func(sale *Sale) bool { return !sale.Live(now) })
	return SeatMap{Show: s.show, Plan: s.plan, Now: now, Seats: seats, Holds: holds, Counts: s.counts(now)}
}

func oldestFirst(sales map[Code]*Sale) []*Sale { return slices.SortedFunc(maps.Values(sales), byAge) }

func byAge(a, b *Sale) int { return cmp.Or(a.Created.Compare(b.Created), cmp.Compare(a.ID, b.ID)) }

// EmptyHall is a screen's seat map with no show on: each seat is free or blocked.
func (v *Venue) EmptyHall(name ScreenName) (SeatMap, error) {
	screen, err := v.liveScreen(name)
	if err != nil {
		return SeatMap{}, err
	}
	hall := ShowSeats{show: Show{Screen: screen.Name}, plan: screen.Plan, occupant: make([]*Sale, len(screen.Plan.Seats))}
	hall.blocked = screen.blockedSeats(hall.show)
	return hall.seatMap(time.Time{}), nil
}
