package without

import (
	"iter"
	"time"

	"boxoffice/domain"
)

// Gap is the time from a check to its take. In life it is microseconds; here a
// person can act within it.
const Gap = 15 * time.Second

// Sales is a check with no lock round it. The till goes by what it saw, and
// misses whatever another has taken since.
func (r records) Sales(show string) iter.Seq[*domain.Sale] {
	return except(r.Records.Sales(show), func(sale *domain.Sale) bool {
		return r.store.TakenSinceCheck[sale.ID]
	})
}
