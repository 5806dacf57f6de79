package simulation

import (
	"fmt"
	"slices"
	"time"

	"boxoffice/domain"
)

// place is a seat's identity. Its name is only how the office is asked for it.
type place struct {
	zone, row string
	number    int
}

type seat struct {
	place
	name    string
	partner place // the other half of a sofa
}

// hall is one drawing of a screen. A show keeps the one that it played in.
type hall struct {
	seats      []seat
	unreserved bool
}

// zone has a row A, whose first two seats may be a sofa, and a premium row P.
type zone struct {
	name             string
	first, last, top int // the numbers of row A, and the length of row P
	sofa             bool
}

func zonedHall(zones ...zone) *hall {
	drawn := &hall{}
	for _, z := range zones {
		for n := z.first; n <= z.last; n++ {
			s := seat{place: place{z.name, "A", n}}
			if z.sofa && n <= z.first+1 {
				s.partner = place{z.name, "A", 2*z.first + 1 - n}
			}
			drawn.seats = append(drawn.seats, s)
		}
		for n := range z.top {
			drawn.seats = append(drawn.seats, seat{place: place{z.name, "P", n + 1}})
		}
	}
	return drawn
}

func unreservedHall(capacity int) *hall {
	drawn := &hall{unreserved: true}
	for n := range capacity {
		drawn.seats = append(drawn.seats, seat{place: place{"", "GA", n + 1}, name: fmt.Sprint("GA", n+1)})
	}
	return drawn
}

func (s seat) onSofa() bool { return s.partner != place{} }

// named and at give the zero seat if the hall has none such.
func (h *hall) named(name string) seat { return h.first(func(s seat) bool { return s.name == name }) }

func (h *hall) at(p place) seat { return h.first(func(s seat) bool { return s.place == p }) }

func (h *hall) has(p place) bool { return h.at(p) != seat{} }

func (h *hall) first(wanted func(seat) bool) seat {
	if i := slices.IndexFunc(h.seats, wanted); i >= 0 {
		return h.seats[i]
	}
	return seat{}
}

func (h *hall) sameAs(other *hall) bool {
	return slices.EqualFunc(h.seats, other.seats, func(a, b seat) bool { return a.place == b.place && a.partner == b.partner })
}

func (h *hall) halvesSofa(places []place) bool {
	return slices.ContainsFunc(places, func(p place) bool { return h.at(p).onSofa() && !slices.Contains(places, h.at(p).partner) })
}

// fits reports whether a party can have some of the seats, taking sofas whole.
func fits(party int, free []seat) bool {
	sofas := len(those(free, seat.onSofa))
	return party <= len(free)-sofas+min(sofas, party-party%2)
}

func placesOf(lines []*line) (places []place) {
	for _, l := range those(lines, (*line).stands) {
		places = append(places, l.place)
	}
	return places
}

// instant is when the venue's clocks show a time, which is written as if in UTC.
func (m *model) instant(wall time.Time) time.Time {
	return time.Date(wall.Year(), wall.Month(), wall.Day(), wall.Hour(), wall.Minute(), 0, 0, m.timeZone).UTC()
}

func (m *model) start(sh *show) time.Time { return m.instant(sh.wall) }

func (m *model) over(sh *show) bool { return !m.now.Before(m.start(sh).Add(runtime)) }

func (m *model) coming(sh *show) bool { return !sh.cancelled && !m.over(sh) }

func (m *model) businessDay(at time.Time) domain.Day {
	return domain.DateOf(at.In(m.timeZone).Add(-6 * time.Hour))
}

// seated are the holds and bookings that have seats in a show.
func (m *model) seated(sh *show) []*hold {
	return those(sh.holds, func(h *hold) bool { return h.tickets() != nil && !m.runOut(h) })
}

// roomIn reports whether everyone in a show keeps their place in a new drawing.
func (m *model) roomIn(next *hall, sh *show) bool {
	people := 0
	for _, h := range m.seated(sh) {
		places := placesOf(h.tickets())
		people += len(places)
		if !next.unreserved && (len(those(places, next.has)) < len(places) || next.halvesSofa(places)) {
			return false
		}
	}
	return people <= len(next.seats)
}

// followStart makes phone reservations end by a show's new start.
func (m *model) followStart(sh *show) {
	for _, h := range m.seated(sh) {
		if !h.reserved || h.sold() {
			continue
		}
		start, until := m.start(sh), m.start(sh).Add(-collectBy)
		if !h.ownFor.IsZero() {
			if until = h.deadline; start.After(h.ownFor) || !until.Before(start) {
				until = until.Add(start.Sub(h.ownFor))
			}
			h.ownFor = start
		}
		h.deadline = later(until, m.now.Add(holdFor))
	}
}
