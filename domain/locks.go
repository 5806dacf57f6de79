package domain

import "slices"

// lock takes the shows' locks in order, loading any that are not in memory,
// and then reads the clock. An ordinary step calls it once; a step that is
// alone has nobody to deadlock with, and may call it again.
func (st *step) lock(stems ...Stem) error {
	slices.Sort(stems)
	for _, stem := range stems {
		if st.seats(stem) != nil {
			continue
		}
		seats := st.borrow(stem)
		seats.mu.Lock()
		st.locked = append(st.locked, seats)
		if seats.loaded {
			continue
		}
		err := st.core.store.Read(func(records Records) error {
			seats.load(records, st.venue)
			return nil
		})
		if err != nil {
			seats.loaded, seats.open = false, nil
			return err
		}
	}
	st.readClock()
	return nil
}

// seats is a show that the step has locked, or nil.
func (st *step) seats(stem Stem) *ShowSeats {
	// Backwards, because a step over many shows works on the latest.
	for _, seats := range slices.Backward(st.locked) {
		if seats.stem == stem {
			return seats
		}
	}
	return nil
}

func (st *step) lockStem(stem Stem) (*ShowSeats, error) {
	err := st.lock(stem)
	return st.seats(stem), err
}

func (st *step) lockShow(id ShowID) (*ShowSeats, error) {
	stem, err := st.stemOf(st.core.store, id)
	if err != nil {
		return nil, err
	}
	return st.lockStem(stem)
}

// lockSale locks a sale's show along with the other stems given and, if the
// sale is paying with an exchange, the old tickets' show. missing is the code
// for a sale that does not exist or that the caller may not see.
func (st *step) lockSale(code Code, missing ErrorCode, others ...Stem) (*ShowSeats, *Sale, error) {
	stems := append([]Stem{code.Stem()}, others...)
	for {
		if err := st.lock(stems...); err != nil {
			return nil, nil, err
		}
		seats := st.seats(code.Stem())
		sale := st.saleOf(seats, code)
		if sale == nil || !st.maySee(sale) {
			return nil, nil, noSuchSale(code, missing)
		}
		pin, pinned := sale.Pin()
		if !pinned || pin.Exchange == nil || st.seats(pin.Exchange.Booking.Stem()) != nil {
			st.fetchGifts(sale.giftCodes()...)
			return seats, sale, nil
		}
		stems = append(stems, pin.Exchange.Booking.Stem())
		if !st.alone {
			// The other show may come first in the order, so start again.
			st.unlock()
			st.giveBack(st.locked, st.now)
			st.locked = nil
		}
	}
}

// lockBooking is lockSale for a sale that has been paid.
func (st *step) lockBooking(code Code) (*ShowSeats, *Sale, error) {
	seats, sale, err := st.lockSale(code, ErrNoSuchBooking)
	if err == nil && sale.Booking == nil {
		err = Refuse(ErrNoSuchBooking, "%s is a hold that was never paid, not a booking.", code)
	}
	return seats, sale, err
}

func noSuchSale(code Code, missing ErrorCode) error {
	switch missing {
	case ErrNoSuchHold:
		return Refuse(missing, "There is no hold %q. Check the code, or hold the seats again.", code)
	case ErrNoSuchTicket:
		return Refuse(missing, "No ticket has that code. Check it, or find the booking by name.")
	default:
		return Refuse(missing, "There is no booking %q. Check the code, or find it by name or phone.", code)
	}
}

// look runs view on one show, under its lock, and waits until what it saw is on disk.
func look[T any](c *core, stem Stem, view func(*step, *ShowSeats) T) (T, error) {
	return run(c, ownWork, func(st *step) (result T, err error) {
		seats, err := st.lockStem(stem)
		if err != nil {
			return result, err
		}
		return view(st, seats), nil
	})
}

// read runs view on the committed records.
func read[T any](c *core, view func(*Venue, Records) (T, error)) (T, error) {
	return run(c, ownWork, func(st *step) (result T, err error) {
		err = c.store.Read(func(records Records) error {
			result, err = view(st.venue, records)
			return err
		})
		return result, err
	})
}
