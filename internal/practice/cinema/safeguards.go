package cinema

import (
	"slices"
	"time"

	"boxoffice/domain"
	"boxoffice/internal/practice/without"
)

// As does a till's work. Without the lock, that till misses the holds that
// others have made in the last without.Gap.
func (c *Cinema) As(till domain.Till, work func()) {
	if c.Missing[without.Lock] && !c.Down() && c.shown.TakenSinceCheck == nil {
		shown, taken := c.shown, map[domain.Code]bool{}
		for _, entry := range slices.Backward(c.Journal) {
			if c.Now().Sub(entry.At) >= without.Gap {
				break
			}
			if StartsHold(entry) && !entry.Till.Is(till) {
				taken[entry.Sale] = true
			}
		}
		shown.TakenSinceCheck = taken
		defer func() { shown.TakenSinceCheck = nil }()
	}
	work()
}

// reconcile is one of the reconciler's passes, or what stands in for it.
func (c *Cinema) reconcile() error {
	defer c.CatchUp()
	if c.Missing[without.Pin] {
		journal, err := without.ExpireHolds(c.store, c.venue, c.Now().UTC())
		if err != nil {
			return err
		}
		if len(journal) > 0 {
			c.Office.Feed.Publish(journal)
		}
	}
	if c.Missing[without.Reconciler] {
		return without.Reconcile()
	}
	if c.SweepLate > 0 {
		c.shown.Unswept = func(sale *domain.Sale) bool { return sale.RunOut(c.Now()) && c.Now().Before(c.sweptAt(sale)) }
		defer func() { c.shown.Unswept = nil }()
	}
	return c.Office.Reconciler.Run()
}

func (c *Cinema) sweptAt(sale *domain.Sale) time.Time { return sale.Deadline.Add(c.SweepLate) }

// chargeAgain is what becomes of a repeated payment without keys: it cannot be
// told from a new one, so it goes to the bank.
func (c *Cinema) chargeAgain(hold domain.Code, card domain.Card) error {
	found, err := c.Office.Sales.Get(Manager.Who, hold, domain.ErrNoSuchHold)
	if err == nil {
		charge := domain.Charge{Key: found.KeyOf(found.LastAttempt()), Amount: found.Quote.Total(), Card: card}
		c.gateway.Retry(charge, func(domain.ChargeState, error) {})
	}
	return err
}
