package selling

import (
	"slices"
	"time"

	"boxoffice/domain"
	"boxoffice/domain/internal/step"
)

// VoidWindow is how long a till may void its last sale.
const VoidWindow = 5 * time.Minute

// VoidLast voids all that the till's last payment bought. Which that is gets decided
// under the key, so a repeat is about the same sale whatever has been sold since.
func (r Refunds) VoidLast(req domain.Request) (Refunded, error) {
	return r.cancel(step.Operation{Request: req, Right: domain.MaySell, Name: "void-last"}, func(st *step.Step) (Cancellation, error) {
		last, err := lastSale(st, st.Request.Till)
		return Cancellation{Booking: last, Grounds: Void, WholePayment: true}, err
	})
}

// lockCancelled locks the bookings that a cancellation is about. Of a whole
// payment, those are the ones with something left to take back.
func lockCancelled(st *step.Step, order Cancellation) (domain.Order, error) {
	_, sale, err := st.LockBooking(order.Booking)
	switch {
	case err != nil:
		return nil, err
	case order.WholePayment && order.Grounds != Void:
		return nil, domain.Refuse(domain.ErrInvalidInput, "Only a void takes back a whole payment. Cancel each booking by itself.")
	case !order.WholePayment || sale.Booking.Together == nil:
		return domain.Order{sale}, nil
	}
	all, err := lockHolds(st, sale.Booking.Together)
	if err != nil {
		return nil, err
	}
	all = slices.DeleteFunc(all, func(s *domain.Sale) bool { return !slices.ContainsFunc(s.Booking.Lines, domain.SoldLine.Stands) })
	if len(all) == 0 {
		return domain.Order{sale}, nil // whose refusal says what became of it
	}
	return all, nil
}

func lastSale(st *step.Step, till domain.Till) (domain.Code, error) {
	shift, _ := st.Shared.ShiftAt(till)
	if shift.LastSale == "" {
		return "", domain.Refuse(domain.ErrNoSuchBooking, "%s has sold nothing in this shift.", till)
	}
	return shift.LastSale, nil
}

func checkVoid(st *step.Step, sale *domain.Sale, order Cancellation) error {
	booking := sale.Booking
	// Under data format 1 a token could have a till's name, and so share its shift.
	shift, _ := st.Shared.ShiftAt(st.Request.Till)
	byToken := sale.Token != "" && booking.Clerk == sale.Token
	switch {
	case !st.AtCounter() || byToken || shift.LastSale != sale.ID && !slices.Contains(booking.Together, shift.LastSale):
		return domain.Refuse(domain.ErrCannotVoid, "A till can void only its own last sale. Cancel %s instead.", sale.ID)
	case st.Now.Sub(booking.At) > VoidWindow:
		return domain.Refuse(domain.ErrCannotVoid, "The last sale is more than %d minutes old. Cancel it instead.", int(VoidWindow.Minutes()))
	case len(order.Seats)+len(order.Items) > 0:
		return domain.Refuse(domain.ErrCannotVoid, "A void takes back the whole sale.")
	case sale.LastAttempt().Exchange != nil:
		// A void returns everything, which would undo the exchange's cap.
		return domain.Refuse(domain.ErrCannotVoid, "An exchange cannot be voided. Exchange it again, or cancel it.")
	case slices.ContainsFunc(booking.Lines, func(l domain.SoldLine) bool { return l.Status == domain.Exchanged }):
		return domain.Refuse(domain.ErrCannotVoid, "Part of the sale has been exchanged, so it cannot be taken back whole. Cancel the rest instead.")
	}
	return nil
}
