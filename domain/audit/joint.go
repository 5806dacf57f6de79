package audit

import (
	"slices"

	"boxoffice/domain"
	"boxoffice/domain/money"
)

// checkJoint checks that holds paid together fared alike, and that their shares make the whole.
func (a *auditor) checkJoint(sale *domain.Sale) {
	if sale.Booking != nil && !slices.Equal(sale.Booking.Together, sale.LastAttempt().Together()) {
		a.breach("Booking %s and its payment disagree on what else was paid for.", sale.ID)
	}
	for _, attempt := range sale.Attempts {
		if attempt.Joint == nil {
			continue
		}
		var card, cash money.Amount
		for _, code := range attempt.Joint.Holds {
			other, share := a.shareOf(code, attempt.Joint.Charge)
			if other == nil || share.State != attempt.State || !tookNothing(attempt.State) && other.End != sale.End {
				a.breach("Holds %s and %s were paid together, but have not fared alike.", sale.ID, code)
				return
			}
			card, cash = card+share.Paid(domain.ByCard), cash+share.Paid(domain.ByCash)
		}
		if card != attempt.Joint.Card || cash != attempt.Joint.Cash {
			a.breach("Payment %s was for %s by card and %s in cash, but its shares come to %s and %s.", attempt.Joint.Charge, attempt.Joint.Card, attempt.Joint.Cash, card, cash)
		}
	}
}

// shareOf finds a hold and its part in a joint payment. The hold is nil if it has none.
func (a *auditor) shareOf(code domain.Code, payment domain.PaymentKey) (*domain.Sale, domain.Attempt) {
	if sale, found := a.records.Sale(code); found {
		for _, attempt := range sale.Attempts {
			if sale.KeyOf(attempt) == payment {
				return sale, attempt
			}
		}
	}
	return nil, domain.Attempt{}
}
