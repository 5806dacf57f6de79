package domain

import (
	"slices"
	"time"

	"boxoffice/domain/money"
)

// Cash that was taken beside a card that failed is in the drawer, so it pays
// towards the next try. It is recorded as a refund that falls due only when the
// hold ends unsold: like expiry, that needs nothing to run.

// CashTaken is the cash that earlier tries have left for the hold's next.
func (s *Sale) CashTaken(now time.Time) (total money.Amount) {
	for _, refund := range s.Refunds {
		if s.waitsForNextTry(refund, now) {
			total += refund.Amount
		}
	}
	return total
}

// RefundsAt is the sale's refunds, without cash that has paid or may yet pay towards it.
func (s *Sale) RefundsAt(now time.Time) []Refund {
	return slices.DeleteFunc(slices.Clone(s.Refunds), func(r Refund) bool { return r.State == CarriedOver || s.waitsForNextTry(r, now) })
}

func (s *Sale) waitsForNextTry(refund Refund, now time.Time) bool {
	return refund.To == ByCash && refund.State == Owed && s.Live(now) && !s.Pinned()
}

// setCashAside follows a card that took nothing. It edits sale, which must be a clone.
func (st *step) setCashAside(sale *Sale, attempt Attempt) {
	cash := attempt.Paid(ByCash)
	if cash == 0 {
		return
	}
	refund := Refund{To: ByCash, Amount: cash, Till: attempt.Till, Reason: "the card did not pay the rest", Reverses: Tally{Unsold: -cash}}
	if withdrawn := attempt.State == Pending; withdrawn || !sale.Live(st.now) {
		st.owe(sale, refund)
		return
	}
	entry := aboutRefund(sale, *st.addRefund(sale, refund), EventCashCarried)
	entry.Detail = ""
	st.note(entry)
}

// spendCashTaken is the sale as it is once an attempt has taken that cash over.
func (s *Sale) spendCashTaken(now time.Time) *Sale {
	if len(s.Refunds) == 0 {
		return s
	}
	next := s.clone()
	for i, refund := range s.Refunds {
		if s.waitsForNextTry(refund, now) {
			next.Refunds[i].State = CarriedOver
		}
	}
	return next
}

// newCash is the part of a payment's cash that is handed over now. Beside a
// card, Cash is the whole cash part, so that the same split with another card
// counts the same note once.
func (st *step) newCash(payment Payment, taken money.Amount) (money.Amount, error) {
	if payment.Card == "" || payment.Cash == 0 {
		return payment.Cash, nil
	}
	if payment.Cash < taken {
		return 0, Refuse(ErrInvalidInput, "%s in cash has already been taken for this hold. Give the card alone, or all the cash including that.", st.venue.Currency.Format(taken))
	}
	return payment.Cash - taken, nil
}
