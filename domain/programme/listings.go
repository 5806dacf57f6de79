package programme

import (
	"iter"
	"slices"
	"time"

	"boxoffice/domain"
	"boxoffice/domain/internal/step"
)

const listAtOnce = 500

// Listings is Between and then List, a few shows at a time, for any number of
// them. It keeps no read open while its caller works.
func (p Programme) Listings(from, to time.Time, cancelledToo bool) iter.Seq2[domain.Listing, error] {
	return func(yield func(domain.Listing, error) bool) {
		for from, more := from, true; more; {
			shows, err := step.Read(p.steps, func(_ *domain.Venue, records domain.Records) (shows []domain.Show, _ error) {
				more = false
				for show := range records.Shows(from, to) {
					if more = len(shows) >= listAtOnce && show.Start.After(shows[len(shows)-1].Start); more {
						from = show.Start
						break
					}
					if cancelledToo || !show.Cancelled {
						shows = append(shows, show)
					}
				}
				return shows, nil
			})
			var listings []domain.Listing
			if slices.SortFunc(shows, domain.ByStart); err == nil {
				listings, err = p.List(shows)
			}
			if err != nil {
				yield(domain.Listing{}, err)
				return
			}
			for _, listing := range listings {
				if !yield(listing, nil) {
					return
				}
			}
		}
	}
}
