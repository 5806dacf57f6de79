package domain

import (
	"errors"
	"fmt"

	"boxoffice/domain/money"
	"boxoffice/domain/seating"
)

// Payments takes money for holds: pin under the lock, charge with no lock,
// settle under the lock.
type Payments struct{ core *core }

// Payment says how a hold is paid. Old tickets go first, then cash that an
// earlier try took, gift cards and cash, and the card takes the rest.
type Payment struct {
	Hold   Code
	Gifts  []GiftCode
	Cash   money.Amount // handed over; what is too much is change. Beside a card it includes Sale.CashTaken
	Card   Card
	Seal   Seal  // if set, the quote must still be the one that was sealed
	Expect *Dues // if set, they must be what Due showed

	Exchange      Code           // a booking whose tickets are given up for the hold's
	ExchangeSeats []seating.Name // only these; none means all its tickets
	Full          bool           `json:",omitzero"` // a manager returns the whole difference
	Reason        string         `json:",omitzero"` // for Full
}

// Dues are the sums that a customer is told before they pay.
type Dues struct {
	Due  money.Amount // what is left for cash or a card
	Back money.Amount // what an exchange gives back

	Kept      money.Amount `json:",omitzero"` // what the refund policy keeps of an exchange's difference
	Why       string       `json:",omitzero"` // it keeps that
	Discount  money.Amount `json:",omitzero"` // what the old tickets' coupon takes off the new
	CashTaken money.Amount `json:",omitzero"` // by earlier tries
	Change    money.Amount `json:",omitzero"` // the part of CashTaken that is no longer needed
}

// sameSums ignores Why, which counts the minutes to the show.
func (d Dues) sameSums(other Dues) bool {
	d.Why = other.Why
	return d == other
}

// Receipt is where one attempt stands. Its Booking is nil while it is Pending.
type Receipt struct {
	*Sale
	Attempt     Attempt
	AlreadyPaid bool // it was sold before this request: take no money
}

// attemptRef is what a pay's idempotency key remembers, so that a replay
// reports the attempt as it now stands and never starts another.
type attemptRef struct {
	Hold        Code
	Number      int
	AlreadyPaid bool
}

// Pay pays a hold and waits up to 30 seconds for the bank. A decline is
// ErrPaymentDeclined, and no answer is ErrPaymentUnknown. With MachineCard
// it returns a Pending receipt, for Settle to end.
func (p Payments) Pay(req Request, payment Payment) (Receipt, error) {
	return p.pay(req, payment, true)
}

// Start is Pay without the wait. If the bank has not answered at once, the
// receipt is Pending and the outcome comes later through the Feed.
func (p Payments) Start(req Request, payment Payment) (Receipt, error) {
	return p.pay(req, payment, false)
}

// Due works a payment out without making it.
func (p Payments) Due(req Request, payment Payment) (Dues, error) {
	req.Preview = true
	return run(p.core, operation{Request: req, right: MaySell}, func(st *step) (Dues, error) {
		_, sale, err := st.lockPayment(payment)
		if err != nil {
			return Dues{}, err
		}
		attempt, due, err := st.beginAttempt(sale, payment)
		if err != nil {
			return Dues{}, err
		}
		return st.dues(sale, attempt, due), nil
	})
}

