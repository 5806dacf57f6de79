package domain

import (
	"slices"
	"time"

	"boxoffice/domain/seating"
)

// Sales holds seats and finds sales again.
type Sales struct{ core *core }

// Holding is a hold just made or changed, with what the clerk should mention.
type Holding struct {
	*Sale
	Split    bool           // the best seats are not all together
	Stranded []seating.Name // free seats that it leaves on their own
}

// Hold takes all of the basket's seats or none, and fixes their prices.
// With no show, the basket has only items and gift cards.
func (s Sales) Hold(req Request, show ShowID, basket Basket) (Holding, error) {
	op := operation{Request: req, right: MaySell, name: "hold", args: []any{show.Key(), basket}}
	return s.askForSeats(op, func(st *step) (Holding, error) {
		seats, err := st.lockShowOrCounter(show)
		if err != nil {
			return Holding{}, err
		}
		if show != "" && !seats.show.OnSale(st.now, st.venue.Rules) {
			return Holding{}, st.salesClosed(seats.show)
		}
		seats.serveWaitlist(st)
		sale := seats.newSale(st, st.venue.Rules.Hold)
		sale.Till = st.req.Till
		if req.Who.kind == tokenActor {
			sale.Token = req.Who.name
		}
		return seats.fill(st, sale, basket, EventHeld)
	})
}

// Change makes a live hold contain the basket instead, all or none. The
// deadline stays, unless the hold becomes a reservation.
func (s Sales) Change(req Request, hold Code, basket Basket) (Holding, error) {
	op := operation{Request: req, right: MaySell, name: "change", args: []any{hold, basket}}
	return s.askForSeats(op, func(st *step) (Holding, error) {
		seats, sale, err := st.lockSale(hold, ErrNoSuchHold)
		if err != nil {
			return Holding{}, err
		}
		if err := sale.checkUnpinned(st.now); err != nil {
			return Holding{}, err
		}
		seats.serveWaitlist(st)
		return seats.fill(st, sale.clone(), basket, EventChanged)
	})
}

// askForSeats runs a step that serves the waitlist before its caller. A refusal
// undoes all of a step, so those offers are then made again by themselves.
func (s Sales) askForSeats(op operation, decide func(*step) (Holding, error)) (Holding, error) {
	var offered Stem
	held, refusal := run(s.core, op, func(st *step) (Holding, error) {
		held, err := decide(st)
		if offers := st.change.Parties; err != nil && len(offers) > 0 && !op.Preview {
			offered = offers[0].ID.Stem()
		}
		return held, err
	})
	if offered != "" {
		if _, err := look(s.core, offered, func(st *step, seats *ShowSeats) int { return seats.sweep(st) }); err != nil {
			return held, err
		}
	}
	return held, refusal
}

// Release gives a hold's seats back. One that has already ended unsold is left as it is.
func (s Sales) Release(req Request, hold Code) (*Sale, error) {
	return run(s.core, operation{Request: req, right: MaySell, name: "release", args: hold}, func(st *step) (*Sale, error) {
		seats, sale, err := st.lockSale(hold, ErrNoSuchHold)
		switch {
		case err != nil:
			return nil, err
		case sale.Pinned() || sale.End == Sold:
			return nil, sale.checkUnpinned(st.now)
		case sale.End != NotEnded:
			return sale, nil
		case sale.RunOut(st.now):
			return seats.end(st, sale, Expired, ""), nil
		}
		return seats.end(st, sale, Released, ""), nil
	})
}

// MarkPrinted counts a print of a booking's tickets before it is sent, so
// that any with Booking.Prints over 1 can say that it is a reprint.
func (s Sales) MarkPrinted(req Request, booking Code) (*Sale, error) {
	return run(s.core, operation{Request: req, right: MaySell, name: "print", args: booking}, func(st *step) (*Sale, error) {
		seats, sale, err := st.lockBooking(booking)
		if err != nil {
			return nil, err
		}
		sale = sale.clone()
		sale.Booking.Prints++
		seats.put(st, sale)
		st.note(about(sale, EventPrinted))
		return st.roster.shown(req.Who, sale), nil
	})
}

func (st *step) lockShowOrCounter(show ShowID) (*ShowSeats, error) {
	if show == "" {
		return st.lockStem(counterStem(st.venue.DayOf(st.now)))
	}
	return st.lockShow(show)
}

func (s *ShowSeats) newSale(st *step, lasts time.Duration) *Sale {
	return &Sale{Hold: Hold{ID: st.newCode(s), Show: s.show.ID, Created: st.now, Deadline: st.now.Add(lasts)}}
}

// fill makes a hold, which is new or a clone, contain the basket.
func (s *ShowSeats) fill(st *step, sale *Sale, basket Basket, event Event) (Holding, error) {
	chosen, err := s.choose(st, sale, basket)
	if err != nil {
		return Holding{}, err
	}
	if sale.Quote, err = s.quote(st, sale.Quote, chosen, basket); err != nil {
		return Holding{}, err
	}
	if sale.Customer, err = basket.Customer.checked(); err != nil {
		return Holding{}, err
	}
	if sale.Reason, err = CheckText("reason", basket.Reason); err != nil {
		return Holding{}, err
	}
	sale.Replaces = basket.Replaces
	if basket.Reserve && sale.Kind != Reservation {
		if err := s.reserve(st, sale); err != nil {
			return Holding{}, err
		}
		event = EventReserved
	}
	if err := s.hold(st, sale, chosen.seats); err != nil {
		return Holding{}, err
	}
	entry := about(sale, event)
	entry.Until, entry.Detail = sale.Deadline, sale.Reason
	st.note(entry)
	return Holding{Sale: sale, Split: chosen.split, Stranded: s.plan.Names(chosen.stranded)}, st.checkTokenCap(sale)
}

// reserve makes a hold a phone reservation, which is only a later deadline.
func (s *ShowSeats) reserve(st *step, sale *Sale) error {
	switch {
	case !st.atCounter():
		return Refuse(ErrForbidden, "Only a till can make a reservation.")
	case s.stem.Seatless():
		return Refuse(ErrInvalidInput, "Only seats can be reserved.")
	case sale.Customer.Name == "":
		return Refuse(ErrInvalidInput, "A reservation needs a name, so that it can be found again.")
	}
	sale.Kind, sale.Deadline = Reservation, st.venue.reservedUntil(s.show, sale.Deadline)
	return nil
}

func (v *Venue) reservedUntil(show Show, atLeast time.Time) time.Time {
	return slices.MaxFunc([]time.Time{show.Start.Add(-v.Rules.Reservations), atLeast}, time.Time.Compare)
}

func (c Customer) checked() (clean Customer, err error) {
	if clean.Name, err = CheckText("name", c.Name); err != nil {
		return clean, err
	}
	clean.Phone, err = CheckText("phone number", c.Phone)
	return clean, err
}
