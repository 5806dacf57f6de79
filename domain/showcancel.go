package domain

import "boxoffice/domain/money"

// ShowCancelled is what cancelling a show did, or with Request.Preview would do.
type ShowCancelled struct {
	Show              Show
	Bookings, Tickets int
	Holds, Paying     int // ended; a payment that is approved later is refunded
	Refund            money.Amount
	Sales             []Code   // the bookings
	ByHand            []Refund // cash and card-machine refunds, now under Attention
}

// Cancel calls a show off: in one change it ends the holds and the waitlist and
// owes everyone a full refund. After a crash the reconciler sends the rest.
func (p Programme) Cancel(req Request, id ShowID, reason string) (ShowCancelled, error) {
	result, err := run(p.core, managerChange(req, "show-cancel", id.Key(), reason), func(st *step) (ShowCancelled, error) {
		seats, err := st.lockShow(id)
		if err != nil {
			return ShowCancelled{}, err
		}
		if seats.show.Cancelled {
			return ShowCancelled{}, Refuse(ErrAlreadyCancelled, "%s has already been cancelled. Refunds still owed are under \"needs attention\".", st.venue.Title(seats.show))
		}
		if reason, err = requireText("reason", reason); err != nil && !req.Preview {
			return ShowCancelled{}, err
		}
		return seats.callOff(st, reason)
	})
	if err == nil && !req.Preview {
		for _, code := range result.Sales {
			p.core.sendRefundsOf(code)
		}
	}
	return result, err
}

func (s *ShowSeats) callOff(st *step, reason string) (ShowCancelled, error) {
	result := ShowCancelled{Show: s.show}
	result.Show.Cancelled, result.Show.Stopped = true, true
	s.putShow(st, result.Show)
	st.note(Entry{Event: EventProgramme, Stem: s.stem, Detail: st.venue.Title(s.show) + " cancelled: " + reason})
	reason = "show cancelled: " + reason
	s.sweep(st)
	s.closeWaitlist(st)
	for _, code := range s.holdsOnShow() {
		seats, sale, err := st.lockSale(code, ErrNoSuchHold)
		if err != nil {
			return result, err
		}
		if sale.End != NotEnded {
			continue
		}
		result.Holds++
		if sale.Pinned() {
			result.Paying++
		}
		seats.withdraw(st, sale, reason)
	}
	for _, sale := range oldestFirst(s.sales) {
		if sale.Booking == nil {
			continue
		}
		lines, nothingStands := s.pickLines(sale, Cancellation{})
		if nothingStands != nil {
			continue
		}
		cancelled, refund := s.cancel(st, sale, cancelTerms{lines: lines, full: true, reason: reason, till: st.req.Till})
		result.Bookings, result.Tickets, result.Refund = result.Bookings+1, result.Tickets+len(sale.Seats()), result.Refund+refund
		result.Sales = append(result.Sales, sale.ID)
		for _, refund := range cancelled.Refunds[len(sale.Refunds):] {
			if st.venue.byHand(refund) {
				result.ByHand = append(result.ByHand, refund)
			}
		}
	}
	return result, nil
}

// holdsOnShow lists the show's unended holds, and those of any show that have
// this one's tickets pinned in an exchange.
func (s *ShowSeats) holdsOnShow() (codes []Code) {
	for _, sale := range oldestFirst(s.sales) {
		if sale.End == NotEnded {
			codes = append(codes, sale.ID)
		}
		for _, line := range sale.Tickets() {
			if line.Stands() && line.ExchangeFor != "" {
				codes = append(codes, line.ExchangeFor)
			}
		}
	}
	return codes
}
