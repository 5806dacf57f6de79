package selling

import (
	"cmp"
	"slices"

	"boxoffice/domain"
	"boxoffice/domain/internal/step"
	"boxoffice/domain/money"
)

// applyCoupon spreads a coupon over the lines. One that the hold already had
// is not checked again until the pin.
func applyCoupon(st *step.Step, quote domain.Quote, code, had domain.CouponCode) (domain.Quote, error) {
	if code == "" {
		return quote, nil
	}
	coupon, known := st.Venue.Coupon(domain.CouponCode(domain.CleanText(string(code))))
	switch {
	case !known:
		return quote, domain.Refuse(domain.ErrCouponRefused, "There is no coupon %q. Check its spelling.", code)
	case coupon.Code == had:
	case coupon.LastDay != 0 && st.Venue.DayOf(st.Now) > coupon.LastDay:
		return quote, domain.Refuse(domain.ErrCouponRefused, "Coupon %s ran out on %s.", coupon.Code, coupon.LastDay)
	case coupon.Uses > 0 && st.CouponUse(coupon.Code).Used >= coupon.Uses:
		return quote, couponUsedUp(coupon.Code)
	}
	if coupon.MaxTickets > 0 && len(quote.Seats()) == 0 {
		return quote, domain.Refuse(domain.ErrCouponRefused, "Coupon %s is for tickets, and this sale has none.", coupon.Code)
	}
	weights := coveredPrices(coupon, quote.Lines)
	bill := money.Sum(weights, func(price money.Amount) money.Amount { return price })
	for i, discount := range money.Spread(min(bill, coupon.AmountOff+bill.Scale(coupon.PercentOff)), weights) {
		quote.Lines[i].Discount = discount
	}
	quote.Coupon = coupon.Code
	return quote, nil
}

// coveredPrices gives the price of each line that a coupon applies to, and zero for the others.
func coveredPrices(coupon domain.Coupon, lines []domain.Line) []money.Amount {
	var covered []int
	for i, line := range lines {
		if line.Kind == domain.TicketLine || line.Kind == domain.ItemLine && coupon.MaxTickets == 0 {
			covered = append(covered, i)
		}
	}
	if coupon.MaxTickets > 0 {
		slices.SortStableFunc(covered, func(a, b int) int { return cmp.Compare(lines[b].Price, lines[a].Price) })
		covered = covered[:min(len(covered), coupon.MaxTickets)]
	}
	prices := make([]money.Amount, len(lines))
	for _, i := range covered {
		prices[i] = lines[i].Price
	}
	return prices
}

// checkCouponFree refuses a pin for which no use is left to reserve.
func checkCouponFree(st *step.Step, code domain.CouponCode) error {
	coupon, known := st.Venue.Coupon(code)
	if !known || coupon.Uses == 0 {
		return nil
	}
	switch use := st.CouponUse(code); {
	case use.Used >= coupon.Uses:
		return couponUsedUp(code)
	case use.Used+use.Reserved >= coupon.Uses:
		return domain.Refuse(domain.ErrCouponRefused, "Coupon %s is being used in another payment. Wait for that, or sell without it.", code)
	}
	return nil
}

func couponUsedUp(code domain.CouponCode) error {
	return domain.Refuse(domain.ErrCouponRefused, "Coupon %s has been used up. Sell without it.", code)
}

// freeCoupon gives a use back if the terms, which have just been applied, ended it.
func freeCoupon(st *step.Step, sale *domain.Sale, terms cancelTerms) {
	lines := sale.Booking.Lines
	usedIt := slices.ContainsFunc(terms.lines, func(i int) bool { return lines[i].Kind != domain.GiftLine }) ||
		slices.ContainsFunc(terms.kept, func(i int) bool { return lines[i].Status == domain.Cancelled })
	if usedIt && !sale.Booking.UsesCoupon() {
		st.CountCoupon(sale.Quote.Coupon, -1, 0)
	}
}

// discountToCarry is what the old tickets' coupon takes off the new. It shrinks
// with the price, as it does when tickets are cancelled, and never grows. A
// sale has one coupon, so a hold that has its own gets none.
func discountToCarry(old *domain.Sale, lines []int, quote domain.Quote) money.Amount {
	if quote.Coupon != "" {
		return 0
	}
	var discount, was money.Amount
	for _, i := range lines {
		discount, was = discount+old.Booking.Lines[i].Discount, was+old.Booking.Lines[i].Price
	}
	now := min(was, money.Sum(quote.Lines, func(l domain.Line) money.Amount { return l.PriceIf(domain.TicketLine) }))
	return money.Spread(discount, []money.Amount{now, was - now})[0]
}

// withTicketDiscount is the quote with a discount spread over its tickets.
func withTicketDiscount(q domain.Quote, coupon domain.CouponCode, discount money.Amount) domain.Quote {
	if discount == 0 {
		return q
	}
	q.Lines, q.Coupon = slices.Clone(q.Lines), coupon
	prices := make([]money.Amount, len(q.Lines))
	for i, line := range q.Lines {
		prices[i] = line.PriceIf(domain.TicketLine)
	}
	for i, share := range money.Spread(discount, prices) {
		q.Lines[i].Discount = share
	}
	return q
}
