package selling

import (
	"boxoffice/domain"
	"boxoffice/domain/internal/step"
	"boxoffice/domain/money"
	"slices"
)

const maxGiftTenders = 20

// planAttempt works out all that will pay for a hold.
func (c *core) planAttempt(st *step.Step, sale *domain.Sale, payment Payment) (domain.Attempt, error) {
	attempt, due, err := beginAttempt(st, sale, payment)
	if err == nil && payment.Expect != nil && !payment.Expect.sameSums(dues(st, sale, attempt, due)) {
		err = domain.Refuse(domain.ErrQuoteChanged, "The amount has just changed, so nothing was taken. Look at it again.")
	}
	if err == nil {
		err = coverRest(st, sale, &attempt, due, payment)
	}
	if err == nil && attempt.Card != "" {
		err = c.checkCard(st, attempt.Card)
	}
	return attempt, err
}

// beginAttempt checks that the hold can be paid, and applies old tickets, cash
// already taken and gift cards. due is what they leave.
func beginAttempt(st *step.Step, sale *domain.Sale, payment Payment) (attempt domain.Attempt, due money.Amount, err error) {
	if err := sale.CheckUnpinned(st.Now); err != nil {
		return attempt, 0, err
	}
	if payment.Seal != "" && payment.Seal != sale.Seal() {
		return attempt, 0, quoteChanged()
	}
	if st.Recovery.HasStray(sale.ID) {
		return attempt, 0, domain.Refuse(domain.ErrRestorePending, "Hold %s may have been paid in the period lost to the restore. Release it and hold the seats again.", sale.ID)
	}
	if old := sale.Replaces.Booking; old != "" && payment.Exchange == "" {
		return attempt, 0, domain.Refuse(domain.ErrInvalidInput, "Hold %s is in exchange for tickets of booking %s. Finish it as an exchange, or release it.", sale.ID, old)
	}
	attempt = domain.Attempt{
		Number: len(sale.Attempts) + 1, State: domain.Pending, Till: st.Request.Till, Clerk: st.Request.Who.Name(),
		Started: st.Now, Deadline: st.Now.Add(st.Venue.Rules.Pin),
	}
	due = sale.Quote.Total()
	if payment.Exchange != "" {
		if attempt.Exchange, err = checkExchange(st, sale, payment); err != nil {
			return attempt, 0, err
		}
		due -= attempt.Exchange.Discount + exchangeDeal(st, sale, attempt.Exchange).carried
	}
	attempt.Carried = sale.CashTaken(st.Now)
	due = takeCash(&attempt, attempt.Carried, due)
	if err := checkCouponFree(st, sale.Quote.Coupon); err != nil {
		return attempt, 0, err
	}
	for n, code := range payment.Gifts {
		if slices.Contains(payment.Gifts[:n], code) {
			return attempt, 0, domain.Refuse(domain.ErrGiftCardRefused, "Gift card %s is given twice.", code)
		}
		amount, err := takeFromGift(st, sale, code, due)
		if err != nil {
			return attempt, 0, err
		}
		add(&attempt, domain.Tender{Kind: domain.ByGift, Amount: amount, Gift: code})
		due -= amount
	}
	return attempt, due, nil
}

func quoteChanged() error {
	return domain.Refuse(domain.ErrQuoteChanged, "That is not this hold's present quote. Look at the hold again, and pay for what it has now.")
}

func add(a *domain.Attempt, tender domain.Tender) {
	if tender.Amount > 0 {
		a.Tenders = append(a.Tenders, tender)
	}
}

// takeCash puts cash towards what is due, with the rest as change, and gives what is then due.
func takeCash(a *domain.Attempt, cash, due money.Amount) money.Amount {
	taken := min(cash, due)
	a.Change += cash - taken
	if i := slices.IndexFunc(a.Tenders, func(t domain.Tender) bool { return t.Kind == domain.ByCash }); i >= 0 {
		a.Tenders[i].Amount += taken
	} else {
		add(a, domain.Tender{Kind: domain.ByCash, Amount: taken})
	}
	return due - taken
}

// takeFromGift refuses a card that has less to give than the customer thinks,
// rather than quietly putting more on their bank card.
func takeFromGift(st *step.Step, sale *domain.Sale, code domain.GiftCode, due money.Amount) (money.Amount, error) {
	switch card, found := st.GiftCard(code); {
	case !found:
		return 0, noSuchGiftCard(code)
	case slices.ContainsFunc(sale.Quote.Lines, func(l domain.Line) bool { return l.Kind == domain.GiftLine }):
		return 0, domain.Refuse(domain.ErrGiftCardRefused, "A gift card cannot buy a gift card. Sell the new one on its own.")
	case card.Balance == 0:
		return 0, domain.Refuse(domain.ErrGiftCardRefused, "Gift card %s has nothing left on it. Pay without it.", code)
	case card.Reserved > 0 && card.Balance-card.Reserved < due:
		return 0, domain.Refuse(domain.ErrGiftCardRefused, "Gift card %s is being used in another payment. Wait for that, or pay without it.", code)
	default:
		return min(due, card.Balance), nil
	}
}

// coverRest pays what is due with the cash, and the remainder with the card.
func coverRest(st *step.Step, sale *domain.Sale, attempt *domain.Attempt, due money.Amount, payment Payment) error {
	currency := st.Venue.Currency
	switch {
	case payment.Cash < 0 || payment.Cash > max(due+attempt.Carried, currency.Major(money.Limit)):
		return domain.Refuse(domain.ErrInvalidInput, "%s is not an amount of cash that can be taken.", currency.Format(payment.Cash))
	case payment.Cash+attempt.Change > 0 && !st.AtCounter():
		return domain.Refuse(domain.ErrForbidden, "Only a till can take cash or give change.")
	}
	cash, err := newCash(st, payment, attempt.Carried)
	if err != nil {
		return err
	}
	if due = takeCash(attempt, cash, due); due == 0 {
		return nil
	}
	if payment.Card == "" {
		return domain.Refuse(domain.ErrShortPayment, "%s is still to pay. Give enough cash, or a card for the rest.", currency.Format(due))
	}
	attempt.Card = payment.Card
	add(attempt, domain.Tender{Kind: domain.ByCard, Amount: due, Charge: domain.ChargeKey(sale.ID, attempt.Number)})
	return nil
}

func (c *core) checkCard(st *step.Step, card domain.Card) error {
	switch {
	case card == domain.MachineCard:
		return checkMachineCard(st)
	case st.Venue.Practice():
		return c.gateway.CheckCard(card)
	}
	return domain.Refuse(domain.ErrInvalidInput, "This venue takes cards on its card machine, so the only card is %q.", domain.MachineCard)
}

func lockPayment(st *step.Step, payment Payment) (*step.Seats, *domain.Sale, error) {
	if len(payment.Gifts) > maxGiftTenders {
		return nil, nil, domain.Refuse(domain.ErrInvalidInput, "One payment takes at most %d gift cards.", maxGiftTenders)
	}
	if payment.Exchange == "" {
		return st.LockSale(payment.Hold, domain.ErrNoSuchHold)
	}
	return st.LockSale(payment.Hold, domain.ErrNoSuchHold, payment.Exchange.Stem())
}
