package schedule

import (
	"cmp"
	"fmt"
	"slices"

	"boxoffice/domain"
	"boxoffice/domain/programme"
	"boxoffice/tui/kit"
)

// swap offers the day's shows in other screens, the nearest in time first.
func (w *Week) swap(show domain.Show) {
	venue, now := w.Venue(), w.Now()
	day := venue.DayOf(show.Start)
	kit.Read(w.Shell, func() ([]domain.Listing, error) {
		shows, err := w.programme.Between(venue.DayStart(day), venue.DayStart(day+1))
		if err != nil {
			return nil, err
		}
		shows = slices.DeleteFunc(shows, func(s domain.Show) bool { return s.Cancelled || s.Played(now) || s.Screen.Is(show.Screen) })
		slices.SortStableFunc(shows, func(a, b domain.Show) int {
			return cmp.Compare(a.Start.Sub(show.Start).Abs(), b.Start.Sub(show.Start).Abs())
		})
		return w.programme.List(shows)
	}, func(others []domain.Listing) {
		if len(others) == 0 {
			w.Remark(w.Theme.Warn.Bold, "No other screen has a show to come that day. Press o to move this one.")
			return
		}
		options := make([]kit.Option, len(others))
		for i, other := range others {
			options[i] = kit.Option{
				Label:  kit.Dots(w.Clock(other.Start), kit.Cut(string(other.Screen), 16), other.Title),
				Detail: fmt.Sprintf("%d of %d sold", other.Sold, other.Capacity),
				Do:     func() { w.proposeSwap(show, other.Show) },
			}
		}
		w.Choose("Swap "+kit.Cut(show.Title, 30)+" with", options)
	})
}

func (w *Week) proposeSwap(one, other domain.Show) {
	kit.Propose(w.Shell, func(req domain.Request) (programme.Swapped, error) { return w.programme.Swap(req, one.ID, other.ID) },
		func(preview programme.Swapped) kit.Question {
			var lines []string
			var customers []customer
			for _, moved := range preview.Shows {
				lines = append(lines, w.Theme.Strong.Paint(kit.Cut(moved.Show.Title, 30)+" to "+kit.Cut(string(moved.Show.Screen), 16)),
					fmt.Sprintf("%s will come along, %d with other seats.", domain.Count(moved.Parties, "sale"), len(moved.Reseated)), "")
				customers = append(customers, reseated(moved)...)
			}
			return kit.Question{Title: "Swap the screens?", Yes: "swap", Lines: append(lines, sample(customers)...)}
		}, func(result programme.Swapped) {
			w.reveal(other.Screen, one.Start)
			w.Say("Swapped. Tickets keep their codes and prices.")
			w.listMoved("Who moved", result.Shows...)
		})
}
