package domain

import (
	"slices"

	"boxoffice/domain/seating"
)

// Block takes seats out of use, or with Free puts them back: for one Show, or
// in a Screen until further notice.
type Block struct {
	Show   ShowID
	Screen ScreenName
	Seats  []seating.Name
	Free   bool
	Reason string
}

// Affected is a sale that has a seat which is now blocked. A booking keeps it
// until someone exchanges or cancels it; a hold has been withdrawn.
type Affected struct {
	Found
	Blocked []seating.Name
}

// Block blocks or frees seats, and lists the sales of coming shows that a
// block affects. It is refused while one of the seats is pinned.
func (p Programme) Block(req Request, block Block) ([]Affected, error) {
	return run(p.core, managerChange(req, "block", block), func(st *step) (affected []Affected, err error) {
		shows, names, err := st.applyBlock(block)
		if err != nil {
			return nil, err
		}
		for _, show := range shows {
			seats, err := st.lockStem(show.Stem)
			if err != nil {
				return nil, err
			}
			seats.refurnish(st, show, st.newVenue())
			if block.Free {
				continue
			}
			more, err := seats.clearFor(st, names)
			if err != nil {
				return nil, err
			}
			affected = append(affected, more...)
		}
		return affected, nil
	})
}

// newVenue is the venue as it will be once the step commits.
func (st *step) newVenue() *Venue {
	if st.change.Venue != nil {
		return st.change.Venue
	}
	return st.venue
}

// applyBlock edits the show or the screen, and returns the shows concerned and
// the seats by their proper names.
func (st *step) applyBlock(block Block) (shows []Show, names []seating.Name, err error) {
	var show Show
	if block.Show != "" {
		seats, err := st.lockShow(block.Show)
		if err != nil {
			return nil, nil, err
		}
		show, block.Screen = seats.show, seats.show.Screen
		if show.Played(st.now) {
			return nil, nil, Refuse(ErrShowEnded, "%s has played, so its seats stay as they were.", st.venue.Title(show))
		}
	}
	screen, err := st.venue.liveScreen(block.Screen)
	if err != nil {
		return nil, nil, err
	}
	if names, err = screen.checkBlock(block); err != nil {
		return nil, nil, err
	}
	reason, err := CheckText("reason", block.Reason)
	if err != nil {
		return nil, nil, err
	}
	edit := func(blocked []seating.Name) []seating.Name {
		rest := slices.DeleteFunc(slices.Clone(blocked), func(name seating.Name) bool { return slices.Contains(names, name) })
		if block.Free {
			return rest
		}
		return append(rest, names...)
	}
	entry := Entry{Event: EventProgramme, Stem: show.Stem, Seats: names, Detail: seating.Summary(names) + " blocked in "}
	if block.Free {
		entry.Detail = seating.Summary(names) + " freed in "
	}
	if block.Show != "" {
		show.Blocked = edit(show.Blocked)
		shows, st.change.Shows = []Show{show}, []Show{show}
		entry.Detail += st.venue.Title(show)
	} else {
		venue := *st.venue
		venue.Screens = slices.Clone(venue.Screens)
		venue.Screens[slices.IndexFunc(venue.Screens, func(s Screen) bool { return s.Name == screen.Name })].Blocked = edit(screen.Blocked)
		st.change.Venue = &venue
		entry.Detail += string(screen.Name)
		_, shows, err = st.comingShows(screen.Name)
	}
	if reason != "" {
		entry.Detail += ": " + reason
	}
	st.note(entry)
	return shows, names, err
}

func (s Screen) checkBlock(block Block) ([]seating.Name, error) {
	var seats []int
	for _, name := range block.Seats {
		i, exists := s.Plan.Index(name)
		switch {
		case !exists:
			return nil, noSuchSeat(name, s.Name)
		case block.Free && s.Plan.Seats[i].Blocked:
			return nil, Refuse(ErrInvalidSeats, "%s is blocked in the seating plan. Change the venue file to free it.", s.Plan.Seats[i].Name)
		case block.Free && block.Show != "" && slices.Contains(s.Blocked, s.Plan.Seats[i].Name):
			return nil, Refuse(ErrInvalidSeats, "%s is blocked until further notice. Free it for the whole of %s.", s.Plan.Seats[i].Name, s.Name)
		}
		seats = append(seats, i)
		if partner, sofa := s.Plan.Partner(i); sofa {
			seats = append(seats, partner)
		}
	}
	if len(seats) == 0 {
		return nil, Refuse(ErrInvalidSeats, "Name at least one seat.")
	}
	slices.Sort(seats)
	return s.Plan.Names(slices.Compact(seats)), nil
}

// clearFor withdraws the holds on newly blocked seats, and lists all who had them.
func (s *ShowSeats) clearFor(st *step, blocked []seating.Name) (affected []Affected, err error) {
	s.sweep(st)
	for _, sale := range oldestFirst(s.sales) {
		lost := slices.DeleteFunc(sale.Seats(), func(name seating.Name) bool { return !slices.Contains(blocked, name) })
		switch {
		case len(lost) == 0:
			continue
		case sale.inPayment():
			return nil, Refuse(ErrPaymentInProgress, "Someone is paying for %s in %s. Block it once the payment has its answer.", seating.Summary(lost), st.venue.Title(s.show))
		case sale.Booking == nil:
			sale = s.withdraw(st, sale, seating.Summary(lost)+" blocked")
		}
		affected = append(affected, Affected{Found{sale, s.show}, lost})
	}
	return affected, nil
}
