// Package host opens a data folder as a working box office: the store, the
// clock, the practice bank, the log, and the work that goes on in the background.
package host

import (
	"cmp"
	"context"
	"crypto/rand"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"time"

	"boxoffice/domain"
	"boxoffice/domain/audit"
	"boxoffice/domain/office"
	"boxoffice/internal/clock"
	"boxoffice/internal/practice/bank"
	"boxoffice/storage/bolt"
)

// Host is an open data folder. Only one process at a time can have it.
type Host struct {
	Folder Folder
	Office *office.Office
	Store  *bolt.Store
	Log    *slog.Logger
	// Stopped is the instant at which the clock stands; it is zero if the clock runs.
	Stopped time.Time

	bank    *practiceBank
	release func() // unlocks the folder

	background     sync.Once
	stopBackground func() // ends the background work
}

// Open opens a folder, and creates it if it is new. It fails with
// bolt.ErrInUse while another process has it.
func Open(folder Folder, stopped time.Time) (*Host, error) {
	release, err := lockFolder(folder.Dir)
	if err != nil {
		return nil, err
	}
	store, err := bolt.Open(folder.Dir)
	if err != nil {
		release()
		return nil, err
	}
	h := &Host{
		Folder: folder, Store: store, Stopped: stopped, bank: &practiceBank{dir: folder.Dir}, release: release, stopBackground: func() {},
		Log: slog.New(slog.NewTextHandler(logFile(filepath.Join(folder.Dir, logName)), nil)),
	}
	h.Office, err = office.Open(office.Parts{Store: store, Clock: Clock(stopped), Random: rand.Reader, Gateway: h.bank})
	if err != nil {
		defer release()
		return nil, cmp.Or(err, store.Close())
	}
	if err := CheckClock(h.Office.Venue(), stopped); err != nil {
		return nil, cmp.Or(err, h.Close())
	}
	return h, nil
}

// Clock is the machine's clock or, unless the instant is zero, one that stands at it.
func Clock(stopped time.Time) domain.Clock {
	if stopped.IsZero() {
		return clock.System{}
	}
	return clock.Stopped(stopped)
}

// CheckClock keeps real money on real time. The venue may be nil.
func CheckClock(venue *domain.Venue, stopped time.Time) error {
	if venue == nil || venue.Practice() || stopped.IsZero() {
		return nil
	}
	return domain.Refuse(domain.ErrInvalidInput,
		"BOXOFFICE_NOW stops the clock, which only a practice venue allows, and %s is a real one. Unset it.", venue.Name)
}

// Bank is the practice bank. A real venue has none.
func (h *Host) Bank() (*bank.Bank, error) {
	if venue := h.Office.Venue(); venue == nil || !venue.Practice() {
		return nil, domain.Refuse(domain.ErrInvalidInput, "Only a practice venue has a bank of its own. This one takes cards on its card machine.")
	}
	return h.bank.open()
}

// Reconcile makes one pass, so that a command sees what the bank can answer by
// now. A failure goes to the log: it is no reason not to look at the programme.
func (h *Host) Reconcile() { h.logFailure("reconciling", h.Office.Reconciler.Run()) }

// BackUp makes the business day's automatic backup if it is not there yet. The
// sample cinema has nothing worth keeping.
func (h *Host) BackUp() {
	if venue, now := h.Office.Venue(), h.Office.Clock.Now(); venue != nil && !h.Folder.IsSample() {
		h.logFailure("making the daily backup", h.Store.BackupDaily(venue.DayOf(now), now))
	}
}

// quickToCopy is the size of a data file whose backup nobody notices.
const quickToCopy = 32 << 20

// IsSmall reports whether a backup would take only a moment.
func (h *Host) IsSmall() bool {
	info, err := os.Stat(filepath.Join(h.Folder.Dir, bolt.FileName))
	return err == nil && info.Size() <= quickToCopy
}

func (h *Host) logFailure(doing string, err error) {
	if err != nil {
		h.Log.Error(doing, "error", err)
	}
}

// The first chores wait until a counter has opened. After that, choresEvery is
// how soon a new business day gets its backup, or a failed one is tried again.
const (
	firstChores = 30 * time.Second
	choresEvery = 5 * time.Minute
)

// StartBackground starts the reconciler and the daily chores, for a counter or a server.
// Calling it again, or after StopBackground, does nothing.
func (h *Host) StartBackground() {
	h.background.Do(func() {
		stopReconciler := h.Office.Reconciler.Start(func(err error) { h.logFailure("reconciling", err) })
		ctx, stopChores := context.WithCancel(context.Background())
		var chores sync.WaitGroup
		chores.Go(func() { h.doChores(ctx) })
		h.stopBackground = func() {
			stopChores()
			stopReconciler()
			chores.Wait()
		}
	})
}

func (h *Host) doChores(ctx context.Context) {
	if h.IsSmall() {
		h.BackUp()
	}
	for wait := firstChores; ; wait = choresEvery {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
			h.BackUp()
			h.logFailure("stocking the sample cinema", h.restock())
		}
	}
}

// StopBackground ends the background work, and waits for a backup that is being made.
func (h *Host) StopBackground() {
	h.background.Do(func() {})
	h.stopBackground()
}

// Close lets the folder go. Open payments stay pinned for its next owner.
func (h *Host) Close() error {
	defer h.release()
	h.StopBackground()
	h.Office.Close()
	// The data file's lock is what others wait for, so it goes last.
	return cmp.Or(h.bank.close(), h.Store.Close())
}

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
