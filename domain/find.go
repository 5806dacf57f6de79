package domain

import (
	"slices"
	"strings"
	"time"
)

// Found is a sale with its show, which is zero for a sale with no seats.
type Found struct {
	*Sale
	Showing Show
}

// Get finds a sale in any state, as it is ShownTo who. missing is the refusal's
// code when there is none, or when who is a sell token and it is somebody else's.
func (s Sales) Get(who Actor, code Code, missing ErrorCode) (Found, error) {
	return run(s.core, ownWork, func(st *step) (Found, error) {
		st.req.Who = who
		seats, sale, err := st.lockSale(code, missing)
		if err != nil {
			return Found{}, err
		}
		return Found{st.roster.shown(who, sale), seats.show}, nil
	})
}

// Search says what to find.
type Search struct {
	// Text is a booking or ticket code, its first five characters or more, the
	// starts of words in a name, or the start or end of a phone number, with or
	// without its country code.
	Text  string
	Holds bool // live holds too, and lapsed ones until their show ends
	Limit int
}

// Find gives bookings that match: by code first, then the newest by name or phone.
func (s Sales) Find(search Search) ([]Found, error) {
	now := s.core.clock.Now()
	return read(s.core, func(_ *Venue, records Records) ([]Found, error) {
		var sales []*Sale
		stillOn := func(sale *Sale) bool {
			show, _ := records.ShowByStem(sale.ID.Stem())
			return !show.Cancelled && now.Before(show.End)
		}
		accept := func(sale *Sale) bool {
			return (sale.Booking != nil || search.Holds && (sale.Live(now) || sale.Lapsed(now) && stillOn(sale))) &&
				!slices.ContainsFunc(sales, func(seen *Sale) bool { return seen.ID == sale.ID })
		}
		if code := ParseCode[TicketCode](search.Text); len(code) > StemLength && len(code) < GiftLength {
			for sale := range records.Sales(string(code[:min(len(code), CodeLength)])) {
				if len(sales) < search.Limit && accept(sale) && sale.answersTo(code) {
					sales = append(sales, sale)
				}
			}
		}
		if text := CleanText(search.Text); text != "" && len(sales) < search.Limit {
			sales = append(sales, records.SalesFor(text, search.Limit-len(sales), accept)...)
		}
		found := make([]Found, len(sales))
		for i, sale := range sales {
			found[i].Sale = sale
			found[i].Showing, _ = records.ShowByStem(sale.ID.Stem())
		}
		return found, nil
	})
}

// Lapsed reports whether the sale is a reservation or an offer that ran out.
// Its customer may yet come and ask for it.
func (s *Sale) Lapsed(now time.Time) bool {
	return s.Kind != WalkUp && (s.End == Expired || s.RunOut(now))
}

// Findable reports whether Find may give the sale, now or later.
func (h Hold) Findable() bool {
	return h.End == NotEnded || h.End == Sold || h.End == Expired && h.Kind != WalkUp
}

func (s *Sale) answersTo(prefix TicketCode) bool {
	return strings.HasPrefix(string(s.ID), string(prefix)) || s.Booking != nil &&
		slices.ContainsFunc(s.Booking.Lines, func(l SoldLine) bool { return strings.HasPrefix(string(l.Ticket), string(prefix)) })
}

// Open lists every sale with something unfinished, oldest first: a hold that
// has not been ended, an unanswered charge or a refund still to pay.
func (s Sales) Open() ([]Found, error) {
	var open []Found
	stems, err := run(s.core, ownWork, func(st *step) ([]Stem, error) { return st.busyStems(), nil })
	if err != nil {
		return nil, err
	}
	for _, stem := range stems {
		more, err := look(s.core, stem, func(_ *step, seats *ShowSeats) (found []Found) {
			for _, sale := range seats.open {
				found = append(found, Found{sale, seats.show})
			}
			return found
		})
		if err != nil {
			return nil, err
		}
		open = append(open, more...)
	}
	slices.SortFunc(open, func(a, b Found) int { return byAge(a.Sale, b.Sale) })
	return open, nil
}

// Parked lists a till's live holds, oldest first: those that it made at the
// counter, and any that it has begun to pay.
func (s Sales) Parked(till Till) ([]Found, error) {
	open, err := s.Open()
	now := s.core.clock.Now()
	return slices.DeleteFunc(open, func(sale Found) bool {
		if pin, pinned := sale.Pin(); pinned {
			return !pin.Till.Is(till)
		}
		return !sale.Live(now) || sale.Kind != WalkUp || sale.Token != "" || !sale.Till.Is(till)
	}), err
}

// Last is the newest booking of a till's open shift.
func (s Sales) Last(till Till) (Found, error) {
	shift, _, err := Shifts(s).Current(till)
	if err != nil {
		return Found{}, err
	}
	code, err := shift.lastSale(till)
	if err != nil {
		return Found{}, err
	}
	return s.Get(Actor{}, code, ErrNoSuchBooking)
}

// lastSale names the till because its shift may be the zero one.
func (s Shift) lastSale(till Till) (Code, error) {
	if s.LastSale == "" {
		return "", Refuse(ErrNoSuchBooking, "%s has sold nothing in this shift.", till)
	}
	return s.LastSale, nil
}
