package domain

import (
	"fmt"
	"slices"
	"strings"

	"boxoffice/domain/seating"
)

// Setup creates and updates the venue.
type Setup struct{ core *core }

// Apply makes next the venue, and says what that changes: nothing, for a
// repeat. Quotes keep their prices, seats their names, and shows their times on
// the wall clock. A plan that lacks a seat sold or held for a coming show is refused.
func (s Setup) Apply(req Request, next *Venue) ([]string, error) {
	op := managerChange(req, "setup", next, next.Zone.String())
	op.first = true
	return run(s.core, op, func(st *step) (changes []string, err error) {
		if seats := next.seatCount(); seats > seating.MaxVenueSeats {
			return nil, Refuse(ErrInvalidInput, "The screens have %d seats together; the limit is %d.", seats, seating.MaxVenueSeats)
		}
		venue := next.Timed()
		changes = []string{fmt.Sprintf("%s created with %s", venue.Name, Count(len(venue.Screens), "screen"))}
		if st.venue != nil {
			if changes, err = st.replaceVenue(venue); err != nil {
				return nil, err
			}
		}
		if len(changes) > 0 {
			st.change.Venue = venue
			st.note(Entry{Event: EventSetup, Detail: strings.Join(changes, "; ")})
		}
		return changes, nil
	})
}

func (v *Venue) seatCount() (seats int) {
	for _, screen := range v.Screens {
		seats += len(screen.Plan.Seats)
	}
	return seats
}

func (st *step) replaceVenue(next *Venue) (changes []string, err error) {
	if err := st.checkMoneyStays(next); err != nil {
		return nil, err
	}
	halls, err := st.carryScreensOver(next)
	if err != nil {
		return nil, err
	}
	kept, err := st.carryShowsOver(next, halls)
	return append(differences(st.venue, next), kept...), err
}

// checkMoneyStays keeps practice and real money, or two currencies, out of one file.
func (st *step) checkMoneyStays(next *Venue) error {
	if next.Gateway == st.venue.Gateway && next.Currency.Code == st.venue.Currency.Code {
		return nil
	}
	return st.core.store.Read(func(records Records) error {
		for sale := range records.Sales("") {
			switch {
			case next.Currency.Code != st.venue.Currency.Code && (len(sale.Attempts) > 0 || sale.Live(st.now)):
				return Refuse(ErrInvalidInput, "This venue has sales in %s, so its currency cannot change. Set up a new data folder with --data.", st.venue.Currency.Code)
			case len(sale.Attempts) > 0:
				return Refuse(ErrInvalidInput, "This venue has sales, so it cannot change between practice and real (gateway %q). Set up a new data folder with --data.", st.venue.Gateway)
			}
		}
		return nil
	})
}

// differences tells a manager what a new venue file changes.
func differences(old, next *Venue) []string {
	was, is := old.facts(), next.facts()
	var changes []string
	for _, fact := range is {
		switch before, had := find(was, fact.sameTopic); {
		case !had:
			changes = append(changes, fmt.Sprintf("%s added: %s", fact.topic, fact.value))
		case before.value != fact.value:
			changes = append(changes, fmt.Sprintf("%s: %s, was %s", fact.topic, fact.value, before.value))
		case !slices.Equal(before.detail, fact.detail):
			changes = append(changes, fact.topic+": the plan changed")
		}
	}
	for _, fact := range was {
		if !slices.ContainsFunc(is, fact.sameTopic) {
			changes = append(changes, fact.topic+" removed")
		}
	}
	if len(changes) == 0 && !slices.EqualFunc(was, is, fact.sameTopic) {
		return []string{"the order of ticket types, items or screens changed"}
	}
	return changes
}
