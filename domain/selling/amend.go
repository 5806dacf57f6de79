package selling

import (
	"boxoffice/domain"
	"boxoffice/domain/internal/step"
	"boxoffice/domain/seating"
)

// Amendment names the parts of a hold to replace. What is nil stays as it is.
type Amendment struct {
	Seats []SeatChoice
	Best  int // choose the seats afresh; they take their ticket types from Seats, or else from the hold
	Wish  seating.Wish

	Items       []string
	Coupon      *domain.CouponCode
	Name, Phone *string
}

// Amend is Change for a caller that says only what differs. The hold is read
// in the same step, so one amendment never undoes another.
func (s Sales) Amend(req domain.Request, hold domain.Code, amendment Amendment) (Holding, error) {
	return s.change(step.Sell(req, "amend-hold", []any{hold, amendment}), hold, amendment.applyTo)
}

func (a Amendment) applyTo(hold domain.Hold) Basket {
	basket := BasketOf(hold)
	basket.Best, basket.Wish = a.Best, a.Wish
	if a.Seats != nil {
		basket.Seats = a.Seats
	}
	if a.Items != nil {
		basket.Items = a.Items
	}
	replace(&basket.Coupon, a.Coupon)
	replace(&basket.Customer.Name, a.Name)
	replace(&basket.Customer.Phone, a.Phone)
	return basket
}

func replace[T any](field, with *T) {
	if with != nil {
		*field = *with
	}
}
