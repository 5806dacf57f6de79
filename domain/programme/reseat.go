package programme

import (
	"cmp"
	"slices"

	"boxoffice/domain"
	"boxoffice/domain/internal/step"
	"boxoffice/domain/seating"
)

// A show that moves to another hall takes its parties along. This file finds them seats.

// findSeatsIn seats the parties in another hall. First it lets those keep
// their seats who can; if that would split or strand anyone, it starts afresh.
func findSeatsIn(st *step.Step, seats *step.Seats, show domain.Show, parties []*domain.Sale) ([]Reseated, error) {
	screen, _ := st.Venue.Screen(show.Screen)
	// Wheelchair users choose first, then the parties that are hardest to keep together.
	parties = slices.Clone(parties)
	slices.SortStableFunc(parties, func(a, b *domain.Sale) int {
		return cmp.Or(cmp.Compare(wheelchairs(seats, b), wheelchairs(seats, a)), cmp.Compare(len(b.Seats()), len(a.Seats())))
	})
	splits := func(moves []Reseated) int { return domain.CountIf(moves, func(m Reseated) bool { return m.Split }) }
	keeping, keptFit := arrange(seats, screen, show, parties, true)
	if keptFit && splits(keeping) == 0 {
		return keeping, nil
	}
	afresh, fit := arrange(seats, screen, show, parties, false)
	switch {
	case fit && (!keptFit || splits(afresh) < splits(keeping)):
		return afresh, nil
	case keptFit:
		return keeping, nil
	}
	counts := seats.Counts(st.Now)
	return nil, domain.Refuse(domain.ErrNotEnoughSeats, "%s has no room for the %s sold or held for %s, with their wheelchair places. Cancel some, or choose another screen.",
		screen.Name, domain.Count(counts.Sold+counts.Held, "seat"), show.Title)
}

func arrange(seats *step.Seats, screen domain.Screen, show domain.Show, parties []*domain.Sale, keep bool) (moves []Reseated, fit bool) {
	free := domain.Map(screen.BlockedSeats(show), func(blocked bool) bool { return !blocked })
	take := func(indexes []int) {
		for _, i := range indexes {
			free[i] = false
		}
	}
	var unseated []*domain.Sale
	for _, party := range parties {
		if same, possible := sameSeatsIn(seats, screen.Plan, party, free); keep && possible {
			take(same)
		} else {
			unseated = append(unseated, party)
		}
	}
	for _, party := range unseated {
		from, wish := party.Seats(), seating.Wish{Accessible: wheelchairs(seats, party) > 0}
		offer, found := screen.Plan.Best(len(from), free, wish)
		if !found {
			return nil, false
		}
		take(offer.Seats)
		if to := screen.Plan.Names(offer.Seats); !slices.Equal(from, to) {
			moves = append(moves, Reseated{Sale: party.ID, Customer: party.Customer, From: from, To: to, Split: offer.Split})
		}
	}
	return moves, true
}

// sameSeatsIn finds a party's seats in another plan, if they are free there,
// of the same kind, and side by side wherever they were before.
func sameSeatsIn(seats *step.Seats, plan *seating.Plan, party *domain.Sale, free []bool) (same []int, possible bool) {
	beside := func(a, b seating.Seat) bool {
		return a.Zone == b.Zone && a.Line == b.Line && max(a.Column-b.Column, b.Column-a.Column) == 1
	}
	var wasBefore, isBefore seating.Seat
	for n, name := range party.Seats() {
		i, existed := seats.Plan().Index(name)
		j, exists := plan.Index(name)
		if !existed || !exists || !free[j] {
			return nil, false
		}
		was, is := seats.Plan().Seats[i], plan.Seats[j]
		if was.Kind != is.Kind || n > 0 && beside(wasBefore, was) && !beside(isBefore, is) {
			return nil, false
		}
		same, wasBefore, isBefore = append(same, j), was, is
	}
	return same, true
}

func wheelchairs(seats *step.Seats, party *domain.Sale) int {
	return domain.CountIf(party.Seats(), func(name seating.Name) bool {
		i, exists := seats.Plan().Index(name)
		return exists && seats.Plan().Seats[i].Kind == seating.WheelchairPlace
	})
}
