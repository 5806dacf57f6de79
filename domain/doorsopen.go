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

// AdmitNow is Admit at a door that serves whichever shows are letting in.
func (d Door) AdmitNow(req Request, code TicketCode) (Checked, error) {
	op := operation{Request: req, right: MayAdmit, name: "admit-now", args: code}
	return d.mark(op, code, Admitted, "", func(st *step, show Show) error {
		if st.now.Before(show.End) && !show.LettingIn(st.now) {
			return Refuse(ErrWrongShow, "This ticket is for a later show: %s on %s, %s.", show.Title, st.venue.When(show.Start), show.Screen)
		}
		return st.checkNotEnded(show)
	})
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
