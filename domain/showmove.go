package domain

import (
	"cmp"
	"slices"
	"time"

	"boxoffice/domain/seating"
)

// Move says where a show goes. What is left out stays as it is.
type Move struct {
	Show   ShowID
	Screen ScreenName
	Start  time.Time
}

// Reseated is a party that has other seats after a move.
type Reseated struct {
	Sale     Code
	Customer Customer
	From, To []seating.Name
	Split    bool // it could not be kept together
}

// ShowMoved is what moving a show did, or with Request.Preview would do.
type ShowMoved struct {
	Show     Show
	Parties  int // bookings and holds that came along
	Reseated []Reseated
}

// Move takes a show, with its bookings and holds, to another screen or time.
// Prices and ticket codes stay. It is refused while anyone is paying.
func (p Programme) Move(req Request, move Move) (ShowMoved, error) {
	return run(p.core, managerChange(req, "show-move", move), func(st *step) (ShowMoved, error) {
		seats, err := st.lockShow(move.Show)
		if err != nil {
			return ShowMoved{}, err
		}
		old := seats.show
		show, err := st.checkMove(old, move)
		if err != nil {
			return ShowMoved{}, err
		}
		seats.sweep(st)
		parties := slices.DeleteFunc(oldestFirst(seats.sales), func(sale *Sale) bool { return len(sale.Seats()) == 0 })
		if slices.ContainsFunc(parties, (*Sale).inPayment) {
			return ShowMoved{}, Refuse(ErrPaymentInProgress, "Someone is paying for %s. Move it once the payment has its answer.", st.venue.Title(old))
		}
		result := ShowMoved{Show: show, Parties: len(parties)}
		if !show.Screen.Is(old.Screen) {
			if result.Reseated, err = seats.findSeatsIn(st, show, parties); err != nil {
				return result, err
			}
		}
		st.note(Entry{Event: EventProgramme, Stem: show.Stem, Detail: st.venue.Title(old) + " moved to " + st.venue.When(show.Start) + ", " + string(show.Screen)})
		if !show.Screen.Is(old.Screen) {
			seats.reseat(st, withStayers(result.Reseated, parties), st.venue.HallOf(show).Plan, false)
		}
		seats.putShow(st, show)
		seats.renewReservations(st, old)
		return result, nil
	})
}

// inPayment reports whether a pin covers the sale's seats.
func (s *Sale) inPayment() bool {
	return s.Pinned() || slices.ContainsFunc(s.Tickets(), func(l SoldLine) bool { return l.Stands() && l.ExchangeFor != "" })
}

func (st *step) checkMove(old Show, move Move) (Show, error) {
	show := old
	if old.Cancelled {
		return show, st.salesClosed(old)
	}
	if old.Played(st.now) {
		return show, Refuse(ErrShowEnded, "%s has played, so its time and screen stay as they were sold. Add a new show instead.", st.venue.Title(old))
	}
	screen, err := st.venue.liveScreen(cmp.Or(move.Screen, old.Screen))
	if err != nil {
		return show, err
	}
	show.Screen = screen.Name
	if !show.Screen.Is(old.Screen) {
		show.Blocked, show.Drawing = nil, screen.Drawing
	}
	if !move.Start.IsZero() {
		show.Start, show.End = move.Start.UTC(), move.Start.UTC().Add(old.End.Sub(old.Start))
		show.Wall = st.venue.wallTime(show.Start)
	}
	if show.Screen.Is(old.Screen) && show.Start.Equal(old.Start) {
		return show, Refuse(ErrInvalidInput, "%s is there already. Give another screen or start.", st.venue.Title(old))
	}
	if !show.End.After(st.now) {
		return show, Refuse(ErrInvalidInput, "A show on %s is over already, so its tickets would be no use. Give a later start.", st.venue.When(show.Start))
	}
	if err := checkStart(show.Start); err != nil {
		return show, err
	}
	others, err := st.showsBetween(show.Start.Add(-maxRuntime), show.End)
	if err != nil {
		return show, err
	}
	return show, st.venue.checkClashes([]importRow{{show: show}}, slices.DeleteFunc(others, func(s Show) bool { return s.Stem == show.Stem }))
}

// findSeatsIn seats the parties in another hall. First it lets those keep
// their seats who can; if that would split or strand anyone, it starts afresh.
func (s *ShowSeats) findSeatsIn(st *step, show Show, parties []*Sale) ([]Reseated, error) {
	screen, _ := st.venue.Screen(show.Screen)
	// Wheelchair users choose first, then the parties that are hardest to keep together.
	parties = slices.Clone(parties)
	slices.SortStableFunc(parties, func(a, b *Sale) int {
		return cmp.Or(cmp.Compare(s.wheelchairs(b), s.wheelchairs(a)), cmp.Compare(len(b.Seats()), len(a.Seats())))
	})
	splits := func(moves []Reseated) (n int) {
		for _, move := range moves {
			if move.Split {
				n++
			}
		}
		return n
	}
	keeping, keptFit := s.arrange(screen, show, parties, true)
	if keptFit && splits(keeping) == 0 {
		return keeping, nil
	}
	afresh, fit := s.arrange(screen, show, parties, false)
	switch {
	case fit && (!keptFit || splits(afresh) < splits(keeping)):
		return afresh, nil
	case keptFit:
		return keeping, nil
	}
	counts := s.counts(st.now)
	return nil, Refuse(ErrNotEnoughSeats, "%s has no room for the %s sold or held, with their wheelchair places. Cancel some, or choose another screen.",
		screen.Name, Count(counts.Sold+counts.Held, "seat"))
}

