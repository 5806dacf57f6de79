package seating

// byAisle reports whether adjoining seats have an aisle at either end. The ends
// of a row that has an aisle through it are taken to be walls.
func (p *Plan) byAisle(first, last int) bool {
	if p.aisleAfter(first-1) || p.aisleAfter(last) {
		return true
	}
	if p.adjoin(first-1) && p.adjoin(last) {
		return false
	}
	for p.adjoin(first - 1) {
		first--
	}
	for p.adjoin(last) {
		last++
	}
	return !p.aisleAfter(first-1) && !p.aisleAfter(last)
}

// aisleAfter reports whether seats i and i+1 are in one row, with a gap between them.
func (p *Plan) aisleAfter(i int) bool {
	if i < 0 || i+1 >= len(p.Seats) {
		return false
	}
	a, b := &p.Seats[i], &p.Seats[i+1]
	return a.Line == b.Line && a.Zone == b.Zone && !p.adjoin(i)
}
