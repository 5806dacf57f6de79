package showseats_test

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"boxoffice/domain"
	"boxoffice/domain/seating"
	"boxoffice/domain/showseats"
)

var (
	noon     = time.Date(2026, time.May, 1, 12, 0, 0, 0, time.UTC)
	deadline = noon.Add(5 * time.Minute)
)

// show is A1 to A3, a sofa S1 and S2, and X1, which is blocked.
type show struct {
	*showseats.ShowSeats
	t *testing.T
}

func newShow(t *testing.T) show {
	s := show{&showseats.ShowSeats{}, t}
	s.Load(hall(t, "A1 A2 A3 S1 S2 X1"), []bool{5: true})
	return s
}

func hall(t *testing.T, names string) *seating.Plan {
	var seats []seating.Seat
	for name := range strings.FieldsSeq(names) {
		seats = append(seats, seating.Seat{Name: seating.Name(name), Kind: map[string]seating.Kind{"S1": seating.SofaLeft, "S2": seating.SofaRight}[name]})
	}
	plan, err := seating.NewPlan(seats, false)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func (s show) hold(code domain.Code, now time.Time, names ...seating.Name) error {
	hold := domain.Hold{ID: code, Created: now, Deadline: now.Add(5 * time.Minute)}
	for _, name := range names {
		hold.Quote.Lines = append(hold.Quote.Lines, domain.Line{Kind: domain.TicketLine, Seat: name})
	}
	_, _, err := s.Hold(hold, now)
	return err
}

func (s show) pinned(code domain.Code, names ...seating.Name) {
	s.t.Helper()
	s.gives(nil, s.hold(code, noon, names...))
	s.gives(nil, errorOf(s.Pin(code, domain.Attempt{}, noon)))
}

func errorOf(_ *domain.Sale, err error) error { return err }

func (s show) gives(want, got error) {
	s.t.Helper()
	if !errors.Is(got, want) {
		s.t.Fatalf("got %v, want %v", got, want)
	}
}

// is checks the first seats' states.
func (s show) is(now time.Time, want string) {
	s.t.Helper()
	var got []string
	for i := range strings.Fields(want) {
		got = append(got, string(s.View(i, now).State))
	}
	if strings.Join(got, " ") != want {
		s.t.Fatalf("the seats are %v, want %s", got, want)
	}
}

func TestAHoldTakesAllItsSeatsOrNone(t *testing.T) {
	s := newShow(t)
	s.gives(nil, s.hold("ANN", noon, "A2"))
	s.gives(domain.ErrSeatTaken, s.hold("BO", noon, "A1", "A2"))
	s.gives(domain.ErrSeatTaken, s.hold("BO", noon, "A1", "X1"))
	s.gives(domain.ErrInvalidSeats, s.hold("BO", noon, "A1", "S1"))
	s.gives(domain.ErrInvalidSeats, s.hold("BO", noon, "A1", "A1"))
	s.gives(domain.ErrInvalidSeats, s.hold("BO", noon, "A1", "Z9"))
	s.is(noon, "free held free free free blocked")
	s.gives(nil, s.hold("ANN", noon, "A3"))
	s.is(noon, "free free held")
}

func TestAHoldRunsOutByComparisonAndEndsWhenItsSeatIsTaken(t *testing.T) {
	s := newShow(t)
	s.gives(nil, s.hold("ANN", noon, "A1", "A2"))
	s.is(deadline.Add(-1), "held held")
	s.is(deadline, "free free")
	s.gives(domain.ErrHoldExpired, errorOf(s.Pin("ANN", domain.Attempt{}, deadline)))
	s.gives(nil, s.hold("BO", deadline, "A1"))
	s.is(noon, "held free") // not even a clock set back revives it
}

func TestAPinOutlastsTheDeadlineUntilItHasAnAnswer(t *testing.T) {
	s, late := newShow(t), deadline.Add(time.Hour)
	s.pinned("ANN", "A1")
	s.pinned("BO", "A2")
	s.pinned("CY", "A3")
	s.gives(domain.ErrPaymentInProgress, errorOf(s.Pin("ANN", domain.Attempt{}, noon)))
	s.gives(domain.ErrPaymentInProgress, errorOf(s.End("ANN", domain.Released, late)))
	s.gives(domain.ErrPaymentInProgress, s.hold("ANN", noon, "S1", "S2"))
	if len(s.Sweep(late)) > 0 {
		t.Fatal("a pinned hold was swept")
	}
	s.is(late, "paying paying paying")
	s.gives(nil, errorOf(s.Sell("ANN", late)))
	s.gives(nil, errorOf(s.Unpin("BO", domain.Declined, late)))
	s.gives(nil, errorOf(s.Unpin("CY", domain.Declined, noon)))
	s.is(noon, "sold free held")
}

func TestOnlyAPinnedHoldIsSold(t *testing.T) {
	s := newShow(t)
	s.gives(domain.ErrNoSuchHold, errorOf(s.Sell("ANN", noon)))
	s.gives(nil, s.hold("ANN", noon, "A1"))
	s.gives(domain.ErrNothingToSettle, errorOf(s.Sell("ANN", noon)))
	s.pinned("BO", "A2")
	s.gives(nil, errorOf(s.End("BO", domain.Withdrawn, noon)))
	s.gives(domain.ErrNothingToSettle, errorOf(s.Sell("BO", noon)))
	s.is(noon, "held free")
}

func TestATicketIsCancelledOnce(t *testing.T) {
	s := newShow(t)
	s.pinned("ANN", "A1", "A2")
	cancel := func(lines ...int) error { return errorOf(s.Cancel("ANN", lines, domain.Cancelled, "Till 1", noon)) }
	s.gives(domain.ErrNoSuchBooking, cancel(0))
	s.gives(nil, errorOf(s.Sell("ANN", noon)))
	s.gives(domain.ErrAlreadyPaid, errorOf(s.End("ANN", domain.Withdrawn, noon)))
	s.gives(nil, cancel(1))
	s.gives(domain.ErrAlreadyCancelled, cancel(0, 1))
	s.is(noon, "sold free")
}

func TestReseatingGivesNoSeatTwoOwners(t *testing.T) {
	s, other := newShow(t), hall(t, "A2 B1")
	s.gives(nil, errors.Join(s.hold("ANN", noon, "A1"), s.hold("BO", noon, "A2")))
	s.Keep()
	reseat := func(moves map[domain.Code][]seating.Name) error { return s.Reseat(other, make([]bool, 2), moves) }
	s.gives(domain.ErrSeatsInUse, reseat(nil))
	s.gives(domain.ErrSeatsInUse, reseat(map[domain.Code][]seating.Name{"ANN": {"A2"}}))
	s.gives(nil, reseat(map[domain.Code][]seating.Name{"ANN": {"A2"}, "BO": {"B1"}}))
	if got := fmt.Sprint(s.Occupant(0).ID, " ", s.Occupant(1).ID); got != "ANN BO" {
		t.Fatalf("the new hall has %s", got)
	}
	s.Undo()
	if got := fmt.Sprint(s.Occupant(0).ID, " ", s.Occupant(1).ID); got != "ANN BO" || s.Plan() == other {
		t.Fatalf("the old hall has %s", got)
	}
}

func TestUnlockTakesBackWhatWasNotKept(t *testing.T) {
	s := newShow(t)
	s.Lock()
	s.pinned("ANN", "A1")
	if changed := s.Changed(); len(changed) != 1 || !changed[0].Pinned() {
		t.Fatalf("the changes are %+v", changed)
	}
	s.Keep()
	s.gives(nil, errors.Join(errorOf(s.Sell("ANN", noon)), s.hold("BO", noon, "A2")))
	s.Unlock()
	s.is(noon, "paying free")
}

func TestAmendCannotChangeASeat(t *testing.T) {
	s := newShow(t)
	s.gives(nil, s.hold("ANN", noon, "A1"))
	sale := s.Sale("ANN").Clone()
	sale.End = domain.Released
	defer func() {
		if recover() == nil {
			t.Error("a hold was ended by Amend")
		}
	}()
	s.Amend(sale)
}

func TestTheLockLeavesOneWinner(t *testing.T) {
	for range 2000 {
		s := newShow(t)
		var winners atomic.Int32
		var tills sync.WaitGroup
		for till := range 8 {
			tills.Go(func() {
				s.Lock()
				defer s.Unlock()
				if s.hold(domain.Code(fmt.Sprint(till)), noon, "A1") == nil {
					s.Keep()
					winners.Add(1)
				}
			})
		}
		if tills.Wait(); winners.Load() != 1 {
			t.Fatalf("%d tills got A1", winners.Load())
		}
	}
}
