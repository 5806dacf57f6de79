package exchanges

import "boxoffice/domain"

// RefundsOn lists the refunds, in any state, on one of a sale's charges. They
// may belong to bookings paid with it, or to later ones: an exchange hands the charge on.
func RefundsOn(records domain.Records, sale *domain.Sale, charge domain.PaymentKey) (refunds []domain.Refund) {
	seen, next := map[domain.Code]bool{sale.ID: true}, []*domain.Sale{sale}
	visit := func(code domain.Code) {
		if seen[code] {
			return
		}
		seen[code] = true
		if other, found := records.Sale(code); found {
			next = append(next, other)
		}
	}
	if sale.Booking != nil {
		for _, code := range sale.Booking.Together {
			visit(code)
		}
	}
	for ; len(next) > 0; next = next[1:] {
		for _, refund := range next[0].Refunds {
			if refund.Charge == charge {
				refunds = append(refunds, refund)
			}
		}
		for _, line := range next[0].Tickets() {
			if line.Status == domain.Exchanged {
				visit(line.ExchangeFor)
			}
		}
	}
	return refunds
}
