package domain

import (
	"fmt"
	"slices"
	"time"
)

// Recovery records that the file was restored from a backup.
type Recovery struct {
	LostFrom, LostTo time.Time
	Acknowledged     bool // until then nothing is sold
	Strays           []Stray
	Backup           string // the file that it came from
	Key              Key    // the request's, if it had one
}

// Stray is a charge on which the bank and the restored file disagree.
type Stray struct {
	LedgerEntry
	Settled bool
}

// Charged reports whether one of the sale's attempts has that key.
func (s *Sale) Charged(key PaymentKey) bool {
	return slices.ContainsFunc(s.Attempts, func(a Attempt) bool { return ChargeKey(s.ID, a.Number) == key })
}

// RefundsOn lists the refunds, in any state, on one of a sale's charges. They
// may belong to bookings paid with it, or to later ones: an exchange hands the charge on.
func RefundsOn(records Records, sale *Sale, charge PaymentKey) (refunds []Refund) {
	seen, next := map[Code]bool{sale.ID: true}, []*Sale{sale}
	visit := func(code Code) {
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
			if line.Status == Exchanged {
				visit(line.ExchangeFor)
			}
		}
	}
	return refunds
}

// Describe says what period is lost.
func (r *Recovery) Describe(venue *Venue) string {
	return fmt.Sprintf("Restored from a backup: whatever happened between %s and %s is lost, and seats sold then show as free.", venue.When(r.LostFrom), venue.When(r.LostTo))
}

// HasStray reports whether a sale had a charge in the lost period.
func (r *Recovery) HasStray(code Code) bool {
	return r != nil && slices.ContainsFunc(r.Strays, func(s Stray) bool { return s.Key.Sale() == code })
}
