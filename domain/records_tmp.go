package domain

import (
	"time"

	"boxoffice/domain/money"
)

// GiftCard is money kept for later.
type GiftCard struct {
	Code     GiftCode
	Balance  money.Amount
	Reserved money.Amount // the part of Balance that pins have spoken for
}

// CouponUse counts how often a coupon has been used, and how many pins have it reserved.
type CouponUse struct {
	Code           CouponCode
	Used, Reserved int
}

// ShiftNumber numbers the closing reports, from 1 and with no gaps.
type ShiftNumber int

// Shift is one till's drawer from opening to cash-up. Once closed it never changes.
type Shift struct {
	Number   ShiftNumber
	Till     Till
	Opened   time.Time
	OpenedBy string
	Float    money.Amount
	Totals   Tally
	Bookings int
	LastSale Code      // the one that the till may void
	Closed   time.Time // zero while open
	ClosedBy string
	Counted  money.Amount
}

// Open reports whether the shift has not been cashed up.
func (s Shift) Open() bool { return s.Closed.IsZero() }

// PartyStatus is where a party stands on a waitlist.
type PartyStatus string

// A party leaves the list when its offer ends, whether sold or not.
const (
	Waiting PartyStatus = "waiting"
	Offered PartyStatus = "offered"
	Gone    PartyStatus = "gone"
)

// Party is a group waiting for seats.
type Party struct {
	ID         Code
	Place      int // in the line, from 1
	Customer   Customer
	Size       int
	Accessible bool // it needs a wheelchair place
	Joined     time.Time
	Status     PartyStatus
	Hold       Code // its offer
}

// Recovery records that the file was restored from a backup.
type Recovery struct {
	LostFrom, LostTo time.Time
	Acknowledged     bool // until then nothing is sold
	Strays           []Stray
}

// Stray is a charge on which the bank and the restored file disagree.
type Stray struct {
	LedgerEntry
	Settled bool
}
