package selling

import (
	"slices"

	"boxoffice/domain"
	"boxoffice/domain/internal/step"
)

// The most that one payment takes of each.
const (
	maxHolds       = 20
	maxGiftTenders = 20
)

// lockPayment locks every show that a payment touches, and gives its holds.
func lockPayment(st *step.Step, payment Payment) (domain.Order, error) {
	holds := payment.holds()
	switch {
	case len(payment.Gifts) > maxGiftTenders:
		return nil, domain.Refuse(domain.ErrInvalidInput, "One payment takes at most %d gift cards.", maxGiftTenders)
	case len(holds) > maxHolds:
		return nil, domain.Refuse(domain.ErrInvalidInput, "One payment takes at most %d holds.", maxHolds)
	case payment.Exchange != "" && len(holds) > 1:
		return nil, domain.Refuse(domain.ErrInvalidInput, "An exchange is paid by itself. Pay for the other shows apart.")
	case payment.Exchange != "":
		return lockHolds(st, holds, payment.Exchange.Stem())
	}
	return lockHolds(st, holds)
}

// lockHolds takes all the locks first, in order, so that the holds are seen at one moment.
func lockHolds(st *step.Step, holds []domain.Code, stems ...domain.Stem) (domain.Order, error) {
	for _, code := range holds[1:] {
		stems = append(stems, code.Stem())
	}
	order := make(domain.Order, len(holds))
	for i, code := range holds {
		if slices.Contains(holds[:i], code) {
			return nil, domain.Refuse(domain.ErrInvalidInput, "Hold %s is given twice.", code)
		}
		_, sale, err := st.LockSale(code, domain.ErrNoSuchHold, stems...)
		if err != nil {
			return nil, err
		}
		order[i] = sale
	}
	return order, nil
}

// lockOrder gives all the holds that one of a locked sale's attempts pays for.
func lockOrder(st *step.Step, sale *domain.Sale, attempt domain.Attempt) (domain.Order, error) {
	if attempt.Joint == nil {
		return domain.Order{sale}, nil
	}
	return lockHolds(st, attempt.Joint.Holds)
}

// Withdraw ends a hold on a manager's word, pinned or not. Money that arrives later
// is refunded. Holds under the same pin end with it, since all are sold or none.
func Withdraw(st *step.Step, hold *domain.Sale, reason string) (*domain.Sale, error) {
	pin, pinned := hold.Pin()
	order, err := lockOrder(st, hold, pin)
	if err != nil {
		return nil, err
	}
	for i, sale := range order {
		seats := st.Seats(sale.ID.Stem())
		if order[i], err = seats.End(sale.ID, domain.Withdrawn, st.Now); err != nil {
			return nil, err
		}
		if pinned {
			order[i] = releaseTenders(st, seats, order[i])
		}
		noteEnded(st, reason, order[i])
	}
	return order.Find(hold.ID), nil
}
