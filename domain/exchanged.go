package domain

import (
	"boxoffice/domain/money"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Refundable is the most of it that an ordinary refund returns.
func (i Inheritance) Refundable() money.Amount { return i.Amount.Share(i.Cap) }

// RefundParts divides a ticket's price by the most that each part can return at the given share.
func (l SoldLine) RefundParts(share money.Percent) []Inheritance {
	parts := []Inheritance{{Amount: l.Paid(), Cap: share}}
	for _, part := range l.Inherited {
		parts[0].Amount -= part.Amount
		if part.Cap >= share {
			parts[0].Amount += part.Amount
			continue
		}
		parts = append(parts, part)
	}
	return parts
}

// ExchangedFor starts the reason of each refund that an exchange makes.
func ExchangedFor(replacement Code) string { return "exchanged for " + string(replacement) }

// ReturnedByExchange is what came back on this booking when some of its
// tickets were exchanged for another, which has been paid.
func (s *Sale) ReturnedByExchange(replacement *Sale) (total money.Amount, parts []Refund) {
	for _, line := range s.Tickets() {
		if line.ExchangeFor == replacement.ID {
			total += line.Refunded
		}
	}
	// A later refund may have been given the same words as its reason.
	left := total
	for _, refund := range s.Refunds {
		if left > 0 && strings.HasPrefix(refund.Reason, ExchangedFor(replacement.ID)) {
			parts, left = append(parts, refund), left-refund.Amount
		}
	}
	return total, parts
}

// KeptByExchange is what the policy still keeps of this booking's tickets that
// were exchanged for another, which has been paid, and why.
func (f Found) KeptByExchange(replacement *Sale) (kept money.Amount, why string) {
	for _, line := range f.Tickets() {
		if line.ExchangeFor == replacement.ID {
			kept += line.Forfeit()
		}
	}
	if kept == 0 {
		return 0, ""
	}
	paidBy := replacement.Attempts[len(replacement.Attempts)-1]
	return kept, f.ExplainExchange(paidBy.Exchange, paidBy.Started)
}

// ExplainExchange says why an exchange of this booking's tickets keeps money.
func (f Found) ExplainExchange(exchange *Exchange, at time.Time) string {
	capped := slices.ContainsFunc(exchange.Lines, func(i int) bool { return len(f.Booking.Lines[i].RefundParts(exchange.Share)) > 1 })
	return ExplainPolicy(max(0, f.Showing.Start.Sub(at)), exchange.Share, capped)
}

// DifferenceToTell is ReturnedByExchange without the parts that were left owed
// and have since been claimed: the till that claimed them has been told.
func (s *Sale) DifferenceToTell(replacement *Sale) []Refund {
	_, parts := s.ReturnedByExchange(replacement)
	leftOwed := replacement.Attempts[len(replacement.Attempts)-1].Card != ""
	return slices.DeleteFunc(parts, func(r Refund) bool {
		return leftOwed && (r.State == Claimed || r.State == Repaid && r.To == ByCash)
	})
}

// ExplainPolicy says what tickets get back at some notice. capped says that an earlier exchange makes it less.
func ExplainPolicy(left time.Duration, share money.Percent, capped bool) string {
	refund := "a " + share.String() + " refund"
	switch share {
	case 0:
		refund = "no refund"
	case money.Whole:
		refund = "a full refund"
	}
	why := "with " + notice(left) + " to go, tickets get " + refund
	if capped {
		why += ", less after an earlier exchange"
	}
	return why
}

// notice rounds down, so it never claims a period that was just missed.
func notice(d time.Duration) string {
	switch day := 24 * time.Hour; {
	case d >= 3*day:
		return Count(int(d/day), "day")
	case d >= time.Hour:
		return fmt.Sprintf("%dh %02dm", d/time.Hour, d%time.Hour/time.Minute)
	}
	return Count(int(d/time.Minute), "minute")
}
