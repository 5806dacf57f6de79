package domain

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"boxoffice/domain/seating"
)

// A venue file may redraw a hall or correct the zone under sold tickets. This
// file keeps each sale the same seat, time and hall.

// Drawing numbers the plans that a screen has had, from 0.
type Drawing int

// PastPlan is a plan that some show played under.
type PastPlan struct {
	Drawing Drawing
	Plan    *seating.Plan
}

// HallOf is a show's screen with the show's own plan. The plan is empty if
// there is no such screen, as for a sale with no seats.
func (v *Venue) HallOf(show Show) Screen {
	screen, found := v.Screen(show.Screen)
	if !found {
		return Screen{Plan: &seating.Plan{}}
	}
	if past, played := find(screen.Past, func(p PastPlan) bool { return p.Drawing == show.Drawing }); played {
		screen.Plan, screen.Drawing, screen.Blocked = past.Plan, past.Drawing, nil
	}
	return screen
}

// redrawn is a screen whose plan a setup changes.
type redrawn struct {
	old    Screen
	next   *Screen
	places []int // for each old seat, its index in the new plan, or -1
}

// carryScreensOver keeps what the venue file does not know: seats' names, the
// seats that a manager has blocked, and the screens of past shows.
func (st *step) carryScreensOver(next *Venue) (halls []redrawn, err error) {
	next.Screens = slices.Grow(slices.Clone(next.Screens), len(st.venue.Screens))
	for _, old := range st.venue.Screens {
		i := slices.IndexFunc(next.Screens, func(s Screen) bool { return s.Name.Is(old.Name) })
		if i < 0 {
			if coming, _, err := st.comingShows(old.Name); err != nil {
				return nil, err
			} else if len(coming) > 0 {
				return nil, Refuse(ErrSeatsInUse, "The venue file has no screen %q, but %s is still to play there. Move or remove its shows first.", old.Name, st.venue.Title(coming[0]))
			}
			old.Retired = true
			next.Screens = append(next.Screens, old)
			continue
		}
		screen, earlier := &next.Screens[i], []*seating.Plan{old.Plan}
		for _, past := range slices.Backward(old.Past) {
			earlier = append(earlier, past.Plan)
		}
		if screen.Plan, err = screen.Plan.Succeeding(earlier...); err != nil {
			return nil, Refuse(ErrInvalidInput, "In %s, %v.", screen.Name, err)
		}
		screen.Blocked, screen.Drawing, screen.Past = old.Blocked, old.Drawing, old.Past
		if old.Plan.Unreserved != screen.Plan.Unreserved || !slices.Equal(old.Plan.Seats, screen.Plan.Seats) {
			hall := redrawn{old, screen, old.Plan.PlacesIn(screen.Plan)}
			screen.Blocked, screen.Drawing = hall.remaining(old.Blocked), old.Drawing+1
			halls = append(halls, hall)
		}
	}
	return halls, nil
}

// remaining drops the names of places that are gone, which a new place may take.
func (h redrawn) remaining(names []seating.Name) []seating.Name {
	return slices.DeleteFunc(slices.Clone(names), func(name seating.Name) bool {
		i, existed := h.old.Plan.Index(name)
		return !existed || h.places[i] < 0
	})
}

// keepOldPlan is for a show that has played under it.
func (h redrawn) keepOldPlan() {
	if len(h.next.Past) == len(h.old.Past) {
		h.next.Past = append(slices.Clip(h.old.Past), PastPlan{h.old.Drawing, h.old.Plan})
	}
}

