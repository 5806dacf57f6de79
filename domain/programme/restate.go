package programme

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"boxoffice/domain"
)

// A show that has played can still be corrected, since a rental is often agreed
// only after the week. But its return may have been sent, so the manager is told
// which return changes, and the journal keeps the old terms.

// noteRestated adds to the plan what an edit does to a return. A film's whole week gets one note.
func (p *importPlan) noteRestated(old, show domain.Show) {
	if !old.Played(p.now) || old.Cancelled || len(p.restated) > maxProblems {
		return
	}
	switch note := restatement(p.venue, old, show); {
	case note == "" || slices.Contains(p.restated, note):
	case len(p.restated) == maxProblems:
		p.restated = append(p.restated, "More returns change than are named here.")
	default:
		p.restated = append(p.restated, note)
	}
}

// restatement is empty if no return changes.
func restatement(venue *domain.Venue, old, show domain.Show) string {
	var changes []string
	compare := func(what, from, to string) {
		if from != to {
			changes = append(changes, fmt.Sprintf("the %s goes from %s to %s", what, cmp.Or(from, "none"), cmp.Or(to, "none")))
		}
	}
	compare("title", old.Title, show.Title)
	compare("distributor", old.Distributor, show.Distributor)
	compare("format", string(old.Format), string(show.Format))
	compare("rental", old.Rental.String(), show.Rental.String())
	sentTo := slices.DeleteFunc(slices.CompactFunc([]string{old.Distributor, show.Distributor}, strings.EqualFold), func(name string) bool { return name == "" })
	if len(changes) == 0 || len(sentTo) == 0 {
		return ""
	}
	returns, advice := "return", "If it has been sent, send it again."
	if len(sentTo) > 1 {
		returns, advice = "returns", "If they have been sent, send them again."
	}
	return fmt.Sprintf("%s has played, so this changes the %s to %s for the week from %s: %s. %s",
		old.Title, returns, strings.Join(sentTo, " and "), venue.WeekOf(venue.DayOf(old.Start)), strings.Join(changes, ", and "), advice)
}
