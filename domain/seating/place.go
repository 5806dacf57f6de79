package seating

// Place is a seat's identity. Its Name is only what a clerk types for it.
type Place struct{ Zone, Row, Number string }

// Place is where the seat is.
func (s Seat) Place() Place { return Place{s.Zone, s.Row, s.Number} }
