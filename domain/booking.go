package domain

import (
	"time"

	"boxoffice/domain/money"
	"boxoffice/domain/seating"
)

// Booking is a paid hold. It has the hold's code.
type Booking struct {
	Lines   []SoldLine
	Tenders []Tender // they add up to the lines, and include any inherited in an exchange
	Change  money.Amount
	At      time.Time
	Till    Till
	Clerk   string
	Prints  int // how often its tickets have been sent to a printer
}

// LineStatus is what has become of a ticket, an item or a gift card.
type LineStatus string

// Completed, and a NoShow that nobody marked, are never stored: StatusAt works them out.
const (
	Valid     LineStatus = "sold"
	Admitted  LineStatus = "admitted"
	Completed LineStatus = "completed"
	NoShow    LineStatus = "no_show"
	Cancelled LineStatus = "cancelled"
	Exchanged LineStatus = "exchanged"
)

// SoldLine is a line of a booking.
type SoldLine struct {
	Line
	Ticket TicketCode // a ticket's
	Gift   GiftCode   // the gift card that a GiftLine bought
	Status LineStatus
	// Changed and ChangedAt say when and where Status last changed.
	Changed   time.Time
	ChangedAt Till
	Refunded  money.Amount
	Moved     money.Amount // carried into an exchange
	// ExchangeFor is the hold that has this ticket pinned or, once it is
	// Exchanged, the booking that replaced it.
	ExchangeFor Code
	Inherited   []Inheritance
	Waived      money.Amount // kept when the line ended, and returned later
}

// Inheritance is a part of a ticket's price that an older ticket paid. No
// ordinary refund returns more than Cap of it.
type Inheritance struct {
	Amount money.Amount
	Cap    money.Percent
}

// Stands reports whether the line has been neither cancelled nor exchanged.
// A ticket that stands has its seat.
func (l SoldLine) Stands() bool { return l.Status != Cancelled && l.Status != Exchanged }

// StatusAt is the line's status, given the time and when its show ends.
func (l SoldLine) StatusAt(now, showEnd time.Time) LineStatus {
	switch {
	case l.Kind != TicketLine || now.Before(showEnd):
		return l.Status
	case l.Status == Admitted:
		return Completed
	case l.Status == Valid:
		return NoShow
	}
	return l.Status
}

// Kept is the money that the venue keeps from the line.
func (l SoldLine) Kept() money.Amount { return l.Paid() - l.PaidBack() - l.Moved }

// PaidBack is all that the line has had refunded, at its end or since.
func (l SoldLine) PaidBack() money.Amount { return l.Refunded + l.Waived }

// Forfeit is what the refund policy has kept of a line that no longer stands.
func (l SoldLine) Forfeit() money.Amount {
	if l.Stands() {
		return 0
	}
	return l.Kept()
}

// KeptTax is the tax inside Kept.
func (l SoldLine) KeptTax() money.Amount {
	return l.Tax() - (l.PaidBack() + l.Moved).IncludedTax(l.TaxRate)
}

// Total is what the booking cost.
func (b *Booking) Total() money.Amount { return sum(b.Lines, SoldLine.Paid) }

// Forfeit is what the refund policy has kept, which a manager can still return.
func (b *Booking) Forfeit() money.Amount { return sum(b.Lines, SoldLine.Forfeit) }

// Seats names the seats that the booking still has.
func (b *Booking) Seats() []seating.Name {
	seats := make([]seating.Name, 0, len(b.Lines))
	for _, line := range b.Lines {
		if line.Kind == TicketLine && line.Stands() {
			seats = append(seats, line.Seat)
		}
	}
	return seats
}

// Status is Valid while any line stands, and then Exchanged or Cancelled.
func (b *Booking) Status() LineStatus {
	status := Cancelled
	for _, line := range b.Lines {
		if line.Stands() {
			return Valid
		}
		if line.Status == Exchanged {
			status = Exchanged
		}
	}
	return status
}
