// Package programme is what a manager does to the shows and the venue. Each
// change runs alone, since it may touch any number of shows.
package programme

import (
	"slices"
	"time"

	"boxoffice/domain"
	"boxoffice/domain/internal/step"
	"boxoffice/domain/seating"
	"boxoffice/domain/selling"
)

// Programme lists the shows and lets a manager change them.
type Programme struct {
	steps   *step.Runner
	refunds selling.Refunds
}

// New makes the two parts of an office that manage its shows and its venue.
func New(steps *step.Runner, refunds selling.Refunds) (Programme, Setup) {
	return Programme{steps, refunds}, Setup{steps}
}

// Between gives the shows, cancelled ones too, that start in [from, to), by
// start and then screen. A zero time is no bound.
func (p Programme) Between(from, to time.Time) ([]domain.Show, error) {
	return step.Read(p.steps, func(_ *domain.Venue, records domain.Records) ([]domain.Show, error) {
		return slices.SortedFunc(records.Shows(from, to), domain.ByStart), nil
	})
}

// Day lists a business day's shows, cancelled ones too.
func (p Programme) Day(day domain.Day) ([]domain.Listing, error) {
	shows, err := step.Read(p.steps, func(venue *domain.Venue, records domain.Records) ([]domain.Show, error) {
		return slices.SortedFunc(records.Shows(venue.DayStart(day), venue.DayStart(day+1)), domain.ByStart), nil
	})
	if err != nil {
		return nil, err
	}
	return p.List(shows)
}

// List counts the shows' seats. Like a SeatMap, the counts are hints.
func (p Programme) List(shows []domain.Show) ([]domain.Listing, error) {
	listings := make([]domain.Listing, len(shows))
	for i, show := range shows {
		listing, err := selling.Run(p.steps, step.Hint, func(st *step.Step) (domain.Listing, error) {
			seats, err := st.LockStem(show.Stem)
			if err != nil {
				return domain.Listing{}, err
			}
			full := counts(seats, st.Now)
			return domain.Listing{Show: show, Counts: full, Holders: domain.HoldersToMention(seats.Open(), full, st.Now)}, nil
		})
		if err != nil {
			return nil, err
		}
		listings[i] = listing
	}
	return listings, nil
}

// Show finds one show.
func (p Programme) Show(id domain.ShowID) (domain.Show, error) {
	return step.Read(p.steps, func(_ *domain.Venue, records domain.Records) (domain.Show, error) {
		show, found := records.Show(id)
		if !found {
			return show, domain.NoSuchShow(id)
		}
		return show, nil
	})
}

// SeatMap is a show's seats now. It never waits for the disk.
func (p Programme) SeatMap(id domain.ShowID) (domain.SeatMap, error) {
	return selling.Run(p.steps, step.Hint, func(st *step.Step) (domain.SeatMap, error) {
		seats, err := st.LockShow(id)
		if err != nil {
			return domain.SeatMap{}, err
		}
		return seatMap(seats, st.Now), nil
	})
}

// Remove takes a show with no seats sold or held off the programme. If it
// ever had a sale, it stays as cancelled for the sake of the records.
func (p Programme) Remove(req domain.Request, id domain.ShowID) (domain.Show, error) {
	return selling.Run(p.steps, step.Manage(req, "show-remove", id.Key()), func(st *step.Step) (domain.Show, error) {
		seats, err := st.LockShow(id)
		if err != nil {
			return domain.Show{}, err
		}
		show := seats.Show
		if inUse(st, seats) {
			return show, domain.Refuse(domain.ErrSeatsInUse, "%s has seats sold or held. Cancel the show instead, which refunds them.", st.Venue.Title(show))
		}
		closeWaitlist(st, seats)
		if seats.SalesEver() == 0 {
			st.Change.RemovedShows, st.Change.Parties = []domain.Show{show}, nil
		} else {
			show.Cancelled = true
			err = putShow(st, seats, show)
		}
		st.Note(domain.Entry{Event: domain.EventProgramme, Stem: show.Stem, Detail: st.Venue.Title(show) + " removed"})
		return show, err
	})
}

