package programme

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"boxoffice/domain"
	"boxoffice/domain/internal/step"
	"boxoffice/domain/selling"
)

// Imported is what an import did.
type Imported struct {
	Added, Updated, Unchanged int
	Live, Cancelled           int             // among the rows
	IDs                       []domain.ShowID // of the first rows' shows, up to 100
	Notes                     []string
}

// Import adds or updates shows, all or nothing; a repeat changes nothing. It is
// also how one show is added or edited. It never moves or cancels a show whose
// seats are in use, and never brings back one that a manager cancelled.
func (p Programme) Import(req domain.Request, drafts []domain.ShowDraft) (Imported, error) {
	if len(drafts) > domain.MaxImport {
		return Imported{}, domain.Refuse(domain.ErrInvalidInput, "That is %d shows; one import takes at most %d.", len(drafts), domain.MaxImport)
	}
	return selling.Run(p.steps, step.Manage(req, "import", drafts), func(st *step.Step) (Imported, error) { return importShows(st, drafts) })
}

// CopyWeek repeats the live shows of the seven days from one day in the seven
// from another, at the same times on the wall clock.
func (p Programme) CopyWeek(req domain.Request, from, to domain.Day) (Imported, error) {
	return selling.Run(p.steps, step.Manage(req, "copy-week", from, to), func(st *step.Step) (Imported, error) {
		venue := st.Venue
		shows, err := showsBetween(st, venue.DayStart(from), venue.DayStart(from+7))
		if err != nil {
			return Imported{}, err
		}
		var drafts []domain.ShowDraft
		for _, show := range shows {
			if show.Cancelled {
				continue
			}
			local, draft := show.Start.In(venue.Zone), Draft(show)
			if draft.Start, err = venue.WallClock(domain.DateOf(local)+to-from, domain.SinceMidnight(local)); err != nil {
				return Imported{}, err
			}
			draft.ID, draft.End = "", draft.Start.Add(show.End.Sub(show.Start))
			drafts = append(drafts, draft)
		}
		if len(drafts) == 0 {
			return Imported{}, domain.Refuse(domain.ErrInvalidInput, "The week from %s has no shows to copy.", from)
		}
		return importShows(st, drafts)
	})
}

// Draft is the show as a draft, to edit and pass to Import.
func Draft(s domain.Show) domain.ShowDraft {
	return domain.ShowDraft{
		ID: s.ID, Title: s.Title, Rating: s.Rating, Distributor: s.Distributor, Screen: s.Screen, Start: s.Start, End: s.End, Cancelled: s.Cancelled,
		PriceCard: s.PriceCard, Format: s.Format, Rental: s.Rental,
	}
}

func showsBetween(st *step.Step, from, to time.Time) (shows []domain.Show, err error) {
	err = st.Read(func(records domain.Records) error {
		shows = slices.Collect(records.Shows(from, to))
		return nil
	})
	return shows, err
}

// importRow is a draft on its way to being a show.
type importRow struct {
	row    int
	show   domain.Show
	old    *domain.Show // the show that it updates
	used   bool         // old has had sales or a waitlist
	unsaid domain.Unsaid
}

// keepUnsaid takes from the old show what the draft is silent on.
func (r *importRow) keepUnsaid() {
	if r.old == nil {
		return
	}
	if r.unsaid.PriceCard {
		r.show.PriceCard = r.old.PriceCard
	}
	if r.unsaid.Format {
		r.show.Format = r.old.Format
	}
	if r.unsaid.Rental {
		r.show.Rental = r.old.Rental
	}
}

func importShows(st *step.Step, drafts []domain.ShowDraft) (result Imported, err error) {
	var trouble problems
	rows := checkDrafts(st.Venue, drafts, &trouble)
	if err := trouble.refusal(domain.ErrInvalidInput); err != nil || len(rows) == 0 {
		return result, err
	}
	var others []domain.Show
	if err := st.Read(func(records domain.Records) error {
		others = matchRows(records, rows)
		for i, row := range rows {
			rows[i].used = row.disturbs() && everUsed(records, *row.old)
		}
		return nameNewShows(st, records, rows)
	}); err != nil {
		return result, err
	}
	for i := range rows {
		row := &rows[i]
		row.keepUnsaid()
		if err := checkShowPrices(st, &row.show, row.old); err != nil {
			trouble.add(row.row, "%s", err)
		}
	}
	if err := trouble.refusal(domain.ErrInvalidInput); err != nil {
		return result, err
	}
	for i := range rows {
		if err := applyRow(st, &rows[i], &result, &trouble); err != nil {
			return result, err
		}
	}
	if err := trouble.refusal(domain.ErrSeatsInUse); err != nil {
		return result, err
	}
	if result.Added+result.Updated > 0 {
		st.Note(domain.Entry{Event: domain.EventProgramme, Detail: fmt.Sprintf("%s added, %d updated", domain.Count(result.Added, "show"), result.Updated)})
	}
	return result, checkClashes(st.Venue, rows, others)
}

