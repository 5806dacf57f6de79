package selling

import (
	"cmp"
	"fmt"

	"boxoffice/domain"
	"boxoffice/domain/internal/step"
)

// Renaming corrects a booking's customer. What is nil stays, and what is empty is removed.
type Renaming struct {
	Booking     domain.Code
	Name, Phone *string
}

// Rename corrects who a booking is for. Find then knows only the new name and number.
func (s Sales) Rename(req domain.Request, order Renaming) (*domain.Sale, error) {
	sale, err := Run(s.core.Runner, step.Sell(req, "rename", order), func(st *step.Step) (*domain.Sale, error) {
		seats, sale, err := st.LockBooking(order.Booking)
		if err != nil {
			return nil, err
		}
		old := sale.Customer
		customer, err := cleanCustomer(domain.Customer{Name: *cmp.Or(order.Name, &old.Name), Phone: *cmp.Or(order.Phone, &old.Phone)})
		if err != nil || customer == old {
			return sale, err
		}
		sale = sale.Clone()
		sale.Customer = customer
		st.Note(domain.Entry{Event: domain.EventRenamed, Stem: seats.Stem, Sale: sale.ID, Seats: sale.Seats(),
			Detail: fmt.Sprintf("Booking %s is now for %s (was %s)", sale.ID, customer.OrNobody(), old.OrNobody())})
		return seats.Amend(sale), nil
	})
	if err != nil {
		return nil, err
	}
	return s.ShownTo(req.Who, sale), nil
}