// StopSales refuses new holds for a show, or takes them again.
func (p Programme) StopSales(req domain.Request, id domain.ShowID, stopped bool) (domain.Show, error) {
	return selling.Run(p.steps, step.Manage(req, "show-stop", id.Key(), stopped), func(st *step.Step) (domain.Show, error) {
		seats, err := st.LockShow(id)
		if err != nil {
			return domain.Show{}, err
		}
		show, detail := seats.Show, "Sales reopened for "
		if show.Cancelled {
			return show, st.Venue.SalesClosed(show)
		}
		show.Stopped = stopped
		if stopped {
			detail = "Sales stopped for "
		}
		st.Note(domain.Entry{Event: domain.EventProgramme, Stem: show.Stem, Detail: detail + st.Venue.Title(show)})
		return show, putShow(st, seats, show)
	})
}

// everUsed reports whether a show has any sale or party. A change over many
// shows loads only those that do.
func everUsed(records domain.Records, show domain.Show) bool {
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
func comingShows(st *step.Step, screen domain.ScreenName) (coming, used []domain.Show, err error) {
	err = st.Read(func(records domain.Records) error {
		for show := range records.Shows(st.Now.Add(-domain.MaxRuntime), time.Time{}) {
			if show.Cancelled || !show.Screen.Is(screen) || !show.End.After(st.Now) {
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
func inUse(st *step.Step, seats *step.Seats) bool {
	selling.Sweep(st, seats)
	counts := seats.Counts(st.Now)
	return counts.Sold+counts.Held > 0
}

// putShow changes a locked show's record, and seats its sales in its hall as moves says.
func putShow(st *step.Step, seats *step.Seats, show domain.Show, moves ...Reseated) error {
	to := make(map[domain.Code][]seating.Name, len(moves))
	for _, move := range moves {
		to[move.Sale] = move.To
		if !slices.Equal(move.From, move.To) {
			st.Note(domain.Entry{Event: domain.EventReseated, Stem: seats.Stem, Sale: move.Sale, Seats: move.To, Detail: "from " + seating.Summary(move.From)})
		}
	}
	st.Change.Shows = append(st.Change.Shows, show)
	return seats.SetShow(st, show, to)
}

func closeWaitlist(st *step.Step, seats *step.Seats) {
	for _, party := range selling.Line(seats) {
		party.Status = domain.Gone
		seats.PutParty(st, party)
	}
}

func counts(seats *step.Seats, now time.Time) domain.Counts {
	counts := seats.Counts(now)
	for _, party := range seats.Parties() {
		if party.Status == domain.Waiting {
			counts.Waiting++
		}
	}
	return counts
}

func seatMap(seats *step.Seats, now time.Time) domain.SeatMap {
	views := make([]domain.SeatView, len(seats.Plan().Seats))
	for i := range views {
		views[i] = seats.View(i, now)
	}
	holds := slices.DeleteFunc(seats.Open(), func(sale *domain.Sale) bool { return !sale.Live(now) })
	return domain.SeatMap{Show: seats.Show, Plan: seats.Plan(), Now: now, Seats: views, Holds: holds, Counts: counts(seats, now)}
}

// EmptyHall is a screen's seat map with no show on: each seat is free or blocked.
func EmptyHall(venue *domain.Venue, name domain.ScreenName) (domain.SeatMap, error) {
	screen, err := venue.LiveScreen(name)
	if err != nil {
		return domain.SeatMap{}, err
	}
	hall := &step.Seats{Show: domain.Show{Screen: screen.Name}}
	hall.Load(screen.Plan, screen.BlockedSeats(hall.Show))
	return seatMap(hall, time.Time{}), nil
}
