package selling

import (
	"cmp"
	"slices"

	"boxoffice/domain"
	"boxoffice/domain/internal/step"
	"boxoffice/domain/money"
)

// An exchange is a payment in which old tickets are the first tender. Their
// value is carried into the new ones, and it keeps the refund share that it had
// at that moment: otherwise a move to next week would buy a full refund.

// checkExchange picks the old tickets. The step has both shows locked.
func checkExchange(st *step.Step, sale *domain.Sale, payment Payment) (*domain.Exchange, error) {
	seats := st.Seats(payment.Exchange.Stem())
	old := seats.Sale(payment.Exchange)
	if old == nil || old.Booking == nil || !st.Roster.MaySee(st.Request.Who, old) {
		return nil, domain.NoSuchSale(payment.Exchange, domain.ErrNoSuchBooking)
	}
	lines, err := pickLines(seats, old, Cancellation{Seats: payment.ExchangeSeats})
	if err != nil {
		return nil, err
	}
	lines = slices.DeleteFunc(lines, func(i int) bool { return old.Booking.Lines[i].Kind != domain.TicketLine })
	if len(lines) == 0 || len(sale.Quote.Seats()) == 0 {
		return nil, domain.Refuse(domain.ErrInvalidSeats, "An exchange swaps tickets for tickets, and one side has none.")
	}
	if err := checkReturnable(st, seats, old, lines, ByPolicy); err != nil {
		return nil, err
	}
	exchange := &domain.Exchange{Booking: old.ID, Lines: lines, Share: refundShare(st, seats), Discount: discountToCarry(old, lines, sale.Quote)}
	if !payment.Full {
		return exchange, nil
	}
	reason, err := domain.CheckText("reason", payment.Reason)
	if err != nil {
		return nil, err
	}
	exchange.FullReason = cmp.Or(reason, "in full") // a preview needs none
	return exchange, checkFullRefund(st, reason)
}

func pinOldTickets(st *step.Step, sale *domain.Sale, exchange *domain.Exchange, pinned bool) {
	seats := st.Seats(exchange.Booking.Stem())
	old := seats.Sale(exchange.Booking).Clone()
	for _, i := range exchange.Lines {
		old.Booking.Lines[i].ExchangeFor = ""
		if pinned {
			old.Booking.Lines[i].ExchangeFor = sale.ID
		}
	}
	seats.Amend(old)
}

// deal is the arithmetic of an exchange.
type deal struct {
	quote     domain.Quote // the hold's, with any discount that the old tickets bring
	carried   money.Amount
	inherited [][]domain.Inheritance // by line of the new quote
	old       []oldPart
}

// oldPart is some of an old ticket's value. Amount is what has not been carried.
type oldPart struct {
	domain.Inheritance
	line  int
	moved money.Amount
}

func (d deal) refund() money.Amount { return money.Sum(d.old, oldPart.Refundable) }

func (d deal) kept() money.Amount {
	return money.Sum(d.old, func(part oldPart) money.Amount { return part.Amount }) - d.refund()
}

func exchangeDeal(st *step.Step, sale *domain.Sale, exchange *domain.Exchange) deal {
	old := st.Seats(exchange.Booking.Stem()).Sale(exchange.Booking)
	d := deal{quote: withTicketDiscount(sale.Quote, old.Quote.Coupon, exchange.Discount), inherited: make([][]domain.Inheritance, len(sale.Quote.Lines))}
	var oldValue, newValue money.Amount
	for _, i := range exchange.Lines {
		oldValue += old.Booking.Lines[i].Paid()
		for _, part := range old.Booking.Lines[i].RefundParts(exchange.Share) {
			d.old = append(d.old, oldPart{Inheritance: part, line: i})
		}
	}
	// The least refundable value is carried first, which favours the customer.
	slices.SortStableFunc(d.old, func(a, b oldPart) int { return cmp.Compare(a.Cap, b.Cap) })
	prices := make([]money.Amount, len(sale.Quote.Lines))
	for i, line := range d.quote.Lines {
		if line.Kind == domain.TicketLine {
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
			d.inherited[i] = append(d.inherited[i], domain.Inheritance{Amount: taken, Cap: part.Cap})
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
func completeExchange(st *step.Step, sale *domain.Sale, attempt domain.Attempt) (domain.Tally, error) {
	exchange, d := attempt.Exchange, exchangeDeal(st, sale, attempt.Exchange)
	seats := st.Seats(exchange.Booking.Stem())
	old, err := seats.Cancel(exchange.Booking, exchange.Lines, domain.Exchanged, attempt.Till, st.Now)
	if err != nil {
		return domain.Tally{}, err
	}
	old, booking := old.Clone(), sale.Booking
	for _, part := range d.old {
		old.Booking.Lines[part.line].Moved += part.moved
		old.Booking.Lines[part.line].Refunded += part.Refundable()
	}
	correction := domain.Tally{Sales: -d.carried}
	for _, i := range exchange.Lines {
		line := &old.Booking.Lines[i]
		line.ExchangeFor = sale.ID
		correction.Tax -= line.Tax() - line.KeptTax() - line.Refunded.IncludedTax(line.TaxRate)
	}
	// A card may be settled anywhere, and any number of screens may be watching.
	// The difference then stays owed, so that only the till that claims it pays it.
	handOver := st.AtCounter() && attempt.Card == ""
	reason := domain.ExchangedFor(sale.ID)
	if exchange.FullReason != "" {
		reason += ": " + exchange.FullReason
	}
	refundLines(st, old, domain.EventExchanged, cancelTerms{lines: exchange.Lines, reason: reason, handOver: handOver, till: attempt.Till})
	sale.Customer = cmp.Or(sale.Customer, old.Customer)
	booking.Tenders = append(old.Booking.TakeBack(d.carried), booking.Tenders...)
	for i := range booking.Lines {
		booking.Lines[i].Inherited = d.inherited[i]
	}
	seats.Amend(old)
	return correction, nil
}
