package domain

import (
	"slices"
	"time"
)

// DoorsOpen is how long before its start a show begins letting in.
const DoorsOpen = time.Hour

// LettingIn reports whether the show's doors are open. They close when it ends.
func (s Show) LettingIn(now time.Time) bool {
	return !s.Cancelled && !now.Before(s.Start.Add(-DoorsOpen)) && now.Before(s.End)
}

// House is a show and who has come to it.
type House struct {
	Show
	Attendance
}

// Houses counts the live shows of the present business day, and any other that is letting in.
func (d Door) Houses() ([]House, error) {
	now := d.core.clock.Now()
	shows, err := read(d.core, func(venue *Venue, records Records) ([]Show, error) {
		near := slices.SortedFunc(records.Shows(now.Add(-maxRuntime), venue.DayStart(venue.DayOf(now)+1).Add(DoorsOpen)), byStart)
		return slices.DeleteFunc(near, func(show Show) bool {
			return show.Cancelled || venue.DayOf(show.Start) != venue.DayOf(now) && !show.LettingIn(now)
		}), nil
	})
	if err != nil {
		return nil, err
	}
	houses := make([]House, len(shows))
	for i, show := range shows {
		counts, err := d.Attendance(show.ID)
		if err != nil {
			return nil, err
		}
		houses[i] = House{show, counts}
	}
	return houses, nil
}
