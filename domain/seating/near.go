package seating

import "slices"

// zonesAround puts a seat's zone first, with that seat as its best spot. With
// no such seat the order is the usual one.
func (p *Plan) zonesAround(name Name) []zone {
	seat, found := p.Index(name)
	if !found {
		return p.zones
	}
	at := slices.IndexFunc(p.zones, func(z zone) bool { return z.first <= seat && seat < z.end })
	home := p.zones[at]
	home.best = p.middle(seat, seat)
	return slices.Concat([]zone{home}, p.zones[:at], p.zones[at+1:])
}
