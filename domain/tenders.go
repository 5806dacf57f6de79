package domain

import (
	"slices"

	"boxoffice/domain/money"
)

const maxGiftTenders = 20

// beginAttempt checks that the hold can be paid, and applies old tickets, cash
// already taken and gift cards. due is what they leave.
func (st *step) beginAttempt(sale *Sale, payment Payment) (attempt Attempt, due money.Amount, err error) {
	if err := sale.checkUnpinned(st.now); err != nil {
		return attempt, 0, err
	}
	if payment.Seal != "" && payment.Seal != sale.Seal() {
		return attempt, 0, quoteChanged()
	}
	if st.recovery.concerns(sale.ID) {
		return attempt, 0, Refuse(ErrRestorePending, "Hold %s may have been paid in the period lost to the restore. Release it and hold the seats again.", sale.ID)
	}
	if old := sale.Replaces.Booking; old != "" && payment.Exchange == "" {
		return attempt, 0, Refuse(ErrInvalidInput, "Hold %s is in exchange for tickets of booking %s. Finish it as an exchange, or release it.", sale.ID, old)
	}
	attempt = Attempt{
		Number: len(sale.Attempts) + 1, State: Pending, Till: st.req.Till, Clerk: st.req.Who.name,
		Started: st.now, Deadline: st.now.Add(st.venue.Rules.Pin),
	}
	due = sale.Quote.Total()
	if payment.Exchange != "" {
		if attempt.Exchange, err = st.checkExchange(sale, payment); err != nil {
			return attempt, 0, err
		}
		due -= attempt.Exchange.Discount + st.exchangeDeal(sale, attempt.Exchange).carried
	}
	attempt.Carried = sale.CashTaken(st.now)
	due = attempt.takeCash(attempt.Carried, due)
	if err := st.checkCouponFree(sale.Quote.Coupon); err != nil {
		return attempt, 0, err
	}
	for n, code := range payment.Gifts {
		if slices.Contains(payment.Gifts[:n], code) {
			return attempt, 0, Refuse(ErrGiftCardRefused, "Gift card %s is given twice.", code)
		}
		amount, err := st.takeFromGift(sale, code, due)
		if err != nil {
			return attempt, 0, err
		}
		attempt.add(Tender{Kind: ByGift, Amount: amount, Gift: code})
		due -= amount
	}
	return attempt, due, nil
}

// dues spells out what beginAttempt has arrived at.
func (st *step) dues(sale *Sale, attempt Attempt, due money.Amount) Dues {
	dues := Dues{Due: due, CashTaken: attempt.Carried, Change: attempt.Change}
	if exchange := attempt.Exchange; exchange != nil {
		d, seats := st.exchangeDeal(sale, exchange), st.seats(exchange.Booking.Stem())
		dues.Back, dues.Kept, dues.Discount = d.refund(), d.kept(), exchange.Discount
		if dues.Kept > 0 {
			dues.Why = Found{seats.sales[exchange.Booking], seats.show}.explainExchange(exchange, st.now)
		}
	}
	return dues
}

func quoteChanged() error {
	return Refuse(ErrQuoteChanged, "That is not this hold's present quote. Look at the hold again, and pay for what it has now.")
}

func (a *Attempt) add(tender Tender) {
	if tender.Amount > 0 {
		a.Tenders = append(a.Tenders, tender)
	}
}

// takeCash puts cash towards what is due, with the rest as change, and gives what is then due.
func (a *Attempt) takeCash(cash, due money.Amount) money.Amount {
	taken := min(cash, due)
	a.Change += cash - taken
	if i := slices.IndexFunc(a.Tenders, func(t Tender) bool { return t.Kind == ByCash }); i >= 0 {
		a.Tenders[i].Amount += taken
	} else {
		a.add(Tender{Kind: ByCash, Amount: taken})
	}
	return due - taken
}

// takeFromGift refuses a card that has less to give than the customer thinks,
// rather than quietly putting more on their bank card.
func (st *step) takeFromGift(sale *Sale, code GiftCode, due money.Amount) (money.Amount, error) {
	switch card, found := st.giftCard(code); {
	case !found:
		return 0, noSuchGiftCard(code)
	case slices.ContainsFunc(sale.Quote.Lines, func(l Line) bool { return l.Kind == GiftLine }):
		return 0, Refuse(ErrGiftCardRefused, "A gift card cannot buy a gift card. Sell the new one on its own.")
	case card.Balance == 0:
		return 0, Refuse(ErrGiftCardRefused, "Gift card %s has nothing left on it. Pay without it.", code)
	case card.Reserved > 0 && card.Balance-card.Reserved < due:
		return 0, Refuse(ErrGiftCardRefused, "Gift card %s is being used in another payment. Wait for that, or pay without it.", code)
	default:
		return min(due, card.Balance), nil
	}
}

// coverRest pays what is due with the cash, and the remainder with the card.
func (st *step) coverRest(sale *Sale, attempt *Attempt, due money.Amount, payment Payment) error {
	currency := st.venue.Currency
	switch {
	case payment.Cash < 0 || payment.Cash > max(due+attempt.Carried, currency.Major(money.Limit)):
		return Refuse(ErrInvalidInput, "%s is not an amount of cash that can be taken.", currency.Format(payment.Cash))
	case payment.Cash+attempt.Change > 0 && !st.atCounter():
		return Refuse(ErrForbidden, "Only a till can take cash or give change.")
	}
	cash, err := st.newCash(payment, attempt.Carried)
	if err != nil {
		return err
	}
	if due = attempt.takeCash(cash, due); due == 0 {
		return nil
	}
	if payment.Card == "" {
		return Refuse(ErrShortPayment, "%s is still to pay. Give enough cash, or a card for the rest.", currency.Format(due))
	}
	attempt.Card = payment.Card
	attempt.add(Tender{Kind: ByCard, Amount: due, Charge: chargeKey(sale.ID, attempt.Number)})
	return st.checkCard(payment.Card)
}

