package domain

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"boxoffice/domain/money"
	"boxoffice/domain/seating"
)

// An exchange is a payment in which old tickets are the first tender. Their
// value is carried into the new ones, and it keeps the refund share that it had
// at that moment: otherwise a move to next week would buy a full refund.

// Swap names the tickets that a hold is meant to replace. It is only a note:
// they stand, and may be used or cancelled, until the payment pins them.
type Swap struct {
	Booking Code
	Seats   []seating.Name
}

func (i Inheritance) refundable() money.Amount { return i.Amount.Share(i.Cap) }

// parts divides a ticket's price by the most that each part can return at the given share.
func (l SoldLine) parts(share money.Percent) []Inheritance {
	parts := []Inheritance{{Amount: l.Paid(), Cap: share}}
	for _, part := range l.Inherited {
		parts[0].Amount -= part.Amount
		if part.Cap >= share {
			parts[0].Amount += part.Amount
			continue
		}
		parts = append(parts, part)
	}
	return parts
}

func beingExchanged(line SoldLine) error {
	return Refuse(ErrPaymentInProgress, "%s is being exchanged, and the payment is in progress. Wait for its answer.", line.Seat)
}

// checkExchange picks the old tickets. The step has both shows locked.
func (st *step) checkExchange(sale *Sale, payment Payment) (*Exchange, error) {
	seats := st.seats(payment.Exchange.Stem())
	old := seats.sales[payment.Exchange]
	if old == nil || old.Booking == nil || !st.maySee(old) {
		return nil, noSuchSale(payment.Exchange, ErrNoSuchBooking)
	}
	st.fetchGifts(old.giftCodes()...)
	lines, err := seats.pickLines(old, Cancellation{Seats: payment.ExchangeSeats})
	if err != nil {
		return nil, err
	}
	lines = slices.DeleteFunc(lines, func(i int) bool { return old.Booking.Lines[i].Kind != TicketLine })
	if len(lines) == 0 || len(sale.Quote.Seats()) == 0 {
		return nil, Refuse(ErrInvalidSeats, "An exchange swaps tickets for tickets, and one side has none.")
	}
	if err := seats.checkReturnable(st, old, lines, ByPolicy); err != nil {
		return nil, err
	}
	exchange := &Exchange{Booking: old.ID, Lines: lines, Share: seats.refundShare(st), Discount: discountToCarry(old, lines, sale.Quote)}
	if !payment.Full {
		return exchange, nil
	}
	reason, err := CheckText("reason", payment.Reason)
	if err != nil {
		return nil, err
	}
	exchange.FullReason = cmp.Or(reason, "in full") // a preview needs none
	return exchange, st.checkFullRefund(reason)
}

func (st *step) pinOldTickets(sale *Sale, exchange *Exchange, pinned bool) {
	seats := st.seats(exchange.Booking.Stem())
	old := seats.sales[exchange.Booking].clone()
	for _, i := range exchange.Lines {
		old.Booking.Lines[i].ExchangeFor = ""
		if pinned {
			old.Booking.Lines[i].ExchangeFor = sale.ID
		}
	}
	seats.put(st, old)
}

// deal is the arithmetic of an exchange.
type deal struct {
	quote     Quote // the hold's, with any discount that the old tickets bring
	carried   money.Amount
	inherited [][]Inheritance // by line of the new quote
	old       []oldPart
}

// oldPart is some of an old ticket's value. Amount is what has not been carried.
type oldPart struct {
	Inheritance
	line  int
	moved money.Amount
}

func (d deal) refund() money.Amount { return sum(d.old, oldPart.refundable) }

func (d deal) kept() money.Amount {
	return sum(d.old, func(part oldPart) money.Amount { return part.Amount }) - d.refund()
}

func (st *step) exchangeDeal(sale *Sale, exchange *Exchange) deal {
	old := st.seats(exchange.Booking.Stem()).sales[exchange.Booking]
	d := deal{quote: sale.Quote.withTicketDiscount(old.Quote.Coupon, exchange.Discount), inherited: make([][]Inheritance, len(sale.Quote.Lines))}
	var oldValue, newValue money.Amount
	for _, i := range exchange.Lines {
		oldValue += old.Booking.Lines[i].Paid()
		for _, part := range old.Booking.Lines[i].parts(exchange.Share) {
			d.old = append(d.old, oldPart{Inheritance: part, line: i})
		}
	}
	// The least refundable value is carried first, which favours the customer.
	slices.SortStableFunc(d.old, func(a, b oldPart) int { return cmp.Compare(a.Cap, b.Cap) })
	prices := make([]money.Amount, len(sale.Quote.Lines))
	for i, line := range d.quote.Lines {
		if line.Kind == TicketLine {
			prices[i] = line.Paid()
			newValue += line.Paid()
		}
	}
	d.carried = min(oldValue, newValue)
	next := 0
	for i, need := range money.Spread(d.carried, prices) {
		for need > 0 {
			part := &d.old[next]
			if part.Amount == 0 {
				next++
				continue
			}
			taken := min(need, part.Amount)
			part.Amount, part.moved, need = part.Amount-taken, part.moved+taken, need-taken
			d.inherited[i] = append(d.inherited[i], Inheritance{Amount: taken, Cap: part.Cap})
		}
	}
	if exchange.FullReason != "" {
		for i := range d.old {
			d.old[i].Cap = money.Whole
		}
	}
	return d
}

