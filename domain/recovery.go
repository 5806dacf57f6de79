package domain

import (
	"fmt"
	"slices"
	"time"
)

// Recovery records that the file was restored from a backup.
type Recovery struct {
	LostFrom, LostTo time.Time
	Acknowledged     bool // until then nothing is sold
	Strays           []Stray
	Backup           string // the file that it came from
	Key              Key    // the request's, if it had one
}

// Stray is a charge on which the bank and the restored file disagree.
type Stray struct {
	LedgerEntry
	Settled bool
}

// Describe says what period is lost.
func (r *Recovery) Describe(venue *Venue) string {
	return fmt.Sprintf("Restored from a backup: whatever happened between %s and %s is lost, and seats sold then show as free.", venue.When(r.LostFrom), venue.When(r.LostTo))
}

// HasStray reports whether a sale had a charge in the lost period.
func (r *Recovery) HasStray(code Code) bool {
	return r != nil && slices.ContainsFunc(r.Strays, func(s Stray) bool { return s.Key.Sale() == code })
}
