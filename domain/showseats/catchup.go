package showseats

import "boxoffice/domain"

// CatchUp takes in the sales that another office has stored since Load.
func (s *ShowSeats) CatchUp(sales ...*domain.Sale) {
	// All let go first, since one may have another's old seats.
	for _, sale := range sales {
		s.replace(s.sales[sale.ID], nil)
	}
	for _, sale := range sales {
		s.replace(nil, sale)
	}
}