// completeExchange ends the old tickets and hands their value, their tenders and,
// unless it names its own, their customer to the new booking. It returns the
// correction that keeps that value from being counted as takings twice.
func (st *step) completeExchange(sale *Sale, attempt Attempt, booking *Booking) Tally {
	exchange, d := attempt.Exchange, st.exchangeDeal(sale, attempt.Exchange)
	seats := st.seats(exchange.Booking.Stem())
	old := seats.sales[exchange.Booking].clone()
	for _, part := range d.old {
		old.Booking.Lines[part.line].Moved += part.moved
		old.Booking.Lines[part.line].Refunded += part.refundable()
	}
	correction := Tally{Sales: -d.carried}
	for _, i := range exchange.Lines {
		line := &old.Booking.Lines[i]
		st.setStatus(line, Exchanged)
		line.ExchangeFor, line.ChangedAt = sale.ID, attempt.Till
		correction.Tax -= line.Tax() - line.KeptTax() - line.Refunded.IncludedTax(line.TaxRate)
	}
	// A card may be settled anywhere, and any number of screens may be watching.
	// The difference then stays owed, so that only the till that claims it pays it.
	handOver := st.atCounter() && attempt.Card == ""
	reason := exchangedFor(sale.ID)
	if exchange.FullReason != "" {
		reason += ": " + exchange.FullReason
	}
	st.refundLines(old, EventExchanged, cancelTerms{lines: exchange.Lines, reason: reason, handOver: handOver, till: attempt.Till})
	sale.Customer = cmp.Or(sale.Customer, old.Customer)
	booking.Tenders = append(old.Booking.takeBack(d.carried), booking.Tenders...)
	for i := range booking.Lines {
		booking.Lines[i].Inherited = d.inherited[i]
	}
	seats.put(st, old)
	return correction
}

// exchangedFor starts the reason of each refund that an exchange makes.
func exchangedFor(replacement Code) string { return "exchanged for " + string(replacement) }

// ReturnedByExchange is what came back on this booking when some of its
// tickets were exchanged for another, which has been paid.
func (s *Sale) ReturnedByExchange(replacement *Sale) (total money.Amount, parts []Refund) {
	for _, line := range s.Tickets() {
		if line.ExchangeFor == replacement.ID {
			total += line.Refunded
		}
	}
	// A later refund may have been given the same words as its reason.
	left := total
	for _, refund := range s.Refunds {
		if left > 0 && strings.HasPrefix(refund.Reason, exchangedFor(replacement.ID)) {
			parts, left = append(parts, refund), left-refund.Amount
		}
	}
	return total, parts
}

// KeptByExchange is what the policy still keeps of this booking's tickets that
// were exchanged for another, which has been paid, and why.
func (f Found) KeptByExchange(replacement *Sale) (kept money.Amount, why string) {
	for _, line := range f.Tickets() {
		if line.ExchangeFor == replacement.ID {
			kept += line.Forfeit()
		}
	}
	if kept == 0 {
		return 0, ""
	}
	paidBy := replacement.Attempts[len(replacement.Attempts)-1]
	return kept, f.explainExchange(paidBy.Exchange, paidBy.Started)
}

// explainExchange says why an exchange of this booking's tickets keeps money.
func (f Found) explainExchange(exchange *Exchange, at time.Time) string {
	capped := slices.ContainsFunc(exchange.Lines, func(i int) bool { return len(f.Booking.Lines[i].parts(exchange.Share)) > 1 })
	return explainPolicy(max(0, f.Showing.Start.Sub(at)), exchange.Share, capped)
}

// DifferenceToTell is ReturnedByExchange without the parts that were left owed
// and have since been claimed: the till that claimed them has been told.
func (s *Sale) DifferenceToTell(replacement *Sale) []Refund {
	_, parts := s.ReturnedByExchange(replacement)
	leftOwed := replacement.Attempts[len(replacement.Attempts)-1].Card != ""
	return slices.DeleteFunc(parts, func(r Refund) bool {
		return leftOwed && (r.State == Claimed || r.State == Repaid && r.To == ByCash)
	})
}