func (p Payments) pay(req Request, payment Payment, wait bool) (Receipt, error) {
	var sale *Sale
	var call *bankCall
	var soldNow bool
	ref, err := run(p.core, operation{Request: req, right: MaySell, name: "pay", args: payment}, func(st *step) (ref attemptRef, err error) {
		if sale, ref, err = st.startPayment(payment); err != nil {
			return ref, err
		}
		soldNow = sale.Booking != nil && !ref.AlreadyPaid
		if pin, pinned := sale.Pin(); pinned && pin.Card != MachineCard && !req.Preview {
			// Listed before the pin can be seen, so the reconciler keeps off it.
			call = p.core.calls.begin(chargeKey(sale.ID, pin.Number))
		}
		return ref, nil
	})
	switch {
	case errors.Is(err, ErrStorage) && soldNow && payment.Cash > 0:
		return Receipt{}, Refuse(ErrStorage, "%v If it then says \"already paid\", this sale was recorded after all: keep the cash.", err)
	case err != nil:
		p.core.calls.finish(call, nil)
		return Receipt{}, err
	case call != nil:
		p.core.charge(call, sale)
	case sale == nil: // a replay
		call = p.core.calls.running(chargeKey(ref.Hold, ref.Number))
	}
	if settled := call.outcome(wait); settled != nil {
		sale = settled
	}
	if sale == nil {
		found, err := Sales(p).Get(req.Who, ref.Hold, ErrNoSuchHold)
		if err != nil {
			return Receipt{}, err
		}
		sale = found.Sale
	}
	if payment.Exchange != "" && sale.Booking != nil && !req.Preview {
		p.core.sendRefundsOf(payment.Exchange)
	}
	return p.core.receipt(sale, ref, wait && !req.Preview)
}

func (st *step) lockPayment(payment Payment) (*ShowSeats, *Sale, error) {
	if len(payment.Gifts) > maxGiftTenders {
		return nil, nil, Refuse(ErrInvalidInput, "One payment takes at most %d gift cards.", maxGiftTenders)
	}
	st.fetchGifts(payment.Gifts...)
	if payment.Exchange == "" {
		return st.lockSale(payment.Hold, ErrNoSuchHold)
	}
	return st.lockSale(payment.Hold, ErrNoSuchHold, payment.Exchange.Stem())
}

// startPayment pins the hold and, if no card is needed, sells it in the same change.
func (st *step) startPayment(payment Payment) (*Sale, attemptRef, error) {
	seats, sale, err := st.lockPayment(payment)
	if err != nil {
		return nil, attemptRef{}, err
	}
	if sale.End == Sold {
		return sale, attemptRef{Hold: sale.ID, Number: len(sale.Attempts), AlreadyPaid: true}, nil
	}
	attempt, due, err := st.beginAttempt(sale, payment)
	if err == nil && payment.Expect != nil && !payment.Expect.sameSums(st.dues(sale, attempt, due)) {
		err = Refuse(ErrQuoteChanged, "The amount has just changed, so nothing was taken. Look at it again.")
	}
	if err == nil {
		err = st.coverRest(sale, &attempt, due, payment)
	}
	if err != nil {
		return nil, attemptRef{}, err
	}
	sale = seats.pin(st, sale.spendCashTaken(st.now), attempt)
	if attempt.Card == "" {
		sale = seats.sell(st, sale)
	}
	return sale, attemptRef{Hold: sale.ID, Number: attempt.Number}, nil
}

// receipt turns an attempt's state into an answer. waited says that the bank
// has had its time.
func (c *core) receipt(sale *Sale, ref attemptRef, waited bool) (Receipt, error) {
	attempt := sale.Attempts[ref.Number-1]
	switch {
	case attempt.State == Declined:
		return Receipt{}, Refuse(ErrPaymentDeclined, "The card was declined. %s", c.afterFailure(sale, attempt))
	case attempt.State == Voided:
		return Receipt{}, Refuse(ErrPaymentDeclined, "The charge did not go through, and no money was taken. %s", c.afterFailure(sale, attempt))
	case attempt.State == Approved && sale.Booking == nil:
		return Receipt{}, Refuse(ErrHoldExpired, "The hold was withdrawn before the card was approved. There are no tickets, and the money is being refunded.")
	case attempt.State == Pending && waited && attempt.Card != MachineCard:
		return Receipt{}, Refuse(ErrPaymentUnknown, "The outcome of the charge is not known yet. Do not take payment again: the seats stay pinned until the bank has been asked.")
	}
	return Receipt{Sale: sale, Attempt: attempt, AlreadyPaid: ref.AlreadyPaid}, nil
}

