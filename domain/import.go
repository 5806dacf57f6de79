package domain

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"
)

// Imported is what an import did.
type Imported struct {
	Added, Updated, Unchanged int
	Live, Cancelled           int      // among the rows
	IDs                       []ShowID // of the first rows' shows, up to 100
	Notes                     []string
}

// Import adds or updates shows, all or nothing; a repeat changes nothing. It is
// also how one show is added or edited. It never moves or cancels a show whose
// seats are in use, and never brings back one that a manager cancelled.
func (p Programme) Import(req Request, drafts []ShowDraft) (Imported, error) {
	if len(drafts) > MaxImport {
		return Imported{}, Refuse(ErrInvalidInput, "That is %d shows; one import takes at most %d.", len(drafts), MaxImport)
	}
	return run(p.core, managerChange(req, "import", drafts), func(st *step) (Imported, error) { return st.importShows(drafts) })
}

// CopyWeek repeats the live shows of the seven days from one day in the seven
// from another, at the same times on the wall clock.
func (p Programme) CopyWeek(req Request, from, to Day) (Imported, error) {
	return run(p.core, managerChange(req, "copy-week", from, to), func(st *step) (Imported, error) {
		venue := st.venue
		shows, err := st.showsBetween(venue.DayStart(from), venue.DayStart(from+7))
		if err != nil {
			return Imported{}, err
		}
		var drafts []ShowDraft
		for _, show := range shows {
			if show.Cancelled {
				continue
			}
			local, draft := show.Start.In(venue.Zone), show.Draft()
			if draft.Start, err = venue.WallClock(DateOf(local)+to-from, sinceMidnight(local)); err != nil {
				return Imported{}, err
			}
			draft.ID, draft.End = "", draft.Start.Add(show.End.Sub(show.Start))
			drafts = append(drafts, draft)
		}
		if len(drafts) == 0 {
			return Imported{}, Refuse(ErrInvalidInput, "The week from %s has no shows to copy.", from)
		}
		return st.importShows(drafts)
	})
}

// Draft is the show as a draft, to edit and pass to Import.
func (s Show) Draft() ShowDraft {
	return ShowDraft{ID: s.ID, Title: s.Title, Rating: s.Rating, Distributor: s.Distributor, Screen: s.Screen, Start: s.Start, End: s.End, Cancelled: s.Cancelled}
}

func (st *step) showsBetween(from, to time.Time) (shows []Show, err error) {
	err = st.core.store.Read(func(records Records) error {
		shows = slices.Collect(records.Shows(from, to))
		return nil
	})
	return shows, err
}

// importRow is a draft on its way to being a show.
type importRow struct {
	row  int
	show Show
	old  *Show // the show that it updates
	used bool  // old has had sales or a waitlist
}

func (st *step) importShows(drafts []ShowDraft) (result Imported, err error) {
	var trouble problems
	rows := st.venue.checkDrafts(drafts, &trouble)
	if err := trouble.refusal(ErrInvalidInput); err != nil || len(rows) == 0 {
		return result, err
	}
	var others []Show
	if err := st.core.store.Read(func(records Records) error {
		others = matchRows(records, rows)
		for i, row := range rows {
			rows[i].used = row.disturbs() && everUsed(records, *row.old)
		}
		return st.nameNewShows(records, rows)
	}); err != nil {
		return result, err
	}
	for i := range rows {
		if err := st.importRow(&rows[i], &result, &trouble); err != nil {
			return result, err
		}
	}
	if err := trouble.refusal(ErrSeatsInUse); err != nil {
		return result, err
	}
	if result.Added+result.Updated > 0 {
		st.note(Entry{Event: EventProgramme, Detail: fmt.Sprintf("%s added, %d updated", Count(result.Added, "show"), result.Updated)})
	}
	return result, st.venue.checkClashes(rows, others)
}

func (st *step) importRow(row *importRow, result *Imported, trouble *problems) error {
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
			result.Notes = append(result.Notes, st.venue.Title(*old)+" stays cancelled, because a manager cancelled it.")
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
			return st.disturb(*row, trouble)
		}
	}
	st.change.Shows = append(st.change.Shows, *show)
	return nil
}

func (r importRow) disturbs() bool {
	return r.old != nil && (!r.show.Screen.Is(r.old.Screen) || !r.show.Start.Equal(r.old.Start) || r.show.Cancelled && !r.old.Cancelled)
}

// disturb moves or cancels a show, if nobody has seats in it.
func (st *step) disturb(row importRow, trouble *problems) error {
	seats, err := st.lockStem(row.old.Stem)
	if err != nil {
		return err
	}
	if row.old.Played(st.now) && slices.ContainsFunc(oldestFirst(seats.sales), func(sale *Sale) bool { return sale.Booking != nil }) {
		trouble.add(row.row, "%s has played, so its time and screen stay as they were sold.", st.venue.Title(*row.old))
	} else if seats.inUse(st) {
		trouble.add(row.row, "%s has seats sold or held. Use \"show move\" or \"show cancel\" for it.", st.venue.Title(*row.old))
	}
	if row.show.Cancelled {
		seats.closeWaitlist(st)
	}
	seats.putShow(st, row.show)
	return nil
}

// showIdentity tells shows apart when a programme has no ids.
type showIdentity struct {
	screen, title string
	start         int64
}

func (s Show) identity() showIdentity {
	return showIdentity{strings.ToLower(string(s.Screen)), strings.ToLower(s.Title), s.Start.Unix()}
}

// matchRows finds the show that each row updates. It returns the other shows
// that are near enough in time to clash.
func matchRows(records Records, rows []importRow) []Show {
	first, last, matched := rows[0].show.Start, rows[0].show.End, map[Stem]bool{}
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
	nearby, byIdentity := slices.Collect(records.Shows(first.Add(-maxRuntime), last)), map[showIdentity]*Show{}
	for i, show := range nearby {
		if rival := byIdentity[show.identity()]; !matched[show.Stem] && (rival == nil || rival.Cancelled) {
			byIdentity[show.identity()] = &nearby[i]
		}
	}
	for i := range rows {
		row := &rows[i]
		if old := byIdentity[row.show.identity()]; row.show.ID == "" && old != nil && !matched[old.Stem] {
			row.old, matched[old.Stem] = old, true
		}
	}
	var others []Show
	for _, show := range nearby {
		if !matched[show.Stem] {
			others = append(others, show)
		}
	}
	return others
}

// nameNewShows gives each new show a stem, which is also its id if it has none.
func (st *step) nameNewShows(records Records, rows []importRow) error {
	used := make(map[ShowID]bool, len(rows))
	for _, row := range rows {
		used[row.show.ID.Key()] = true
	}
	available := func(stem Stem) bool {
		if stem.Seatless() || used[ShowID(stem).Key()] {
			return false
		}
		_, asStem := records.ShowByStem(stem)
		_, asID := records.Show(ShowID(stem))
		return !asStem && !asID
	}
	for i := range rows {
		show := &rows[i].show
		for tries := 0; rows[i].old == nil && show.Stem == ""; tries++ {
			if tries == 200 {
				return Refuse(ErrInvalidInput, "This data folder has no codes left for more shows; it has room for about 700,000.")
			}
			if stem := Stem(st.core.dice.draw(StemLength)); available(stem) {
				show.Stem, show.ID, used[ShowID(stem).Key()] = stem, cmp.Or(show.ID, ShowID(stem)), true
			}
		}
	}
	return nil
}
