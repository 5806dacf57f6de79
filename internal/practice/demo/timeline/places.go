package timeline

import (
	"cmp"
	"fmt"
	"strings"

	"boxoffice/domain"
	"boxoffice/internal/practice/cinema"
)

// placeRow is a buyer's wait in a waiting room, and then the turn inside.
func (c chart) placeRow(place *cinema.Place) row {
	t, r := c.Theme, c.newRow(place.Joined, place.Till, nil)
	r.news = cmp.Or(place.Ended, c.Now)
	first, last := c.column(place.Joined), c.column(r.news)
	r.track.fill(first, last, "╌", t.Info.Style)
	if !place.Admitted.IsZero() {
		r.track.fill(c.column(place.Admitted), last, "═", t.Teal.Bold)
		r.track.inside(c.column(place.Admitted)+1, last-1, t.Teal.Bold, " inside ")
		last = c.column(place.Admitted)
	}
	r.track.inside(first+1, last-1, t.Info.Bold, " in line ")
	switch {
	case place.Left:
		r.status = status{t.Dim, "WENT AWAY"}
	case place.Status == domain.PlaceWaiting:
		r.status = status{t.Info, fmt.Sprint("IN LINE, NO. ", place.Position)}
	case place.Status == domain.PlaceAdmitted:
		r.status = status{t.Teal, "ADMITTED"}
	default:
		r.status = status{t.Dim, strings.ToUpper(strings.ReplaceAll(string(place.Status), "_", " "))}
	}
	return r
}
