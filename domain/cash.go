package domain

import (
	"cmp"
	"slices"
	"time"

	"boxoffice/domain/money"
)

// InCash is what changes hands when an amount is paid, or paid back, in cash.
func (v *Venue) InCash(amount money.Amount) money.Amount {
	return amount.Round(cmp.Or(v.Rules.CashRounding, v.Currency.CashStep()))
}

// Rounding is how much more than an amount that is or, if negative, less.
func (v *Venue) Rounding(amount money.Amount) money.Amount { return v.InCash(amount) - amount }

// Cash that was taken beside a card that failed is in the drawer, so it pays
// towards the next try. It is recorded as a refund that falls due only when the
// hold ends unsold: like expiry, that needs nothing to run.

// CashTaken is the cash that earlier tries have left for the hold's next.
func (s *Sale) CashTaken(now time.Time) (total money.Amount) {
	for _, refund := range s.Refunds {
		if s.WaitsForNextTry(refund, now) {
			total += refund.Amount
		}
	}
	return total
}

// RefundsAt is the sale's refunds, without cash that has paid or may yet pay towards it.
func (s *Sale) RefundsAt(now time.Time) []Refund {
	return slices.DeleteFunc(slices.Clone(s.Refunds), func(r Refund) bool { return r.State == CarriedOver || s.WaitsForNextTry(r, now) })
}

// WaitsForNextTry reports whether a refund is such cash.
func (s *Sale) WaitsForNextTry(refund Refund, now time.Time) bool {
	return refund.To == ByCash && refund.State == Owed && s.Live(now) && !s.Pinned()
}
