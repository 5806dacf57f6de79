package simulation

import (
	"slices"

	"boxoffice/domain"
	"boxoffice/domain/money"
)

func keptOf(lines []*line) (total money.Amount) {
	for _, l := range lines {
		total += l.kept
	}
	return total
}

// followKept takes from the office how the money that a booking keeps is spread
// over its lines, which depends on rounding, and checks the whole.
func (w *world) followKept(h *hold) {
	var left money.Amount
	for _, t := range h.tenders {
		left += t.amount
	}
	for i, sold := range w.office.Sale(h.code).Booking.Lines {
		h.lines[i].kept = sold.Forfeit()
	}
	want := left - paidFor(those(h.lines, (*line).stands))
	w.check(keptOf(h.lines) == want, "%s keeps %d, want %d", h.code, keptOf(h.lines), want)
	w.countCoupon(h)
}

// countCoupon has a booking count as a use until all that was discounted is refunded or exchanged.
func (m *model) countCoupon(h *hold) {
	uses := slices.ContainsFunc(h.lines, func(l *line) bool {
		return l.kind != domain.GiftLine && (l.stands() || l.status == domain.Cancelled && l.kept > 0)
	})
	if uses && !h.usesCoupon {
		m.coupons[h.coupon].used++
	} else if !uses && h.usesCoupon {
		m.coupons[h.coupon].used--
	}
	h.usesCoupon = uses
}

func (w *world) checkCoupons() {
	w.must(w.office.Read(func(records domain.Records) error {
		for use := range records.CouponUses() {
			w.check(use.Used == w.coupons[use.Code].used, "coupon %+v, want %+v", use, w.coupons[use.Code])
		}
		return nil
	}))
}

// discountFor is what old tickets' coupon takes off a hold: no more than before, and less in step with the price.
func discountFor(h *hold, old []*line) money.Amount {
	var was money.Amount
	for _, l := range old {
		was += l.price
	}
	if h.coupon != "" || was == 0 {
		return 0
	}
	return (2*(was-paidFor(old))*min(was, paidFor(h.tickets())) + was) / (2 * was)
}

// cashTaken is what failed tries have left in the drawer for a hold's next.
func (w *world) cashTaken(h *hold) (total money.Amount) {
	for _, r := range h.refunds {
		if r.state == domain.Owed && w.idle(h) {
			total += r.amount
		}
	}
	return total
}

// confirmCash says whether cash that a screen was handing back reached the customer.
func (w *world) confirmCash(r *refund, key domain.PaymentKey, handed bool) {
	if _, ok := ask(w, key, nil, func(req domain.Request) (*domain.Sale, error) { return w.office.Refunds.ConfirmCash(req, key, handed) }); !ok {
		return
	}
	if r.unconfirmed = false; !handed {
		w.saw("not handed back")
		r.state = domain.Owed
		w.handOver(r, -1)
	}
}

// unsettledAt adds up the money that is not final at a till.
func (w *world) unsettledAt(till domain.Till) (total money.Amount) {
	for _, h := range w.holds {
		if h.open != nil && h.open.till == till {
			total += h.open.paid(domain.ByCard)
		}
		if h.pinned() && h.open.till == till {
			total += h.open.paid(domain.ByCash)
		}
		for _, r := range h.refunds {
			switch {
			case r.till != till:
			case r.state == domain.Owed && w.idle(h):
				total += r.amount // it pays towards the next try
			case r.state == domain.Owed || r.state == domain.Claimed || r.unconfirmed:
				total += r.amount + r.rounding
			}
		}
	}
	return total
}
