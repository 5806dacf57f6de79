package selling

import (
	"boxoffice/domain"
	"boxoffice/domain/exchanges"
	"boxoffice/domain/internal/step"
	"boxoffice/domain/money"
)

// cashToHandBack rounds a refund of a booking's cash. Each is rounded along with
// the earlier refunds of the same money, and the last is whatever is left, so
// that a customer who has it all back has exactly what they gave.
func cashToHandBack(st *step.Step, sale *domain.Sale, amount money.Amount) money.Amount {
	var paid, given, handed money.Amount
	refunded := amount
	for _, each := range exchanges.Linked(sale, func(code domain.Code) (*domain.Sale, bool) { return peek(st, code) }) {
		payment := each.LastAttempt()
		paid += payment.Paid(domain.ByCash)
		given += payment.Paid(domain.ByCash) + payment.Rounding
		for _, refund := range each.Refunds {
			if refund.To == domain.ByCash && refund.State != domain.CarriedOver {
				refunded, handed = refunded+refund.Amount, handed+refund.Handed()
			}
		}
	}
	rounded, left := st.Venue.InCash(max(0, refunded-handed)), max(0, given-handed)
	if refunded == paid || refunded < paid && rounded > left {
		return left
	}
	return rounded
}

// peek finds a sale without locking its show. If another till is refunding it
// this moment, the rounding may be out by a coin, but the books still balance.
func peek(st *step.Step, code domain.Code) (sale *domain.Sale, found bool) {
	if seats := st.Seats(code.Stem()); seats != nil {
		sale = st.SaleOf(seats, code)
		return sale, sale != nil
	}
	_ = st.Fail(st.Read(func(records domain.Records) error {
		sale, found = records.Sale(code)
		return nil
	}))
	return sale, found
}
