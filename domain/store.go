package domain

import (
	"iter"
	"time"
)

// Store keeps the records. The domain decides; the store only remembers.
type Store interface {
	// Submit queues a change without waiting for the disk; it is called under
	// locks. Changes commit atomically and in the order submitted. Once one has
	// failed, so does every later one, until Reopen.
	Submit(*Change) Commit
	// Read runs view on one consistent state that has every change whose Wait
	// has returned. A damaged record reads as missing, and Read then returns
	// ErrDataDamaged whatever view returned. Reads must not nest.
	Read(view func(Records) error) error
	// Reopen starts again from what the file holds, after a failed commit.
	Reopen() error
}

// Commit is a submitted change. Wait returns nil once it, and so everything
// before it, is on disk. Any number of goroutines may wait, at any time.
type Commit interface{ Wait() error }

// Change is all that one step writes. Records replace those with the same id,
// and nobody touches them after Submit.
type Change struct {
	Venue        *Venue
	Roster       *Roster
	Recovery     *Recovery
	Shows        []Show
	RemovedShows []Show // they never had a sale; their parties go with them
	Sales        []*Sale
	Parties      []Party
	GiftCards    []GiftCard
	CouponUses   []CouponUse
	Shifts       []Shift
	Key          *KeyRecord
	ForgetKeys   KeyDay // keys of earlier days may be dropped
	Journal      []Entry
}

// Records is the stored state, valid until Read returns. What it returns may
// be kept. Each call costs in proportion to its answer, not to the file.
type Records interface {
	Venue() *Venue // nil before the first setup
	Roster() Roster
	Recovery() *Recovery // nil unless the file was restored from a backup

	Show(ShowID) (Show, bool) // whatever its letter case
	ShowByStem(Stem) (Show, bool)
	// Shows gives those that start in [from, to), by start. A zero time is no bound.
	Shows(from, to time.Time) iter.Seq[Show]

	Sale(Code) (*Sale, bool)
	// Sales gives those whose code starts with prefix (a stem, say), by code.
	Sales(prefix string) iter.Seq[*Sale]
	OpenSales() iter.Seq[Code] // those for which Sale.Open is true
	// SalesFor gives up to limit sales, newest first, that accept approves and
	// whose customer matches text: each word starts a word of the name,
	// ignoring case and accents, or the digits start or end the phone number
	// in national or international form. It knows only those that are Findable.
	SalesFor(text string, limit int, accept func(*Sale) bool) []*Sale
	Parties(Stem) iter.Seq[Party]

	GiftCard(GiftCode) (GiftCard, bool)
	GiftCards() iter.Seq[GiftCard]
	CouponUses() iter.Seq[CouponUse]

	Shift(ShiftNumber) (Shift, bool)
	Shifts() iter.Seq[Shift] // newest first
	OpenShifts() iter.Seq[Shift]

	Key(scope string, key Key) (KeyRecord, bool)
	LatestKey() (KeyRecord, bool) // any one of the highest KeyDay

	// Journal gives the entries of the days from and to inclusive, by day and
	// then in commit order.
	Journal(from, to Day) iter.Seq[Entry]
	ShowJournal(Stem) iter.Seq[Entry] // in the same order
}

// KeyRecord remembers the answer given under an idempotency key.
type KeyRecord struct {
	Scope       string // the token that owns the key; empty for tills
	Key         Key
	Fingerprint string
	Managed     bool // the request needed a manager, so its replay does too
	At          time.Time
	Result      []byte // see answers.go
	Day         KeyDay
}
