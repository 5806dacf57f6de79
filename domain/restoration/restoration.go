// Package restoration works out the change that a file starts with when it is restored from a backup.
package restoration

import (
	"iter"
	"time"

	"boxoffice/domain"
	"boxoffice/domain/exchanges"
)

// Change marks a backup, taken at one time, as
// restored at another. ledger is the bank's, which is never rolled back.
func Change(backup domain.Records, taken, now time.Time, ledger iter.Seq[domain.LedgerEntry]) *domain.Change {
	recovery := &domain.Recovery{LostFrom: taken.UTC(), LostTo: now.UTC()}
	earlier := map[domain.PaymentKey]domain.Stray{}
	if before := backup.Recovery(); before != nil {
		for _, stray := range before.Strays {
			earlier[stray.Key] = stray
		}
	}
	for entry := range ledger {
		if stray, known := earlier[entry.Key]; known {
			recovery.Strays = append(recovery.Strays, domain.Stray{LedgerEntry: entry, Settled: stray.Settled})
		} else if strayFrom(entry, backup) {
			recovery.Strays = append(recovery.Strays, domain.Stray{LedgerEntry: entry})
		}
	}
	change := &domain.Change{Recovery: recovery}
	if venue := backup.Venue(); venue != nil {
		change.Journal = []domain.Entry{{At: recovery.LostTo, Day: venue.DayOf(now), Event: domain.EventRestore, Detail: recovery.Describe(venue)}}
	}
	return change
}

// KeepAccess makes that change leave staff, tills and tokens as they were in
// the file that it replaces, so that nobody who was shut out comes back. If that
// file's roster could not be read, before is nil and the backup's is Unconfirmed.
func KeepAccess(c *domain.Change, before *domain.Roster, backup domain.Roster) {
	c.Roster = before
	if before == nil {
		backup.Unconfirmed = len(backup.Staff)+len(backup.Tills)+len(backup.Tokens) > 0
		c.Roster = &backup
	}
}

func strayFrom(e domain.LedgerEntry, records domain.Records) bool {
	sale, found := records.Sale(e.Key.Sale())
	if !found || !sale.Charged(e.Key) {
		return e.State == domain.Approved || e.State == domain.Pending
	}
	return e.Refunded > 0 && e.Refunded > exchanges.RefundedOn(records, sale, e.Key)
}
