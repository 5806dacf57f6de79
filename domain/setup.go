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
// repeat. Quotes keep their prices, and a plan that lacks a seat sold or held
// for a coming show is refused.
func (s Setup) Apply(req Request, next *Venue) ([]string, error) {
	op := managerChange(req, "setup", next, next.Zone.String())
	op.first = true
	return run(s.core, op, func(st *step) ([]string, error) {
		venue := *next
		changes := []string{fmt.Sprintf("%s created with %s", venue.Name, Count(len(venue.Screens), "screen"))}
		if st.venue != nil {
			if err := st.checkMoneyStays(&venue); err != nil {
				return nil, err
			}
			if err := st.carryScreensOver(&venue); err != nil {
				return nil, err
			}
			changes = differences(st.venue, &venue)
		}
		if len(changes) > 0 {
			st.change.Venue = &venue
			st.note(Entry{Event: EventSetup, Detail: strings.Join(changes, "; ")})
		}
		return changes, nil
	})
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

// carryScreensOver keeps what the venue file does not know: seats that a
// manager has blocked, and the screens of past shows.
func (st *step) carryScreensOver(next *Venue) error {
	next.Screens = slices.Clone(next.Screens)
	for _, old := range st.venue.Screens {
		i := slices.IndexFunc(next.Screens, func(s Screen) bool { return s.Name.Is(old.Name) })
		if i >= 0 {
			next.Screens[i].Blocked = old.Blocked
			if samePlan(old.Plan, next.Screens[i].Plan) {
				continue
			}
		}
		coming, used, err := st.comingShows(old.Name)
		switch {
		case err != nil:
		case i >= 0:
			err = st.checkPlanSeatsAll(next, used)
		case len(coming) > 0:
			err = Refuse(ErrSeatsInUse, "The venue file has no screen %q, but %s is still to play there. Move or remove its shows first.", old.Name, st.venue.Title(coming[0]))
		default:
			old.Retired = true
			next.Screens = append(next.Screens, old)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func samePlan(a, b *seating.Plan) bool {
	return a.Unreserved == b.Unreserved && slices.Equal(a.Seats, b.Seats)
}

func (st *step) checkPlanSeatsAll(next *Venue, shows []Show) error {
	var trouble problems
	for _, show := range shows {
		seats, err := st.lockStem(show.Stem)
		if err != nil {
			return err
		}
		seats.sweep(st)
		screen, _ := next.Screen(show.Screen)
		var missing []seating.Name
		for i, sale := range seats.occupant {
			if _, exists := screen.Plan.Index(seats.plan.Seats[i].Name); sale != nil && !exists {
				missing = append(missing, seats.plan.Seats[i].Name)
			}
		}
		if len(missing) > 0 {
			trouble.add(0, "The new plan lacks %s, sold or held for %s. Keep those seats, or exchange the tickets first.",
				list(missing, func(n seating.Name) string { return string(n) }), st.venue.Title(show))
		}
		seats.refurnish(st, show, next)
	}
	return trouble.refusal(ErrSeatsInUse)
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