// afterFailure says how a sale stands now, whose card took nothing.
func (c *core) afterFailure(sale *Sale, attempt Attempt) string {
	now, format := c.clock.Now(), c.memory.Load().venue.Currency.Format
	if cash := sale.CashTaken(now); cash > 0 {
		return fmt.Sprintf("The %s in cash stays on the hold, so %s is left to pay. Try another card, or cash.", format(cash), format(attempt.Paid(ByCard)))
	}
	if sale.End == NotEnded {
		return "Try another card, or cash."
	}
	if owed, found := find(sale.Refunds, func(r Refund) bool { return r.To == ByCash && r.Open() }); found {
		return fmt.Sprintf("The hold has ended. %s in cash is owed back, as refund %s.", format(owed.Amount), owed.ID)
	}
	return "The hold has ended."
}

// Verdict is the word of whoever took the money outside this program.
type Verdict struct {
	Hold Code
	// Attempt names the attempt, so that a stale answer cannot touch a newer
	// one. 0 means the latest.
	Attempt   int
	Approved  bool
	Reference string
	Seal      Seal // as in Payment
}

// Settle ends a MachineCard attempt, and returns the sale however that went.
// Giving the same verdict again does nothing.
func (p Payments) Settle(req Request, verdict Verdict) (Receipt, error) {
	receipt, err := run(p.core, operation{Request: req, right: MaySell, name: "settle", args: verdict}, func(st *step) (Receipt, error) {
		seats, sale, err := st.lockSale(verdict.Hold, ErrNoSuchHold)
		if err != nil {
			return Receipt{}, err
		}
		state, attempt, err := st.checkVerdict(sale, verdict)
		if err != nil || attempt.State == state {
			return Receipt{Sale: sale, Attempt: attempt, AlreadyPaid: sale.Booking != nil && verdict.Approved}, err
		}
		sale = sale.clone()
		if sale.Attempts[attempt.Number-1].Reference, err = CheckText("reference", verdict.Reference); err != nil {
			return Receipt{}, err
		}
		sale = seats.answer(st, sale, attempt.Number, state)
		return Receipt{Sale: sale, Attempt: sale.Attempts[attempt.Number-1]}, nil
	})
	if errors.Is(err, ErrStorage) && verdict.Approved {
		err = Refuse(ErrPaymentUnknown, "Do not take payment again: the seats stay pinned until the approval is recorded. %v", err)
	}
	return receipt, err
}

func (st *step) checkVerdict(sale *Sale, verdict Verdict) (state ChargeState, attempt Attempt, err error) {
	state = Declined
	if verdict.Approved {
		state = Approved
	}
	if verdict.Attempt == 0 {
		verdict.Attempt = len(sale.Attempts)
	}
	if verdict.Attempt < 1 || verdict.Attempt > len(sale.Attempts) {
		return state, attempt, Refuse(ErrNothingToSettle, "Hold %s has no such payment waiting. Start the payment first.", sale.ID)
	}
	attempt = sale.Attempts[verdict.Attempt-1]
	switch {
	case attempt.Card != MachineCard:
		err = Refuse(ErrNothingToSettle, "Hold %s was not paid on the card machine, so there is nothing for a person to settle.", sale.ID)
	case attempt.State != Pending && attempt.State != state:
		err = Refuse(ErrNothingToSettle, "That payment for %s has already been settled as %s.", sale.ID, attempt.State)
	case verdict.Seal != "" && verdict.Seal != sale.Seal():
		err = quoteChanged()
	default:
		err = st.checkCard(MachineCard)
	}
	return state, attempt, err
}

// FreePin is a manager's way out when a payment cannot be settled: the hold
// ends and its seats are free. If the charge turns out approved, it is refunded.
func (p Payments) FreePin(req Request, hold Code, reason string) (*Sale, error) {
	return run(p.core, operation{Request: req, right: MayManage, name: "free", args: []any{hold, reason}}, func(st *step) (*Sale, error) {
		seats, sale, err := st.lockSale(hold, ErrNoSuchHold)
		if err != nil {
			return nil, err
		}
		if !sale.Pinned() {
			return nil, Refuse(ErrNothingToSettle, "Hold %s is not pinned, so there is nothing to free.", hold)
		}
		if reason, err = CheckText("reason", reason); err != nil {
			return nil, err
		}
		return seats.withdraw(st, sale, reason), nil
	})
}
