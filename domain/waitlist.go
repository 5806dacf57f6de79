package domain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"boxoffice/domain/seating"
)

// PartyStatus is where a party stands on a waitlist.
type PartyStatus string

// A party leaves the list when its offer ends, whether sold or not.
const (
	Waiting PartyStatus = "waiting"
	Offered PartyStatus = "offered"
	Gone    PartyStatus = "gone"
)

// Party is a group waiting for seats.
type Party struct {
	ID         Code
	Place      int // in the line, from 1
	Customer   Customer
	Size       int
	Accessible bool // it needs a wheelchair place
	Joined     time.Time
	Status     PartyStatus
	Hold       Code // its offer
}

// Waitlist queues parties for seats that come back. An offer is an ordinary
// hold in the party's name, with its own deadline.
type Waitlist struct{ core *core }

// Add puts a party at the end of a show's line. Only its Customer, Size and
// Accessible are read. If it fits now, it comes back Offered.
func (w Waitlist) Add(req Request, show ShowID, party Party) (Party, error) {
	op := operation{Request: req, right: MaySell, name: "waitlist-add", args: []any{show.Key(), party}}
	return run(w.core, op, func(st *step) (Party, error) {
		seats, err := st.lockShow(show)
		if err != nil {
			return party, err
		}
		customer, err := party.Customer.checked()
		switch limit := min(st.venue.Rules.MaxSeats, len(seats.plan.Seats)); {
		case err != nil:
			return party, err
		case !seats.show.OnSale(st.now, st.venue.Rules):
			return party, st.salesClosed(seats.show)
		case customer.Name == "":
			return party, Refuse(ErrInvalidInput, "A name is needed for the waitlist.")
		case party.Size < 1 || party.Size > limit:
			return party, Refuse(ErrInvalidSeats, "A waiting party has from 1 to %d people.", limit)
		}
		joined := Party{
			ID: st.newCode(seats), Place: len(seats.parties) + 1, Customer: customer,
			Size: party.Size, Accessible: party.Accessible, Joined: st.now, Status: Waiting,
		}
		seats.putParty(st, joined)
		st.note(Entry{Event: EventWaitlist, Stem: seats.stem, Detail: fmt.Sprintf("%s is waiting for %s", customer.Name, Count(party.Size, "seat"))})
		seats.offerSeats(st)
		return seats.parties[joined.ID], nil
	})
}

// Remove takes a party off its list, releasing any offer.
func (w Waitlist) Remove(req Request, id Code) (Party, error) {
	return run(w.core, operation{Request: req, right: MaySell, name: "waitlist-remove", args: id}, func(st *step) (Party, error) {
		seats, err := st.lockStem(id.Stem())
		if err != nil {
			return Party{}, err
		}
		party, found := seats.parties[id]
		if !found || party.Status == Gone {
			return party, Refuse(ErrNotFound, "No party %q is on a waitlist.", id)
		}
		if offer := seats.sales[party.Hold]; offer != nil {
			if offer.Pinned() {
				return party, offer.checkUnpinned(st.now)
			}
			seats.end(st, offer, Released, "")
		}
		party.Status = Gone
		seats.putParty(st, party)
		st.note(Entry{Event: EventWaitlist, Stem: seats.stem, Detail: party.Customer.Name + " has left the waitlist"})
		return party, nil
	})
}

// List is a show's line, first come first.
func (w Waitlist) List(show ShowID) ([]Party, error) {
	return run(w.core, ownWork, func(st *step) ([]Party, error) {
		seats, err := st.lockShow(show)
		if err != nil {
			return nil, err
		}
		return seats.line(), nil
	})
}

func (s *ShowSeats) line() (line []Party) {
	for _, party := range s.parties {
		if party.Status != Gone {
			line = append(line, party)
		}
	}
	slices.SortFunc(line, func(a, b Party) int { return cmp.Compare(a.Place, b.Place) })
	return line
}

// offerVacatedSeats ends every step, so that seats which came back are offered
// in the same change, before anyone else can take them.
func (st *step) offerVacatedSeats() {
	for _, seats := range st.locked {
		if seats.vacated {
			seats.offerSeats(st)
		}
	}
}

// serveWaitlist offers the seats of holds that have run out since the last sweep.
// Whoever asks for a seat calls it first, so the line keeps its order with nothing running.
func (s *ShowSeats) serveWaitlist(st *step) {
	for _, party := range s.parties {
		if party.Status != Waiting {
			continue
		}
		if s.sweep(st) > 0 {
			s.offerSeats(st)
		}
		return
	}
}

// offerSeats serves each party that fits. One that does not keeps its place.
func (s *ShowSeats) offerSeats(st *step) {
	if len(s.parties) == 0 || !s.show.OnSale(st.now, st.venue.Rules) {
		return
	}
	for _, party := range s.line() {
		if party.Status != Waiting {
			continue
		}
		basket := Basket{Best: party.Size, Wish: seating.Wish{Accessible: party.Accessible}}
		chosen, err := s.chooseBest(basket, s.freeSeats(st.now, ""))
		if err != nil {
			continue
		}
		offer := s.newSale(st, st.venue.Rules.Offer)
		offer.Kind, offer.Customer = Offer, party.Customer
		if offer.Quote, err = s.quote(st, Quote{}, chosen, basket); err != nil || s.hold(st, offer, chosen.seats) != nil {
			continue
		}
		party.Status, party.Hold = Offered, offer.ID
		s.putParty(st, party)
		entry := about(offer, EventOffered)
		entry.Until, entry.Detail = offer.Deadline, strings.TrimSpace(party.Customer.Name+" "+party.Customer.Phone)
		st.note(entry)
	}
}

// closeOffer takes a party off the list once its offer has ended.
func (s *ShowSeats) closeOffer(st *step, sale *Sale) {
	if sale.End == NotEnded {
		return
	}
	for _, party := range s.parties {
		if party.Hold == sale.ID && party.Status == Offered {
			party.Status = Gone
			s.putParty(st, party)
		}
	}
}

func (s *ShowSeats) putParty(st *step, party Party) {
	remember(st, s.parties, party.ID, party)
	st.change.Parties = append(st.change.Parties, party)
}
