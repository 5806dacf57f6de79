package host

import (
	"cmp"
	"time"

	"boxoffice/domain"
	"boxoffice/domain/audit"
	"boxoffice/storage"
)

// Check settles what the bank can answer now, verifies both files and audits
// the records. Selling goes on meanwhile.
func (h *Host) Check() (audit.Report, error) {
	if err := cmp.Or(h.Office.Reconciler.Run(), h.Store.Verify()); err != nil {
		return audit.Report{}, err
	}
	if !h.Office.Venue().Practice() {
		return audit.Run(h.Office, nil)
	}
	bank, err := h.Bank()
	if err == nil {
		err = bank.Verify()
	}
	if err != nil {
		return audit.Report{}, err
	}
	return audit.Run(h.Office, bank.Ledger())
}

// Restored is what a restore did.
type Restored struct {
	Venue    *domain.Venue
	Recovery *domain.Recovery
	Kept     string // where the replaced file is, if there was one
}

// Restore replaces the folder's data file with a backup. It fails with
// storage.ErrInUse while the folder is open, and never rolls the bank back.
func Restore(folder Folder, backup string, stopped time.Time) (restored Restored, err error) {
	restored.Kept, err = storage.Restore(folder.Dir, backup, func(records domain.Records, taken time.Time) (*domain.Change, error) {
		restored.Venue = records.Venue()
		if restored.Venue == nil {
			return nil, domain.Refuse(domain.ErrInvalidInput, "%s has no venue in it. Choose another backup.", backup)
		}
		if err := CheckClock(restored.Venue, stopped); err != nil {
			return nil, err
		}
		ledger := &ledgerReader{}
		if restored.Venue.Practice() {
			ledger.bank = &practiceBank{dir: folder.Dir}
		}
		change := domain.Restoration(records, taken, Clock(stopped).Now(), ledger.entries)
		restored.Recovery = change.Recovery
		return change, ledger.err
	})
	return restored, err
}

// ledgerReader reads a bank's ledger once. With no bank it is empty.
type ledgerReader struct {
	bank *practiceBank
	err  error
}

func (l *ledgerReader) entries(yield func(domain.LedgerEntry) bool) {
	if l.bank == nil {
		return
	}
	opened, err := l.bank.open()
	l.err = err
	if err != nil {
		return
	}
	for entry, err := range opened.Ledger() {
		l.err = err
		if err != nil || !yield(entry) {
			break
		}
	}
	l.err = cmp.Or(l.err, l.bank.close())
}
