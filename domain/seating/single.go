package seating

import "slices"

// Stranded lists, in hall order, the free seats that taking these would newly
// leave with no free neighbour. The seats being taken still count as free.
// Wheelchair and companion places sell on their own, so they never count.
func (p *Plan) Stranded(free func(int) bool, taking []int) []int {
	if p.Unreserved {
		return nil
	}
	taken := slices.Sorted(slices.Values(taking))
	stays := func(i int) bool {
		_, going := slices.BinarySearch(taken, i)
		return free(i) && !going
	}
	var stranded []int
	for _, i := range taken {
		if p.adjoin(i-1) && p.single(i-1, stays) {
			stranded = append(stranded, i-1)
		}
		if p.adjoin(i) && p.single(i+1, stays) {
			stranded = append(stranded, i+1)
		}
	}
	return slices.Compact(stranded)
}

// CanAvoidStranding says whether n ordinary seats of a reserved hall can be had together with no single seat left.
func (p *Plan) CanAvoidStranding(n int, free []bool) bool {
	for b := range (search{plan: p, free: free, zones: p.zones}).blocks(n) {
		if !b.strands {
			return true
		}
	}
	return false
}

func (p *Plan) single(i int, free func(int) bool) bool {
	if p.Seats[i].Kind != Chair || !free(i) {
		return false
	}
	hasCompany := p.adjoin(i-1) && free(i-1) || p.adjoin(i) && free(i+1)
	return !hasCompany
}

// strands is Stranded for the adjoining seats from first to last, without allocating.
func (p *Plan) strands(free []bool, first, last int) bool {
	stays := func(i int) bool { return free[i] && (i < first || i > last) }
	return p.adjoin(first-1) && p.single(first-1, stays) || p.adjoin(last) && p.single(last+1, stays)
}
