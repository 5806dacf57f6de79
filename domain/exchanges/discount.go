package exchanges

import (
	"slices"

	"boxoffice/domain"
	"boxoffice/domain/money"
)

// DiscountToCarry is what the old tickets' coupon takes off the new. It shrinks
// with the price, as it does when tickets are cancelled, and never grows. A
// sale has one coupon, so a hold that has its own gets none.
func DiscountToCarry(old *domain.Sale, lines []int, quote domain.Quote) money.Amount {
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
	prices := domain.Map(q.Lines, func(l domain.Line) money.Amount { return l.PriceIf(domain.TicketLine) })
	for i, share := range money.Spread(discount, prices) {
		q.Lines[i].Discount = share
	}
	return q
}
