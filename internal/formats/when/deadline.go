package when

import (
	"time"

	"boxoffice/domain"
)

// ParseDeadline reads how long to keep a show's seats. A time alone is on the
// show's day, and must say which half of it, as a start must: "7:25" for an
// evening show would give the seats away in the morning.
func ParseDeadline(text string, venue *domain.Venue, show domain.Show, today domain.Day) (time.Time, error) {
	day := today
	if show.ID != "" {
		day = venue.DayOf(show.Start)
	}
	return ParseStart(text, venue, day, today)
}
