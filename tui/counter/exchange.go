package counter

import (
	"slices"

	"boxoffice/domain"
	"boxoffice/domain/seating"
	"boxoffice/tui/kit"
)

// exchange is old tickets that are to pay for a new hold. Until the payment
// starts the domain knows nothing of it, and the old tickets stand.
type exchange struct {
	booking  domain.Code
	choices  []domain.SeatChoice // the old seats, which lend their ticket types
	summary  string
	customer domain.Customer
	reason   string // for complimentary tickets
}

// nextHold stands for the code of the hold that the clerk is about to make.
const nextHold domain.Code = ""

func (e exchange) seats() (names []seating.Name) {
	for _, choice := range e.choices {
		names = append(names, choice.Seat)
	}
	return names
}

// startExchange sends the clerk to choose new seats for some of a booking's
// or, with none named, for all.
func (d *Desk) startExchange(sale domain.Found, only []seating.Name) {
	old := exchange{booking: sale.ID, customer: sale.Customer, reason: sale.Reason}
	for _, line := range sale.Booking.Lines {
		if line.Kind == domain.TicketLine && line.Stands() && (len(only) == 0 || slices.Contains(only, line.Seat)) {
			old.choices = append(old.choices, domain.SeatChoice{Seat: line.Seat, Type: line.Type})
		}
	}
	old.summary = seating.Summary(old.seats())
	// What cannot be cancelled cannot be exchanged, and it is kinder to hear so before choosing.
	kit.Read(d.shell, func() (domain.Refunded, error) {
		return d.Office.Refunds.Cancel(d.shell.Preview(), domain.Cancellation{Booking: sale.ID, Seats: old.seats()})
	}, func(domain.Refunded) {
		d.putDown()
		d.exchanges[nextHold], d.sold = old, domain.Found{}
		d.programme.point(sale.Showing)
		d.shell.Home()
	})
}

// carryExchange hands an exchange, if there is one, to the hold that replaces another.
func (d *Desk) carryExchange(from, to domain.Code) {
	if old, ok := d.exchanges[from]; ok {
		delete(d.exchanges, from)
		d.exchanges[to] = old
	}
}

// returnDifference hands over what an exchange has refunded on the old booking.
// It goes by the sale's record, since a pin may be settled on another screen or after a restart.
func (d *Desk) returnDifference(sale *domain.Sale) {
	paidBy := sale.Attempts[len(sale.Attempts)-1]
	if paidBy.Exchange == nil {
		return
	}
	kit.Read(d.shell, func() (domain.Found, error) { return d.get(paidBy.Exchange.Booking) }, func(old domain.Found) {
		_, parts := old.ReturnedByExchange(sale)
		d.HandOver(parts...)
	})
}
