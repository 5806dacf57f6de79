package domain

import (
	"sync"
	"time"

	"boxoffice/domain/money"
	"boxoffice/domain/seating"
)

// ShowSeats is one show's seats, and the only thing that changes who has them.
//
//	           hold             pin              sell
//	FREE ───────────▶ HELD ───────────▶ PAYING ───────────▶ SOLD
//	 ▲   ◀───────────      ◀───────────                      │
//	 │    deadline, end        unpin                         │
//	 └────────────────────────── cancel ─────────────────────┘
//
// A seat's state is never stored. It follows from the sale that occupies the
// seat and the time. Every method needs mu, which a step takes with lock.
// A day's seatless sales have a ShowSeats too, with an empty plan.
type ShowSeats struct {
	mu   sync.Mutex
	stem Stem
	show Show
	plan *seating.Plan

	sales    map[Code]*Sale // all but those that were abandoned
	open     map[Code]*Sale // those with something unfinished
	occupant []*Sale        // by seat index: a booking, or a hold that has not been ended
	blocked  []bool         // by seat index
	sold     int
	parties  map[Code]Party

	abandoned int // how many sales are on disk only

	loaded  bool
	vacated bool   // the present step has given seats back
	last    Commit // the newest change to this show

	users    int // guarded by memory.table, as is lastUsed
	lastUsed time.Time
}

// hold gives a new or changed hold the seats at the given indexes: all of
// them, or none.
func (s *ShowSeats) hold(st *step, sale *Sale, seats []int) error {
	for _, i := range seats {
		if !s.isFree(i, st.now, sale.ID) {
			return s.taken(i)
		}
	}
	for _, i := range seats {
		// Ending the old hold for good means that not even a clock set back
		// can give its seats two owners.
		if old := s.occupant[i]; old != nil && old.ID != sale.ID {
			s.end(st, old, Expired, "")
		}
	}
	s.put(st, sale)
	return nil
}

// end finishes an unpinned hold that was not sold.
func (s *ShowSeats) end(st *step, sale *Sale, how HoldEnd, reason string) *Sale {
	sale = sale.clone()
	sale.End, sale.Ended = how, st.now
	s.put(st, sale)
	entry := about(sale, Event(how))
	entry.Detail = reason
	if how == Expired {
		entry.Till, entry.Until = sale.Till, sale.Deadline
	}
	st.note(entry)
	return sale
}

// pin starts an attempt. From here the deadline cannot take the seats.
func (s *ShowSeats) pin(st *step, sale *Sale, attempt Attempt) *Sale {
	sale = sale.clone()
	sale.Attempts = append(sale.Attempts, attempt)
	s.put(st, sale)
	st.reserveFor(sale, attempt)
	return sale
}

// sell turns a pinned hold into a booking, however late it is.
func (s *ShowSeats) sell(st *step, sale *Sale) *Sale {
	sale, attempt := st.closeAttempt(sale, Approved)
	sale.End, sale.Ended = Sold, st.now
	sale.Booking = st.book(sale, attempt)
	s.put(st, sale)
	return sale
}

// unpin follows a charge that is known to have taken no money. The hold goes
// back to its original deadline, which may have passed.
func (s *ShowSeats) unpin(st *step, sale *Sale, state ChargeState) *Sale {
	sale, attempt := st.closeAttempt(sale, state)
	st.noteUnpaid(sale, attempt)
	st.giveBackFor(sale, attempt)
	s.put(st, sale)
	if sale.RunOut(st.now) {
		return s.end(st, sale, Expired, "")
	}
	return sale
}

// withdraw ends a hold on a manager's word, pinned or not. Its attempt stays
// open, so money that arrives later is refunded.
func (s *ShowSeats) withdraw(st *step, sale *Sale, reason string) *Sale {
	if attempt, pinned := sale.Pin(); pinned {
		sale = sale.clone()
		st.giveBackFor(sale, attempt)
	}
	return s.end(st, sale, Withdrawn, reason)
}

