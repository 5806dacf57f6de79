package domain

import "boxoffice/domain/money"

// GiftCard is money kept for later.
type GiftCard struct {
	Code     GiftCode
	Balance  money.Amount
	Reserved money.Amount // the part of Balance that pins have spoken for
}

// CouponCode is a coupon's code in upper case.
type CouponCode string

// Coupon takes AmountOff or PercentOff off a bill.
type Coupon struct {
	Code       CouponCode
	AmountOff  money.Amount
	PercentOff money.Percent
	Uses       int // 0 is unlimited
	LastDay    Day // 0 is no last day
	MaxTickets int `json:",omitzero"` // if set, it applies only to that many tickets, the dearest
}

// CouponUse counts the bookings that use a coupon, and how many pins have it reserved.
type CouponUse struct {
	Code           CouponCode
	Used, Reserved int
}