func (st *step) checkCard(card Card) error {
	token, isToken := st.roster.token(st.req.Who)
	switch {
	case st.venue.Practice() && card == MachineCard:
		return Refuse(ErrInvalidInput, "A practice venue has no card machine. Use a test card, such as \"ok\".")
	case st.venue.Practice():
		return st.core.gateway.CheckCard(card)
	case card != MachineCard:
		return Refuse(ErrInvalidInput, "This venue takes cards on its card machine, so the only card is %q.", MachineCard)
	case isToken && !token.TakesPayment:
		return Refuse(ErrForbidden, "This token is not allowed to take payment.")
	}
	return nil
}

// The three moments at which all that pays for a hold follows its seats:
// reserveFor at the pin, book at the sale, giveBackFor at the unpin.

func (st *step) reserveFor(sale *Sale, attempt Attempt) {
	st.adjustReservations(sale, attempt, +1)
	if attempt.Card == "" {
		return // it is sold in this same change
	}
	entry := aboutAttempt(sale, attempt, EventPinned)
	cash := attempt.Paid(ByCash) - attempt.Carried
	entry.Tally = Tally{Cash: cash, Unsold: cash}
	st.note(entry)
}

// book edits sale, which must be a clone.
func (st *step) book(sale *Sale, attempt Attempt) *Booking {
	st.adjustReservations(sale, attempt, -1)
	if attempt.Exchange != nil {
		sale.Quote = st.exchangeDeal(sale, attempt.Exchange).quote
	}
	booking := &Booking{
		Lines: make([]SoldLine, len(sale.Quote.Lines)), Tenders: slices.Clone(attempt.Tenders),
		Change: attempt.Change, At: st.now, Till: attempt.Till, Clerk: attempt.Clerk,
	}
	inDrawer := attempt.Carried
	if attempt.Card != "" {
		inDrawer = attempt.Paid(ByCash) // since the pin
	}
	tally := Tally{Card: attempt.Paid(ByCard), Gift: attempt.Paid(ByGift), Cash: attempt.Paid(ByCash) - inDrawer, Unsold: -inDrawer, Tax: sale.Quote.Tax()}
	for i, line := range sale.Quote.Lines {
		booking.Lines[i] = SoldLine{Line: line, Status: Valid}
		if line.Kind == GiftLine {
			booking.Lines[i].Gift = st.issueGift(line.Price)
			tally.GiftsSold += line.Price
		} else {
			tally.Sales += line.Paid()
		}
	}
	st.issueTickets(sale.ID, booking.Lines)
	if booking.UsesCoupon() {
		st.countCoupon(sale.Quote.Coupon, +1, 0)
	}
	for _, tender := range attempt.Tenders {
		if tender.Kind == ByGift {
			st.adjustGift(tender.Gift, -tender.Amount, 0)
		}
	}
	if attempt.Exchange != nil {
		tally = tally.Plus(st.completeExchange(sale, attempt, booking))
	}
	entry := about(sale, EventSold)
	entry.Who, entry.Till, entry.Tally, entry.Detail = attempt.Clerk, attempt.Till, tally, attempt.Reference
	st.note(entry)
	return booking
}

// giveBackFor edits sale, which must be a clone.
func (st *step) giveBackFor(sale *Sale, attempt Attempt) {
	st.adjustReservations(sale, attempt, -1)
	st.setCashAside(sale, attempt)
}

func (st *step) adjustReservations(sale *Sale, attempt Attempt, sign int) {
	st.countCoupon(sale.Quote.Coupon, 0, sign)
	for _, tender := range attempt.Tenders {
		if tender.Kind == ByGift {
			st.adjustGift(tender.Gift, 0, money.Amount(sign)*tender.Amount)
		}
	}
	if attempt.Exchange != nil {
		st.pinOldTickets(sale, attempt.Exchange, sign > 0)
	}
}

// issueTickets gives each ticket its code. A large group gets longer ones, so
// that they stay hard to guess from the booking's.
func (st *step) issueTickets(code Code, lines []SoldLine) {
	length := TicketLength - CodeLength
	if len(lines) > len(alphabet) {
		length = longTicketLength - CodeLength
	}
	issued := map[TicketCode]bool{"": true}
	for i := range lines {
		for lines[i].Kind == TicketLine && issued[lines[i].Ticket] {
			lines[i].Ticket = TicketCode(string(code) + st.core.dice.draw(length))
		}
		issued[lines[i].Ticket] = true
	}
}

// closeAttempt returns a clone of the sale with its open attempt ended.
func (st *step) closeAttempt(sale *Sale, state ChargeState) (*Sale, Attempt) {
	sale = sale.clone()
	attempt := &sale.Attempts[len(sale.Attempts)-1]
	attempt.State, attempt.Settled = state, st.now
	return sale, *attempt
}

// noteUnpaid records a declined or voided attempt.
func (st *step) noteUnpaid(sale *Sale, attempt Attempt) {
	st.note(aboutAttempt(sale, attempt, Event(attempt.State)))
}

func aboutAttempt(sale *Sale, attempt Attempt, event Event) Entry {
	entry := about(sale, event)
	entry.Who, entry.Till, entry.Amount, entry.Until = attempt.Clerk, attempt.Till, attempt.Paid(ByCard), sale.Deadline
	return entry
}
