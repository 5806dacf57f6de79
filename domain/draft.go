package domain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

const (
	maxRuntime  = 24 * time.Hour
	maxProblems = 20 // named in one refusal
)

func (v *Venue) checkDrafts(drafts []ShowDraft, trouble *problems) []importRow {
	rows := make([]importRow, 0, len(drafts))
	byID, live := map[ShowID]int{}, map[showIdentity]bool{}
	for _, draft := range drafts {
		show, err := v.checkDraft(draft)
		if err != nil {
			trouble.add(draft.Row, "%s", err)
			continue
		}
		if first, repeated := byID[show.ID.Key()]; repeated && show.ID != "" {
			trouble.add(draft.Row, "The id %q is also in row %d. Each show needs its own.", show.ID, first)
		}
		byID[show.ID.Key()] = draft.Row
		if !show.Cancelled {
			live[show.identity()] = true
		}
		rows = append(rows, importRow{row: draft.Row, show: show})
	}
	// With no id, a cancelled row cannot be told from another of the same show.
	return slices.DeleteFunc(rows, func(row importRow) bool {
		if row.show.ID != "" || !row.show.Cancelled {
			return false
		}
		repeated := live[row.show.identity()]
		live[row.show.identity()] = true
		return repeated
	})
}

func (v *Venue) checkDraft(draft ShowDraft) (Show, error) {
	title, badTitle := requireText("title", draft.Title)
	rating, badRating := CheckText("rating", draft.Rating)
	distributor, badDistributor := CheckText("distributor", draft.Distributor)
	id, badID := CheckText("id", string(draft.ID))
	screen, badScreen := v.liveScreen(draft.Screen)
	err := cmp.Or(badTitle, badRating, badDistributor, badID, badScreen)
	switch runtime := draft.End.Sub(draft.Start); {
	case err != nil:
	case runtime <= 0 || runtime > maxRuntime:
		err = Refuse(ErrInvalidInput, "A show must end after it starts, and within 24 hours.")
	default:
		err = checkStart(draft.Start)
	}
	return Show{
		ID: ShowID(id), Title: title, Rating: rating, Distributor: distributor, Screen: screen.Name,
		Start: draft.Start.UTC(), End: draft.End.UTC(), Cancelled: draft.Cancelled,
		Wall: v.wallTime(draft.Start), Drawing: screen.Drawing,
	}, err
}

func checkStart(start time.Time) error {
	if !InCalendar(start) {
		return Refuse(ErrInvalidInput, "A show cannot start in the year %d.", start.Year())
	}
	return nil
}

func (v *Venue) liveScreen(name ScreenName) (Screen, error) {
	if screen, found := v.Screen(ScreenName(CleanText(string(name)))); found && !screen.Retired {
		return screen, nil
	}
	return Screen{}, Refuse(ErrInvalidInput, "There is no screen %q. The venue has: %s.", name, list(v.LiveScreens(), func(s Screen) string { return string(s.Name) }))
}

// LiveScreens lists the screens that shows can be put on.
func (v *Venue) LiveScreens() []Screen {
	return slices.DeleteFunc(slices.Clone(v.Screens), func(s Screen) bool { return s.Retired })
}

func (v *Venue) checkClashes(rows []importRow, others []Show) error {
	all := make([]*importRow, 0, len(rows)+len(others))
	for i := range rows {
		all = append(all, &rows[i])
	}
	for _, show := range others {
		all = append(all, &importRow{show: show})
	}
	slices.SortStableFunc(all, func(a, b *importRow) int { return a.show.Start.Compare(b.show.Start) })
	name := func(row *importRow) string {
		if row.row == 0 {
			return v.Title(row.show)
		}
		return fmt.Sprintf("%s in row %d", v.Title(row.show), row.row)
	}
	var trouble problems
	endsLast := map[string]*importRow{}
	for _, row := range all {
		screen := strings.ToLower(string(row.show.Screen))
		before := endsLast[screen]
		if before != nil && before.show.Overlaps(row.show) {
			trouble.add(0, "%s starts before %s ends at %s.", name(row), name(before), before.show.End.In(v.Zone).Format("15:04"))
		}
		if !row.show.Cancelled && (before == nil || row.show.End.After(before.show.End)) {
			endsLast[screen] = row
		}
	}
	return trouble.refusal(ErrShowClash)
}

// problems gathers all that is wrong, so that one refusal can name it.
type problems struct {
	named []string
	count int
}

func (p *problems) add(row int, format string, args ...any) {
	p.count++
	if p.count > maxProblems {
		return
	}
	if row > 0 {
		format = fmt.Sprintf("Row %d: %s", row, format)
	}
	p.named = append(p.named, fmt.Sprintf(format, args...))
}

func (p *problems) refusal(code ErrorCode) error {
	if p.count == 0 {
		return nil
	}
	text := strings.Join(p.named, "\n")
	if more := p.count - len(p.named); more > 0 {
		text += fmt.Sprintf("\nAnd %d more.", more)
	}
	return Refuse(code, "%s", text)
}
