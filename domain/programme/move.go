package programme

import (
	"cmp"
	"slices"
	"time"

	"boxoffice/domain"
	"boxoffice/domain/internal/step"
	"boxoffice/domain/seating"
	"boxoffice/domain/selling"
	"boxoffice/domain/zones"
)

// Move says where a show goes. What is left out stays as it is.
type Move struct {
	Show   domain.ShowID
	Screen domain.ScreenName
	Start  time.Time
}

// Reseated is a party that has other seats after a move.
type Reseated struct {
	Sale     domain.Code
	Customer domain.Customer
	From, To []seating.Name
	Split    bool // it could not be kept together
}

// ShowMoved is what moving a show did, or with Request.Preview would do.
type ShowMoved struct {
	Show     domain.Show
	Parties  int // bookings and holds that came along
	Reseated []Reseated
}

// Move takes a show, with its bookings and holds, to another screen or time.
// Prices and ticket codes stay. It is refused while anyone is paying.
func (p Programme) Move(req domain.Request, move Move) (ShowMoved, error) {
	return selling.Run(p.steps, step.Manage(req, "show-move", move), func(st *step.Step) (ShowMoved, error) {
		seats, err := st.LockShow(move.Show)
		if err != nil {
			return ShowMoved{}, err
		}
		return moveShow(st, seats, move, seats.Stem)
	})
}

// moveShow moves a locked show. The show whose stem is leaving is not in its way.
func moveShow(st *step.Step, seats *step.Seats, move Move, leaving domain.Stem) (ShowMoved, error) {
	old := seats.Show
	show, err := checkMove(st, old, move, leaving)
	if err != nil {
		return ShowMoved{}, err
	}
	selling.Sweep(st, seats)
	parties := slices.DeleteFunc(seats.Sales(), func(sale *domain.Sale) bool { return len(sale.Seats()) == 0 })
	if slices.ContainsFunc(parties, (*domain.Sale).InPayment) {
		return ShowMoved{}, domain.Refuse(domain.ErrPaymentInProgress, "Someone is paying for %s. Move it once the payment has its answer.", st.Venue.Title(old))
	}
	result := ShowMoved{Show: show, Parties: len(parties)}
	var moves []Reseated
	if !show.Screen.Is(old.Screen) {
		if result.Reseated, err = findSeatsIn(st, seats, show, parties); err != nil {
			return result, err
		}
		moves = withStayers(result.Reseated, parties)
	}
	st.Note(domain.Entry{Event: domain.EventProgramme, Stem: show.Stem, Detail: st.Venue.Title(old) + " moved to " + st.Venue.When(show.Start) + ", " + string(show.Screen)})
	for _, move := range result.Reseated {
		seal(seats, move.Sale, "")
	}
	if err := putShow(st, seats, show, moves...); err != nil {
		return result, err
	}
	return result, renewReservations(st, seats, old)
}

func checkMove(st *step.Step, old domain.Show, move Move, leaving domain.Stem) (domain.Show, error) {
	show := old
	if old.Cancelled {
		return show, st.Venue.SalesClosed(old)
	}
	if old.Played(st.Now) {
		return show, domain.Refuse(domain.ErrShowEnded, "%s has played, so its time and screen stay as they were sold. Add a new show instead.", st.Venue.Title(old))
	}
	screen, err := st.Venue.LiveScreen(cmp.Or(move.Screen, old.Screen))
	if err != nil {
		return show, err
	}
	show.Screen = screen.Name
	if !show.Screen.Is(old.Screen) {
		show.Blocked, show.Drawing = nil, screen.Drawing
	}
	if !move.Start.IsZero() {
		show.Start, show.End = move.Start.UTC(), move.Start.UTC().Add(old.End.Sub(old.Start))
		show.Wall = zones.WallTime(st.Venue, show.Start)
	}
	if show.Screen.Is(old.Screen) && show.Start.Equal(old.Start) {
		return show, domain.Refuse(domain.ErrInvalidInput, "%s is there already. Give another screen or start.", st.Venue.Title(old))
	}
	if !show.End.After(st.Now) {
		return show, domain.Refuse(domain.ErrInvalidInput, "A show on %s is over already, so its tickets would be no use. Give a later start.", st.Venue.When(show.Start))
	}
	if err := checkStart(show.Start); err != nil {
		return show, err
	}
	others, err := showsBetween(st, show.Start.Add(-domain.MaxRuntime), show.End)
	if err != nil {
		return show, err
	}
	others = slices.DeleteFunc(others, func(s domain.Show) bool { return s.Stem == show.Stem || s.Stem == leaving })
	return show, checkClashes(st.Venue, append([]domain.Show{show}, others...))
}