func (s *ShowSeats) arrange(screen Screen, show Show, parties []*Sale, keep bool) (moves []Reseated, fit bool) {
	free := screen.blockedSeats(show)
	for i := range free {
		free[i] = !free[i]
	}
	take := func(seats []int) {
		for _, i := range seats {
			free[i] = false
		}
	}
	var unseated []*Sale
	for _, party := range parties {
		if same, possible := s.sameSeatsIn(screen.Plan, party, free); keep && possible {
			take(same)
		} else {
			unseated = append(unseated, party)
		}
	}
	for _, party := range unseated {
		from, wish := party.Seats(), seating.Wish{Accessible: s.wheelchairs(party) > 0}
		offer, found := screen.Plan.Best(len(from), free, wish)
		if !found {
			return nil, false
		}
		take(offer.Seats)
		if to := screen.Plan.Names(offer.Seats); !slices.Equal(from, to) {
			moves = append(moves, Reseated{Sale: party.ID, Customer: party.Customer, From: from, To: to, Split: offer.Split})
		}
	}
	return moves, true
}

// sameSeatsIn finds a party's seats in another plan, if they are free there,
// of the same kind, and side by side wherever they were before.
func (s *ShowSeats) sameSeatsIn(plan *seating.Plan, party *Sale, free []bool) (same []int, possible bool) {
	beside := func(a, b seating.Seat) bool {
		return a.Zone == b.Zone && a.Line == b.Line && max(a.Column-b.Column, b.Column-a.Column) == 1
	}
	var wasBefore, isBefore seating.Seat
	for n, name := range party.Seats() {
		i, existed := s.plan.Index(name)
		j, exists := plan.Index(name)
		if !existed || !exists || !free[j] {
			return nil, false
		}
		was, is := s.plan.Seats[i], plan.Seats[j]
		if was.Kind != is.Kind || n > 0 && beside(wasBefore, was) && !beside(isBefore, is) {
			return nil, false
		}
		same, wasBefore, isBefore = append(same, j), was, is
	}
	return same, true
}

func (s *ShowSeats) wheelchairs(party *Sale) (n int) {
	for _, name := range party.Seats() {
		if i, exists := s.plan.Index(name); exists && s.plan.Seats[i].Kind == seating.WheelchairPlace {
			n++
		}
	}
	return n
}

// withStayers adds the parties that keep their seats' names in another hall.
func withStayers(moves []Reseated, parties []*Sale) []Reseated {
	moves = slices.Clip(moves)
	moved := make(map[Code]bool, len(moves))
	for _, move := range moves {
		moved[move.Sale] = true
	}
	for _, party := range parties {
		if !moved[party.ID] {
			moves = append(moves, Reseated{Sale: party.ID, From: party.Seats(), To: party.Seats()})
		}
	}
	return moves
}

// reseat writes the parties' seats as they are in another plan. samePlaces says
// that only their names change, so a quote that was shown can still be paid.
// Who occupies what is muddled until the show has been given its new hall, and
// a rollback unmuddles it.
func (s *ShowSeats) reseat(st *step, moves []Reseated, plan *seating.Plan, samePlaces bool) {
	occupants := slices.Clone(s.occupant)
	st.undo = append(st.undo, func() { s.occupant = occupants })
	for _, move := range moves {
		sale, renamed := s.sales[move.Sale].clone(), !slices.Equal(move.From, move.To)
		if samePlaces {
			sale.Quote.Sealed = sale.Seal()
		} else if renamed {
			sale.Quote.Sealed = ""
		}
		sale.Quote.Lines = slices.Clone(sale.Quote.Lines)
		to := move.To
		for i := range sale.Quote.Lines {
			line := &sale.Quote.Lines[i]
			if line.Kind != TicketLine || sale.Booking != nil && !sale.Booking.Lines[i].Stands() {
				continue
			}
			seat, _ := plan.Index(to[0])
			line.Seat, line.Place, to = to[0], plan.Seats[seat].Place(), to[1:]
			if sale.Booking != nil {
				sale.Booking.Lines[i].Seat, sale.Booking.Lines[i].Place = line.Seat, line.Place
			}
		}
		s.put(st, sale)
		if renamed {
			st.note(Entry{Event: EventReseated, Stem: s.stem, Sale: sale.ID, Seats: move.To, Detail: "from " + seating.Summary(move.From)})
		}
	}
}

// renewReservations makes phone reservations follow a new start.
func (s *ShowSeats) renewReservations(st *step, old Show) {
	for _, sale := range oldestFirst(s.open) {
		if sale.Kind != Reservation || sale.End != NotEnded || s.show.Start.Equal(old.Start) {
			continue
		}
		sale = sale.clone()
		sale.Deadline = st.venue.reservedUntil(s.show, st.now.Add(st.venue.Rules.Hold))
		s.put(st, sale)
		entry := about(sale, EventReserved)
		entry.Until = sale.Deadline
		st.note(entry)
	}
}
