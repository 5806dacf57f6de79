package domain

import "boxoffice/domain/money"

// CouponUse counts how often a coupon has been used, and how many pins have it reserved.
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
	use := CouponUse{Code: code, Used: old.Used + used, Reserved: old.Reserved + reserved}
	remember(st, st.shared.coupons, code, use)
	st.change.CouponUses = append(st.change.CouponUses, use)
}