// carryShowsOver keeps every show at its time on the wall clock, moves those
// still to play to their hall's new plan, and says what it kept.
func (st *step) carryShowsOver(next *Venue, halls []redrawn) (kept []string, err error) {
	*next = *next.Timed()
	if len(halls) == 0 && next.TimedBy == st.venue.TimedBy {
		return nil, nil
	}
	var used []Show
	retimed := 0
	err = st.core.store.Read(func(records Records) error {
		for old := range records.Shows(time.Time{}, time.Time{}) {
			show := next.OnWallClock(old)
			if !show.Start.Equal(old.Start) {
				retimed++
			}
			coming := !show.Cancelled && show.End.After(st.now)
			if hall, found := find(halls, func(h redrawn) bool { return h.old.Name.Is(show.Screen) && h.old.Drawing == show.Drawing }); found && coming {
				show.Drawing, show.Blocked = hall.next.Drawing, hall.remaining(show.Blocked)
			} else if found {
				hall.keepOldPlan()
			}
			switch {
			case show.Drawing == old.Drawing && show.Start.Equal(old.Start) && show.Wall.Equal(old.Wall):
			case coming && everUsed(records, show):
				used = append(used, show)
			default:
				st.change.Shows = append(st.change.Shows, show)
			}
		}
		return nil
	})
	var trouble problems
	for _, show := range used {
		if err == nil {
			err = st.carrySalesOver(show, next, &trouble)
		}
	}
	if retimed > 0 {
		kept = []string{fmt.Sprintf("%s kept at the same time on the wall clock", Count(retimed, "show"))}
	}
	if err == nil {
		err = trouble.refusal(ErrSeatsInUse)
	}
	return kept, err
}

func (st *step) carrySalesOver(show Show, next *Venue, trouble *problems) error {
	seats, err := st.lockStem(show.Stem)
	if err != nil {
		return err
	}
	seats.sweep(st)
	old, plan := seats.show, next.HallOf(show).Plan
	if show.Drawing != old.Drawing {
		moves, problem := seats.placesIn(plan)
		if problem != "" {
			trouble.add(0, "%s, sold or held for %s. Keep those seats, or exchange the tickets first.", problem, st.venue.Title(old))
			return nil
		}
		seats.reseat(st, moves, plan, true)
	}
	seats.refurnish(st, show, next)
	st.change.Shows = append(st.change.Shows, show)
	seats.renewReservations(st, old)
	return nil
}

// placesIn finds every sale's seats in a new drawing of the hall. It lists the
// sales whose tickets must be written differently, or says why there is no way.
func (s *ShowSeats) placesIn(plan *seating.Plan) (moves []Reseated, problem string) {
	places := s.plan.PlacesIn(plan)
	if s.plan.Unreserved && plan.Unreserved && !s.renumber(places, len(plan.Seats)) {
		return nil, fmt.Sprintf("A capacity of %d is less than the %d places", len(plan.Seats), len(slices.DeleteFunc(slices.Clone(s.occupant), func(o *Sale) bool { return o == nil })))
	}
	owner := make([]*Sale, len(plan.Seats))
	for i, sale := range s.occupant {
		if sale != nil && places[i] >= 0 {
			owner[places[i]] = sale
		}
	}
	var missing, altered []string
	changed := map[Code]*Sale{}
	for i, sale := range s.occupant {
		switch was, j := s.plan.Seats[i], places[i]; {
		case sale == nil:
		case j < 0:
			missing = append(missing, was.Describe())
		case was.Kind == seating.WheelchairPlace && plan.Seats[j].Kind != was.Kind, halvesSofa(plan, j, owner):
			altered = append(altered, was.Describe())
		case was.Name != plan.Seats[j].Name || was.Place() != plan.Seats[j].Place():
			changed[sale.ID] = sale
		}
	}
	itself := func(name string) string { return name }
	switch {
	case len(missing) > 0:
		return nil, "The new plan lacks " + list(missing, itself)
	case len(altered) > 0:
		return nil, "The new plan makes another kind of seat of " + list(altered, itself)
	}
	for _, sale := range slices.SortedFunc(maps.Values(changed), byAge) {
		move := Reseated{Sale: sale.ID, From: sale.Seats()}
		for _, name := range move.From {
			i, _ := s.plan.Index(name)
			move.To = append(move.To, plan.Seats[places[i]].Name)
		}
		moves = append(moves, move)
	}
	return moves, ""
}

func halvesSofa(plan *seating.Plan, i int, owner []*Sale) bool {
	partner, sofa := plan.Partner(i)
	return sofa && owner[partner] != owner[i]
}

// renumber gives the places past a new capacity free numbers within it: in an
// unreserved hall a number is only a count.
func (s *ShowSeats) renumber(places []int, capacity int) (fit bool) {
	free := 0
	for i := capacity; i < len(places); i++ {
		if s.occupant[i] == nil {
			continue
		}
		for free < capacity && s.occupant[free] != nil {
			free++
		}
		if free == capacity {
			return false
		}
		places[i], free = free, free+1
	}
	return true
}
