package domain

import (
	"cmp"
	"slices"
	"time"
)

// Programme lists the shows and lets a manager change them.
type Programme struct{ core *core }

// Between gives the shows, cancelled ones too, that start in [from, to), by
// start and then screen. A zero time is no bound.
func (p Programme) Between(from, to time.Time) ([]Show, error) {
	return read(p.core, func(_ *Venue, records Records) ([]Show, error) {
		return slices.SortedFunc(records.Shows(from, to), byStart), nil
	})
}

func byStart(a, b Show) int {
	return cmp.Or(a.Start.Compare(b.Start), cmp.Compare(a.Screen, b.Screen), cmp.Compare(a.ID, b.ID))
}

// Day lists a business day's shows, cancelled ones too.
func (p Programme) Day(day Day) ([]Listing, error) {
	shows, err := read(p.core, func(venue *Venue, records Records) ([]Show, error) {
		return slices.SortedFunc(records.Shows(venue.DayStart(day), venue.DayStart(day+1)), byStart), nil
	})
	if err != nil {
		return nil, err
	}
	return p.List(shows)
}

// List counts the shows' seats. Like a SeatMap, the counts are hints.
func (p Programme) List(shows []Show) ([]Listing, error) {
	listings := make([]Listing, len(shows))
	for i, show := range shows {
		counts, err := run(p.core, glance, func(st *step) (Counts, error) {
			seats, err := st.lockStem(show.Stem)
			if err != nil {
				return Counts{}, err
			}
			return seats.counts(st.now), nil
		})
		if err != nil {
			return nil, err
		}
		listings[i] = Listing{show, counts}
	}
	return listings, nil
}

// Show finds one show.
func (p Programme) Show(id ShowID) (Show, error) {
	return read(p.core, func(_ *Venue, records Records) (Show, error) {
		show, found := records.Show(id)
		if !found {
			return show, noSuchShow(id)
		}
		return show, nil
	})
}

// SeatMap is a show's seats now. It never waits for the disk.
func (p Programme) SeatMap(id ShowID) (SeatMap, error) {
	return run(p.core, glance, func(st *step) (SeatMap, error) {
		seats, err := st.lockShow(id)
		if err != nil {
			return SeatMap{}, err
		}
		return seats.seatMap(st.now), nil
	})
}

// managerChange describes a change to the venue, the programme or the roster.
func managerChange(req Request, name string, args ...any) operation {
	return operation{Request: req, right: MayManage, alone: true, name: name, args: args}
}

// Remove takes a show with no seats sold or held off the programme. If it
// ever had a sale, it stays as cancelled for the sake of the records.
func (p Programme) Remove(req Request, id ShowID) (Show, error) {
	return run(p.core, managerChange(req, "show-remove", id.Key()), func(st *step) (Show, error) {
		seats, err := st.lockShow(id)
		if err != nil {
			return Show{}, err
		}
		show := seats.show
		if seats.inUse(st) {
			return show, Refuse(ErrSeatsInUse, "%s has seats sold or held. Cancel the show instead, which refunds them.", st.venue.Title(show))
		}
		seats.closeWaitlist(st)
		if len(seats.sales)+seats.abandoned == 0 {
			st.change.RemovedShows, st.change.Parties = []Show{show}, nil
		} else {
			show.Cancelled = true
			seats.putShow(st, show)
		}
		st.note(Entry{Event: EventProgramme, Stem: show.Stem, Detail: st.venue.Title(show) + " removed"})
		return show, nil
	})
}

// StopSales refuses new holds for a show, or takes them again.
func (p Programme) StopSales(req Request, id ShowID, stopped bool) (Show, error) {
	return run(p.core, managerChange(req, "show-stop", id.Key(), stopped), func(st *step) (Show, error) {
		seats, err := st.lockShow(id)
		if err != nil {
			return Show{}, err
		}
		show, detail := seats.show, "Sales reopened for "
		if show.Cancelled {
			return show, st.salesClosed(show)
		}
		show.Stopped = stopped
		if stopped {
			detail = "Sales stopped for "
		}
		seats.putShow(st, show)
		st.note(Entry{Event: EventProgramme, Stem: show.Stem, Detail: detail + st.venue.Title(show)})
		return show, nil
	})
}

// Title names a show in a sentence: "Paper Moons (Sat 2 May 19:00, Screen 1)".
func (v *Venue) Title(show Show) string {
	return show.Title + " (" + v.When(show.Start) + ", " + string(show.Screen) + ")"
}

// everUsed reports whether a show has any sale or party. A change over many
// shows loads only those that do.
func everUsed(records Records, show Show) bool {
	for range records.Sales(string(show.Stem)) {
		return true
	}
	for range records.Parties(show.Stem) {
		return true
	}
	return false
}

// comingShows lists a screen's live shows that have not ended, and among them
// those that have been used.
func (st *step) comingShows(screen ScreenName) (coming, used []Show, err error) {
	err = st.core.store.Read(func(records Records) error {
		for show := range records.Shows(st.now.Add(-maxRuntime), time.Time{}) {
			if show.Cancelled || !show.Screen.Is(screen) || !show.End.After(st.now) {
				continue
			}
			coming = append(coming, show)
			if everUsed(records, show) {
				used = append(used, show)
			}
		}
		return nil
	})
	return coming, used, err
}

// inUse reports whether any seat is sold, pinned or held. It ends the holds
// that have run out, so that none can come back to a show that has changed.
func (s *ShowSeats) inUse(st *step) bool {
	s.sweep(st)
	return s.sold > 0 || slices.ContainsFunc(s.occupant, func(sale *Sale) bool { return sale != nil })
}

// putShow changes the show itself, and seats its sales afresh in its hall.
// Only a step that is alone may call it.
func (s *ShowSeats) putShow(st *step, show Show) {
	s.refurnish(st, show, st.venue)
	st.change.Shows = append(st.change.Shows, show)
}

func (s *ShowSeats) refurnish(st *step, show Show, venue *Venue) {
	oldShow, plan, occupant, blocked := s.show, s.plan, s.occupant, s.blocked
	st.undo = append(st.undo, func() { s.show, s.plan, s.occupant, s.blocked = oldShow, plan, occupant, blocked })
	s.show, s.vacated = show, true
	s.furnish(venue)
	for _, sale := range s.sales {
		s.seat(sale, sale, 0)
	}
}

func (s *ShowSeats) closeWaitlist(st *step) {
	for _, party := range s.line() {
		party.Status = Gone
		s.putParty(st, party)
	}
}
