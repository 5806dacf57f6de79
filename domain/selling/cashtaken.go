package selling

import (
	"boxoffice/domain"
	"boxoffice/domain/internal/step"
	"boxoffice/domain/money"
)

// setCashAside follows a card that took nothing. It edits sale, which must be a clone.
func setCashAside(st *step.Step, sale *domain.Sale, attempt domain.Attempt) {
	cash := sale.Stake(attempt, domain.ByCash)
	if cash == 0 {
		return
	}
	refund := domain.Refund{To: domain.ByCash, Amount: cash, Till: attempt.Till, Reason: "the card did not pay the rest", Reverses: domain.Tally{Unsold: -cash}}
	if !sale.Live(st.Now) {
		owe(st, sale, refund)
		return
	}
	entry := aboutRefund(sale, *addRefund(st, sale, refund), domain.EventCashCarried)
	entry.Detail = ""
	st.Note(entry)
}

// spendCashTaken marks that cash as taken over by the attempt that is about to begin.
func spendCashTaken(st *step.Step, seats *step.Seats, sale *domain.Sale) {
	for i, refund := range sale.Refunds {
		if sale.WaitsForNextTry(refund, st.Now) {
			sale = sale.Clone()
			sale.Refunds[i].State = domain.CarriedOver
			seats.Amend(sale)
		}
	}
}

// newCash is the part of a payment's cash that is handed over now. Beside a
// card, Cash is the whole cash part, so that the same split with another card
// counts the same note once.
func newCash(st *step.Step, payment Payment, taken money.Amount) (money.Amount, error) {
	if payment.Card == "" || payment.Cash == 0 {
		return payment.Cash, nil
	}
	if payment.Cash < taken {
		return 0, domain.Refuse(domain.ErrInvalidInput, "%s in cash has already been taken for this hold. Give the card alone, or all the cash including that.", st.Venue.Currency.Format(taken))
	}
	return payment.Cash - taken, nil
}
