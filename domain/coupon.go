package domain

import (
	"slices"

	"boxoffice/domain/money"
)

// CouponUse counts the bookings that use a coupon, and how many pins have it reserved.
type CouponUse struct {
	Code           CouponCode
	Used, Reserved int
}

// applyCoupon spreads a coupon over the lines. One that the hold already had
// is not checked again until the pin.
func (st *step) applyCoupon(quote Quote, code, had CouponCode) (Quote, error) {
	if code == "" {
		return quote, nil
	}
	coupon, known := st.venue.Coupon(CouponCode(CleanText(string(code))))
	switch {
	case !known:
		return quote, Refuse(ErrCouponRefused, "There is no coupon %q. Check its spelling.", code)
	case coupon.Code == had:
	case coupon.LastDay != 0 && st.venue.DayOf(st.now) > coupon.LastDay:
		return quote, Refuse(ErrCouponRefused, "Coupon %s ran out on %s.", coupon.Code, coupon.LastDay)
	case coupon.Uses > 0 && st.share().coupons[coupon.Code].Used >= coupon.Uses:
		return quote, couponUsedUp(coupon.Code)
	}
	weights := make([]money.Amount, len(quote.Lines))
	var bill money.Amount
	for i, line := range quote.Lines {
		if line.Kind != GiftLine {
			weights[i] = line.Price
			bill += line.Price
		}
	}
	for i, discount := range money.Spread(min(bill, coupon.AmountOff+bill.Scale(coupon.PercentOff)), weights) {
		quote.Lines[i].Discount = discount
	}
	quote.Coupon = coupon.Code
	return quote, nil
}

// checkCouponFree refuses a pin for which no use is left to reserve.
func (st *step) checkCouponFree(code CouponCode) error {
	coupon, known := st.venue.Coupon(code)
	if !known || coupon.Uses == 0 {
		return nil
	}
	switch use := st.share().coupons[code]; {
	case use.Used >= coupon.Uses:
		return couponUsedUp(code)
	case use.Used+use.Reserved >= coupon.Uses:
		return Refuse(ErrCouponRefused, "Coupon %s is being used in another payment. Wait for that, or sell without it.", code)
	}
	return nil
}

func couponUsedUp(code CouponCode) error {
	return Refuse(ErrCouponRefused, "Coupon %s has been used up. Sell without it.", code)
}

func (st *step) countCoupon(code CouponCode, used, reserved int) {
	if code == "" {
		return
	}
	old := st.share().coupons[code]
	use := CouponUse{Code: code, Used: max(0, old.Used+used), Reserved: old.Reserved + reserved}
	remember(st, st.shared.coupons, code, use)
	st.change.CouponUses = append(st.change.CouponUses, use)
}

// UsesCoupon reports whether the booking counts as a use of its coupon, if it
// has one. It does until all that was discounted has been refunded in full or
// exchanged; the new tickets of an exchange count in their turn.
func (b *Booking) UsesCoupon() bool {
	return slices.ContainsFunc(b.Lines, func(l SoldLine) bool {
		return l.Kind != GiftLine && (l.Stands() || l.Status == Cancelled && l.Forfeit() > 0)
	})
}

// freeCoupon gives a use back if the terms, which have just been applied, ended it.
func (st *step) freeCoupon(sale *Sale, terms cancelTerms) {
	lines := sale.Booking.Lines
	usedIt := slices.ContainsFunc(terms.lines, func(i int) bool { return lines[i].Kind != GiftLine }) ||
		slices.ContainsFunc(terms.kept, func(i int) bool { return lines[i].Status == Cancelled })
	if usedIt && !sale.Booking.UsesCoupon() {
		st.countCoupon(sale.Quote.Coupon, -1, 0)
	}
}

// discountToCarry is what the old tickets' coupon takes off the new. It shrinks
// with the price, as it does when tickets are cancelled, and never grows. A
// sale has one coupon, so a hold that has its own gets none.
func discountToCarry(old *Sale, lines []int, quote Quote) money.Amount {
	if quote.Coupon != "" {
		return 0
	}
	var discount, was money.Amount
	for _, i := range lines {
		discount, was = discount+old.Booking.Lines[i].Discount, was+old.Booking.Lines[i].Price
	}
	now := min(was, sum(quote.Lines, func(l Line) money.Amount { return l.priceIf(TicketLine) }))
	return money.Spread(discount, []money.Amount{now, was - now})[0]
}

// withTicketDiscount is the quote with a discount spread over its tickets.
func (q Quote) withTicketDiscount(coupon CouponCode, discount money.Amount) Quote {
	if discount == 0 {
		return q
	}
	q.Lines, q.Coupon = slices.Clone(q.Lines), coupon
	prices := make([]money.Amount, len(q.Lines))
	for i, line := range q.Lines {
		prices[i] = line.priceIf(TicketLine)
	}
	for i, share := range money.Spread(discount, prices) {
		q.Lines[i].Discount = share
	}
	return q
}
