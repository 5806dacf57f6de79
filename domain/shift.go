package domain

import (
	"cmp"
	"fmt"
	"time"

	"boxoffice/domain/money"
)

// ShiftNumber numbers the closing reports, from 1 and with no gaps.
type ShiftNumber int

// Shift is one till's drawer from opening to cash-up. Once closed it never changes.
type Shift struct {
	Number    ShiftNumber
	Till      Till
	Opened    time.Time
	OpenedBy  string
	Float     money.Amount
	Totals    Tally
	Bookings  int
	LastSale  Code      // the one that the till may void
	Closed    time.Time // zero while open
	ClosedBy  string
	Counted   money.Amount
	Unsettled []Unsettled // what was still open at cash-up
}

// Open reports whether the shift has not been cashed up.
func (s Shift) Open() bool { return s.Closed.IsZero() }

// Expected is what the drawer should hold. A blind count shows it only after closing.
func (s Shift) Expected() money.Amount { return s.Float + s.Totals.Cash }

// Difference is how far the count was over, or if negative short.
func (s Shift) Difference() money.Amount { return s.Counted - s.Expected() }

// Shifts opens and cashes up the tills' drawers.
type Shifts struct{ core *core }

// Open starts a shift at the request's till. Money that moves at a till with
// no shift opens one with no float.
func (s Shifts) Open(req Request, float money.Amount) (Shift, error) {
	return run(s.core, operation{Request: req, right: MaySell, name: "shift-open", args: float}, func(st *step) (Shift, error) {
		if float < 0 {
			return Shift{}, Refuse(ErrInvalidInput, "A float cannot be negative.")
		}
		if shift, open := st.share().shifts[st.req.Till.key()]; open {
			return shift, Refuse(ErrShiftOpen, "%s has had shift %d open since %s. Close it first, or pay the float in as cash.", shift.Till, shift.Number, st.venue.When(shift.Opened))
		}
		return st.openShift(st.req.Till, st.req.Who.name, float), nil
	})
}

// MoveCash puts cash into the till's drawer or, if negative, takes it out.
func (s Shifts) MoveCash(req Request, amount money.Amount, reason string) (Shift, error) {
	return run(s.core, operation{Request: req, right: MaySell, name: "shift-cash", args: []any{amount, reason}}, func(st *step) (Shift, error) {
		reason, err := requireText("reason", reason)
		if err != nil {
			return Shift{}, err
		}
		if amount == 0 {
			return Shift{}, Refuse(ErrInvalidInput, "Give an amount of more than nothing.")
		}
		detail := fmt.Sprintf("%s paid in: %s", st.venue.Currency.Format(amount), reason)
		if amount < 0 {
			detail = fmt.Sprintf("%s taken out: %s", st.venue.Currency.Format(-amount), reason)
		}
		st.note(Entry{Event: EventShift, Amount: amount, Detail: detail, Tally: Tally{Cash: amount, PaidIn: amount}})
		return st.shared.shifts[st.req.Till.key()], nil
	})
}

// Close cashes up the request's till with what was counted in its drawer.
func (s Shifts) Close(req Request, counted money.Amount) (Shift, error) {
	// It is read first because it locks each busy show, which the step below may not.
	unsettled, err := s.Unsettled(cmp.Or(req.Till, DefaultTill))
	if err != nil {
		return Shift{}, err
	}
	return run(s.core, operation{Request: req, right: MaySell, name: "shift-close", args: counted}, func(st *step) (Shift, error) {
		shift, open := st.share().shifts[st.req.Till.key()]
		if !open {
			return shift, Refuse(ErrNoShift, "%s has no shift open, so there is nothing to cash up.", st.req.Till)
		}
		if counted < 0 {
			return shift, Refuse(ErrInvalidInput, "A count cannot be negative.")
		}
		shift.Closed, shift.ClosedBy, shift.Counted, shift.Unsettled = st.now, st.req.Who.name, counted, unsettled
		forget(st, st.shared.shifts, shift.Till.key())
		st.change.Shifts = append(st.change.Shifts, shift)
		st.note(Entry{Event: EventShift, Amount: counted, Detail: fmt.Sprintf("Shift %d closed with %s counted", shift.Number, st.venue.Currency.Format(counted))})
		return shift, nil
	})
}

// Current is the till's open shift, if it has one.
func (s Shifts) Current(till Till) (shift Shift, open bool, err error) {
	shift, err = run(s.core, ownWork, func(st *step) (Shift, error) { return st.share().shifts[till.key()], nil })
	return shift, shift.Number != 0, err
}

// Get finds a shift by its number, to print its report again.
func (s Shifts) Get(number ShiftNumber) (Shift, error) {
	return read(s.core, func(_ *Venue, records Records) (Shift, error) {
		shift, found := records.Shift(number)
		if !found {
			return shift, Refuse(ErrNoShift, "There is no shift %d.", number)
		}
		return shift, nil
	})
}

// Recent lists up to limit shifts of all tills, newest first.
func (s Shifts) Recent(limit int) ([]Shift, error) {
	return read(s.core, func(_ *Venue, records Records) (shifts []Shift, err error) {
		for shift := range records.Shifts() {
			if len(shifts) == limit {
				break
			}
			shifts = append(shifts, shift)
		}
		return shifts, nil
	})
}

func (st *step) openShift(till Till, clerk string, float money.Amount) Shift {
	st.share().lastShift++
	st.undo = append(st.undo, func() { st.shared.lastShift-- })
	shift := Shift{Number: st.shared.lastShift, Till: till, Opened: st.now, OpenedBy: clerk, Float: float}
	st.putShift(shift)
	st.note(Entry{Event: EventShift, Till: till, Who: clerk, Amount: float,
		Detail: fmt.Sprintf("Shift %d opened with a float of %s", shift.Number, st.venue.Currency.Format(float))})
	return shift
}

// countInShift adds an entry's money to the shift that is open as it commits.
func (st *step) countInShift(entry Entry) ShiftNumber {
	shift, open := st.share().shifts[entry.Till.key()]
	if !open {
		shift = st.openShift(entry.Till, entry.Who, 0)
	}
	shift.Totals = shift.Totals.Plus(entry.Tally)
	if entry.Event == EventSold {
		shift.Bookings, shift.LastSale = shift.Bookings+1, entry.Sale
	}
	st.putShift(shift)
	return shift.Number
}

func (st *step) putShift(shift Shift) {
	remember(st, st.shared.shifts, shift.Till.key(), shift)
	st.change.Shifts = append(st.change.Shifts, shift)
}