// cancel frees a booking's lines and, in the same change, owes their refund.
func (s *ShowSeats) cancel(st *step, sale *Sale, terms cancelTerms) (*Sale, money.Amount) {
	sale = sale.clone()
	for _, i := range terms.lines {
		line := &sale.Booking.Lines[i]
		line.Refunded = terms.refundFor(*line)
		st.setStatus(line, Cancelled)
	}
	refund := st.refundLines(sale, EventCancelled, terms)
	s.put(st, sale)
	return sale, refund
}

// isFree reports whether the seat can be had by the hold with the given code.
func (s *ShowSeats) isFree(i int, now time.Time, asker Code) bool {
	occupant := s.occupant[i]
	if occupant != nil && occupant.ID == asker {
		return true
	}
	return !s.blocked[i] && (occupant == nil || occupant.RunOut(now))
}

func (s *ShowSeats) freeSeats(now time.Time, asker Code) []bool {
	free := make([]bool, len(s.occupant))
	for i := range free {
		free[i] = s.isFree(i, now, asker)
	}
	return free
}

func (s *ShowSeats) taken(i int) error {
	name, occupant := s.plan.Seats[i].Name, s.occupant[i]
	switch {
	case s.blocked[i]:
		return Refuse(ErrSeatTaken, "%s is blocked. Choose another seat.", name)
	case occupant.Booking != nil:
		return Refuse(ErrSeatTaken, "%s is already sold. Choose another seat.", name)
	case occupant.Kind != WalkUp:
		return Refuse(ErrSeatTaken, "%s is reserved for someone. Choose another seat.", name)
	default:
		return Refuse(ErrSeatTaken, "%s has just been taken at %s. Choose another seat.", name, occupant.Till)
	}
}

// put makes a new version of a sale the present one, in memory and in the
// step's change. Nobody edits it afterwards.
func (s *ShowSeats) put(st *step, sale *Sale) {
	old := s.sales[sale.ID]
	s.replace(old, sale)
	st.undo = append(st.undo, func() { s.replace(sale, old) })
	st.change.Sales = append(st.change.Sales, sale)
	s.vacated = s.vacated || old != nil
	st.trackTokenHold(sale)
	s.closeOffer(st, sale)
}

// replace swaps one version of a sale for another; either may be nil.
func (s *ShowSeats) replace(old, next *Sale) {
	if old != nil {
		delete(s.sales, old.ID)
		delete(s.open, old.ID)
		s.seat(old, nil, -1)
	}
	if next != nil {
		s.sales[next.ID] = next
		if next.Open() {
			s.open[next.ID] = next
		}
		s.seat(next, next, +1)
	}
}

func (s *ShowSeats) seat(sale, occupant *Sale, sign int) {
	names := sale.Seats()
	if sale.Booking != nil {
		s.sold += sign * len(names)
	}
	for _, name := range names {
		// Format 1 kept no old plans, so a past show may have sold a seat that its plan lacks.
		if i, exists := s.plan.Index(name); exists {
			s.occupant[i] = occupant
		}
	}
}

// load reads the show's records. A stem with no show gets an empty plan.
func (s *ShowSeats) load(records Records, venue *Venue) {
	s.show, _ = records.ShowByStem(s.stem)
	s.furnish(venue)
	s.sales, s.open, s.parties, s.sold = map[Code]*Sale{}, map[Code]*Sale{}, map[Code]Party{}, 0
	s.abandoned = 0
	if len(s.stem) == StemLength {
		for sale := range records.Sales(string(s.stem)) {
			if sale.Abandoned() {
				s.abandoned++
			} else {
				s.replace(nil, sale)
			}
		}
		for party := range records.Parties(s.stem) {
			s.parties[party.ID] = party
		}
	}
	s.loaded = true
}

// furnish sets out the show's hall, empty.
func (s *ShowSeats) furnish(venue *Venue) {
	screen := venue.HallOf(s.show)
	s.plan = screen.Plan
	s.occupant, s.blocked = make([]*Sale, len(s.plan.Seats)), screen.blockedSeats(s.show)
}