func applyRow(st *step.Step, row *importRow, result *Imported, trouble *problems) error {
	show, old := &row.show, row.old
	if old != nil {
		show.ID, show.Stem, show.Stopped = old.ID, old.Stem, old.Stopped
		if show.Screen.Is(old.Screen) {
			show.Blocked = old.Blocked
		}
		if !row.disturbs() && (show.Cancelled || !old.Cancelled) {
			show.Drawing = old.Drawing
		}
		if old.Cancelled && old.Stopped && !show.Cancelled {
			*show = *old
			result.Notes = append(result.Notes, st.Venue.Title(*old)+" stays cancelled, because a manager cancelled it.")
		}
	}
	if len(result.IDs) < 100 {
		result.IDs = append(result.IDs, show.ID)
	}
	if show.Cancelled {
		result.Cancelled++
	} else {
		result.Live++
	}
	switch {
	case old == nil:
		result.Added++
	case reflect.DeepEqual(*old, *show):
		result.Unchanged++
		return nil
	default:
		result.Updated++
		if row.used {
			return disturb(st, *row, trouble)
		}
	}
	st.Change.Shows = append(st.Change.Shows, *show)
	return nil
}

func (r importRow) disturbs() bool {
	return r.old != nil && (!r.show.Screen.Is(r.old.Screen) || !r.show.Start.Equal(r.old.Start) || r.show.Cancelled && !r.old.Cancelled)
}

// disturb moves or cancels a show, if nobody has seats in it.
func disturb(st *step.Step, row importRow, trouble *problems) error {
	seats, err := st.LockStem(row.old.Stem)
	if err != nil {
		return err
	}
	switch {
	case row.old.Played(st.Now) && slices.ContainsFunc(seats.Sales(), func(sale *domain.Sale) bool { return sale.Booking != nil }):
		trouble.add(row.row, "%s has played, so its time and screen stay as they were sold.", st.Venue.Title(*row.old))
	case inUse(st, seats):
		trouble.add(row.row, "%s has seats sold or held. Use \"show move\" or \"show cancel\" for it.", st.Venue.Title(*row.old))
	default:
		if row.show.Cancelled {
			closeWaitlist(st, seats)
		}
		err = putShow(st, seats, row.show)
	}
	return err
}

// showIdentity tells shows apart when a programme has no ids.
type showIdentity struct {
	screen, title string
	start         int64
}

func identity(s domain.Show) showIdentity {
	return showIdentity{strings.ToLower(string(s.Screen)), strings.ToLower(s.Title), s.Start.Unix()}
}

// matchRows finds the show that each row updates. It returns the other shows
// that are near enough in time to clash.
func matchRows(records domain.Records, rows []importRow) []domain.Show {
	first, last, matched := rows[0].show.Start, rows[0].show.End, map[domain.Stem]bool{}
	for i := range rows {
		row := &rows[i]
		if row.show.Start.Before(first) {
			first = row.show.Start
		}
		if row.show.End.After(last) {
			last = row.show.End
		}
		if row.show.ID == "" {
			continue
		}
		if old, found := records.Show(row.show.ID); found {
			row.old, matched[old.Stem] = &old, true
		}
	}
	nearby, byIdentity := slices.Collect(records.Shows(first.Add(-domain.MaxRuntime), last)), map[showIdentity]*domain.Show{}
	for i, show := range nearby {
		if rival := byIdentity[identity(show)]; !matched[show.Stem] && (rival == nil || rival.Cancelled) {
			byIdentity[identity(show)] = &nearby[i]
		}
	}
	for i := range rows {
		row := &rows[i]
		if old := byIdentity[identity(row.show)]; row.show.ID == "" && old != nil && !matched[old.Stem] {
			row.old, matched[old.Stem] = old, true
		}
	}
	var others []domain.Show
	for _, show := range nearby {
		if !matched[show.Stem] {
			others = append(others, show)
		}
	}
	return others
}

// nameNewShows gives each new show a stem, which is also its id if it has none.
func nameNewShows(st *step.Step, records domain.Records, rows []importRow) error {
	used := make(map[domain.ShowID]bool, len(rows))
	for _, row := range rows {
		used[row.show.ID.Key()] = true
	}
	available := func(stem domain.Stem) bool {
		if stem.Seatless() || used[domain.ShowID(stem).Key()] {
			return false
		}
		_, asStem := records.ShowByStem(stem)
		_, asID := records.Show(domain.ShowID(stem))
		return !asStem && !asID
	}
	for i := range rows {
		show := &rows[i].show
		for tries := 0; rows[i].old == nil && show.Stem == ""; tries++ {
			if tries == 200 {
				return domain.Refuse(domain.ErrInvalidInput, "This data folder has no codes left for more shows; it has room for about 700,000.")
			}
			if stem := domain.Stem(st.Codes.Draw(domain.StemLength)); available(stem) {
				show.Stem, show.ID, used[domain.ShowID(stem).Key()] = stem, cmp.Or(show.ID, domain.ShowID(stem)), true
			}
		}
	}
	return nil
}

// Describe is what an idempotency key keeps.
func (i *Imported) Describe(a *step.Answer) {
	a.Value("Added", &i.Added)
	a.Value("Updated", &i.Updated)
	a.Value("Unchanged", &i.Unchanged)
	a.Value("Live", &i.Live)
	a.Value("Cancelled", &i.Cancelled)
	a.Value("IDs", &i.IDs)
	a.Value("Notes", &i.Notes)
}
