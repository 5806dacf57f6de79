package programme

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"boxoffice/domain"
	"boxoffice/domain/money"
	"boxoffice/domain/pricing"
)

const maxProblems = 20 // named in one refusal

func checkDrafts(v *domain.Venue, drafts []domain.ShowDraft, trouble *problems) []importRow {
	rows := make([]importRow, 0, len(drafts))
	byID, live := map[domain.ShowID]int{}, map[showIdentity]bool{}
	for _, draft := range drafts {
		show, err := checkDraft(v, draft)
		if err != nil {
			trouble.add(draft.Row, "%s", err)
			continue
		}
		if first, repeated := byID[show.ID.Key()]; repeated && show.ID != "" {
			trouble.add(draft.Row, "The id %q is also in row %d. Each show needs its own.", show.ID, first)
		}
		byID[show.ID.Key()] = draft.Row
		if !show.Cancelled {
			live[identity(show)] = true
		}
		rows = append(rows, importRow{row: draft.Row, show: show, unsaid: draft.Unsaid})
	}
	// With no id, a cancelled row cannot be told from another of the same show.
	return slices.DeleteFunc(rows, func(row importRow) bool {
		if row.show.ID != "" || !row.show.Cancelled {
			return false
		}
		repeated := live[identity(row.show)]
		live[identity(row.show)] = true
		return repeated
	})
}

func checkDraft(v *domain.Venue, draft domain.ShowDraft) (domain.Show, error) {
	title, badTitle := domain.RequireText("title", draft.Title)
	rating, badRating := domain.CheckText("rating", draft.Rating)
	distributor, badDistributor := domain.CheckText("distributor", draft.Distributor)
	id, badID := domain.CheckText("id", string(draft.ID))
	card, badCard := domain.CheckText("price card", string(draft.PriceCard))
	format, badFormat := domain.CheckText("format", string(draft.Format))
	screen, badScreen := v.LiveScreen(draft.Screen)
	err := cmp.Or(badTitle, badRating, badDistributor, badID, badCard, badFormat, badScreen)
	switch runtime := draft.End.Sub(draft.Start); {
	case err != nil:
	case runtime <= 0 || runtime > domain.MaxRuntime:
		err = domain.Refuse(domain.ErrInvalidInput, "A show must end after it starts, and within 24 hours.")
	case draft.Rental < 0 || draft.Rental > money.Whole:
		err = domain.Refuse(domain.ErrInvalidInput, "The rental is from 0%% to 100%%, not %s.", draft.Rental)
	default:
		err = checkStart(draft.Start)
	}
	return domain.Show{
		ID: domain.ShowID(id), Title: title, Rating: rating, Distributor: distributor, Screen: screen.Name,
		Start: draft.Start.UTC(), End: draft.End.UTC(), Cancelled: draft.Cancelled,
		Wall: v.WallTime(draft.Start), Drawing: screen.Drawing,
		PriceCard: pricing.CardName(card), Format: pricing.FormatName(format), Rental: draft.Rental,
	}, err
}

func checkStart(start time.Time) error {
	if !domain.InCalendar(start) {
		return domain.Refuse(domain.ErrInvalidInput, "A show cannot start in the year %d.", start.Year())
	}
	return nil
}

func checkClashes(v *domain.Venue, rows []importRow, others []domain.Show) error {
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
	return trouble.refusal(domain.ErrShowClash)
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

func (p *problems) refusal(code domain.ErrorCode) error {
	if p.count == 0 {
		return nil
	}
	text := strings.Join(p.named, "\n")
	if more := p.count - len(p.named); more > 0 {
		text += fmt.Sprintf("\nAnd %d more.", more)
	}
	return domain.Refuse(code, "%s", text)
}