// findSeatsIn seats the parties in another hall. First it lets those keep
// their seats who can; if that would split or strand anyone, it starts afresh.
func findSeatsIn(st *step.Step, seats *step.Seats, show domain.Show, parties []*domain.Sale) ([]Reseated, error) {
	screen, _ := st.Venue.Screen(show.Screen)
	// Wheelchair users choose first, then the parties that are hardest to keep together.
	parties = slices.Clone(parties)
	slices.SortStableFunc(parties, func(a, b *domain.Sale) int {
		return cmp.Or(cmp.Compare(wheelchairs(seats, b), wheelchairs(seats, a)), cmp.Compare(len(b.Seats()), len(a.Seats())))
	})
	splits := func(moves []Reseated) (n int) {
		for _, move := range moves {
			if move.Split {
				n++
			}
		}
		return n
	}
	keeping, keptFit := arrange(seats, screen, show, parties, true)
	if keptFit && splits(keeping) == 0 {
		return keeping, nil
	}
	afresh, fit := arrange(seats, screen, show, parties, false)
	switch {
	case fit && (!keptFit || splits(afresh) < splits(keeping)):
		return afresh, nil
	case keptFit:
		return keeping, nil
	}
	counts := seats.Counts(st.Now)
	return nil, domain.Refuse(domain.ErrNotEnoughSeats, "%s has no room for the %s sold or held for %s, with their wheelchair places. Cancel some, or choose another screen.",
		screen.Name, domain.Count(counts.Sold+counts.Held, "seat"), show.Title)
}

func arrange(seats *step.Seats, screen domain.Screen, show domain.Show, parties []*domain.Sale, keep bool) (moves []Reseated, fit bool) {
	free := screen.BlockedSeats(show)
	for i := range free {
		free[i] = !free[i]
	}
	take := func(indexes []int) {
		for _, i := range indexes {
			free[i] = false
		}
	}
	var unseated []*domain.Sale
	for _, party := range parties {
		if same, possible := sameSeatsIn(seats, screen.Plan, party, free); keep && possible {
			take(same)
		} else {
			unseated = append(unseated, party)
		}
	}
	for _, party := range unseated {
		from, wish := party.Seats(), seating.Wish{Accessible: wheelchairs(seats, party) > 0}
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
func sameSeatsIn(seats *step.Seats, plan *seating.Plan, party *domain.Sale, free []bool) (same []int, possible bool) {
	beside := func(a, b seating.Seat) bool {
		return a.Zone == b.Zone && a.Line == b.Line && max(a.Column-b.Column, b.Column-a.Column) == 1
	}
	var wasBefore, isBefore seating.Seat
	for n, name := range party.Seats() {
		i, existed := seats.Plan().Index(name)
		j, exists := plan.Index(name)
		if !existed || !exists || !free[j] {
			return nil, false
		}
		was, is := seats.Plan().Seats[i], plan.Seats[j]
		if was.Kind != is.Kind || n > 0 && beside(wasBefore, was) && !beside(isBefore, is) {
			return nil, false
		}
		same, wasBefore, isBefore = append(same, j), was, is
	}
	return same, true
}

func wheelchairs(seats *step.Seats, party *domain.Sale) (n int) {
	for _, name := range party.Seats() {
		if i, exists := seats.Plan().Index(name); exists && seats.Plan().Seats[i].Kind == seating.WheelchairPlace {
			n++
		}
	}
	return n
}

// withStayers adds the parties that keep their seats' names in another hall.
func withStayers(moves []Reseated, parties []*domain.Sale) []Reseated {
	moves = slices.Clip(moves)
	moved := make(map[domain.Code]bool, len(moves))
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

// seal sets the seal that a sale's quote is paid with. With none, it follows the seats' names.
func seal(seats *step.Seats, code domain.Code, sealed domain.Seal) {
	sale := seats.Sale(code).Clone()
	sale.Quote.Sealed = sealed
	seats.Amend(sale)
}

// renewReservations makes phone reservations follow a new start.
func renewReservations(st *step.Step, seats *step.Seats, old domain.Show) error {
	for _, sale := range seats.Open() {
		if sale.Kind != domain.Reservation || sale.End != domain.NotEnded || seats.Show.Start.Equal(old.Start) {
			continue
		}
		sale, err := seats.Extend(sale.ID, reservedAfterMove(st.Venue, sale.Hold, old, seats.Show, st.Now))
		if err != nil {
			return err
		}
		entry := domain.EntryAbout(sale, domain.EventReserved)
		entry.Until = sale.Deadline
		st.Note(entry)
	}
	return nil
}

// Describe is what an idempotency key keeps.
func (m *ShowMoved) Describe(a *step.Answer) {
	a.Show("Show", &m.Show)
	a.Value("Parties", &m.Parties)
	step.Objects(a, "Reseated", &m.Reseated, func(r *Reseated, a *step.Answer) {
		a.Value("Sale", &r.Sale)
		a.Value("From", &r.From)
		a.Value("To", &r.To)
		a.Value("Split", &r.Split)
		if sale := a.Find(r.Sale); sale != nil {
			r.Customer = sale.Customer
		}
	})
}

// reservedAfterMove is when a reservation runs out, now that its show has gone
// from one start to another. A deadline of its own is put off with the show. It
// comes forward only if the show would otherwise have begun by then. Either
// way the customer has at least the time of an ordinary hold.
func reservedAfterMove(v *domain.Venue, hold domain.Hold, old, moved domain.Show, now time.Time) time.Time {
	soonest := now.Add(v.Rules.Hold)
	if !hold.OwnDeadline {
		return v.ReservedUntil(moved, soonest)
	}
	until := hold.Deadline
	if by := moved.Start.Sub(old.Start); by > 0 || !until.Before(moved.Start) {
		until = until.Add(by)
	}
	return slices.MaxFunc([]time.Time{until, soonest}, time.Time.Compare)
}
