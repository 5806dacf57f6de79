// Package bank is the practice bank: a domain.Gateway with make-believe money
// and a real gateway's rules about keys. Its ledger is a file of its own, so it
// outlives the box office's crashes and restores, and can be audited against.
package bank

import (
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"boxoffice/domain"
	"boxoffice/internal/clock"
	"boxoffice/storage/boltfile"
)

// FileName is the ledger's name in the data folder.
const FileName = "bank.db"

// Option changes how Open opens the file.
type Option = boltfile.Option

// NoSync is for throw-away and bulk use: nothing waits for the disk until Close.
const NoSync = boltfile.NoSync

// Bank implements domain.Gateway. It is safe for concurrent use.
type Bank struct {
	clock domain.Clock
	file  *boltfile.File
	// Every decision is made on the queue, one at a time, so the ledger needs no lock.
	queue   *boltfile.Queue[func(ledger)]
	service atomic.Pointer[service]

	mu      sync.Mutex
	callers map[domain.PaymentKey][]reply // of pending charges
	timers  map[*func()]struct{}          // how to stop each; nil once closed
	firing  sync.WaitGroup
}

// reply hears what became of a charge.
type reply = func(domain.ChargeState, error)

// Open opens the data folder's ledger, or starts one, and takes up the charges
// that were pending. Given a clock.Stopped, the bank keeps real time.
func Open(dir string, c domain.Clock, options ...Option) (*Bank, error) {
	if _, stopped := c.(clock.Stopped); stopped {
		c = clock.System{}
	}
	path := filepath.Join(dir, FileName)
	file, err := boltfile.Open(path, boltfile.Description{Kind: "practice bank's ledger", Format: 1, Name: path, Advice: advice}, options...)
	if err != nil {
		return nil, err
	}
	b := &Bank{clock: c, file: file, callers: map[domain.PaymentKey][]reply{}, timers: map[*func()]struct{}{}}
	b.queue = boltfile.NewQueue(file, func(tx *boltfile.WriteTx, jobs []func(ledger)) {
		for _, job := range jobs {
			job(ledger{tx})
		}
	})
	if err := b.resume(); err != nil {
		_ = b.Close()
		return nil, err
	}
	return b, nil
}

func advice() string {
	return "Its money is make-believe, so it has no backup. Move it away to go on with an empty ledger, or start again in another data folder."
}

func (b *Bank) resume() error {
	err := b.file.View(func(tx *boltfile.Tx) error {
		b.service.Store(new(get(tx, serviceKey, service{})))
		return nil
	})
	if err != nil {
		return err
	}
	waiting, err := b.Waiting()
	if err != nil {
		return err
	}
	for _, w := range waiting {
		if left := w.Due.Sub(b.clock.Now()); left > 0 {
			b.concludeAfter(left, w.Key)
		} else if err := b.conclude(w.Key, ""); err != nil {
			return err
		}
	}
	return nil
}

// update runs decide and returns its verdict once what it wrote is on disk.
func (b *Bank) update(decide func(ledger) error) error {
	var verdict error
	if err := b.queue.Submit(func(l ledger) { verdict = decide(l) }).Wait(); err != nil {
		_ = b.queue.Reopen() // if that fails too, the next call hears why
		return err
	}
	return verdict
}

// serve is update for a request that has to reach the bank.
func (b *Bank) serve(decide func(ledger) error) error {
	if !b.Reachable() {
		return errUnreachable
	}
	return b.update(decide)
}

// after runs f later, unless the bank has closed.
func (b *Bank) after(d time.Duration, f func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.timers == nil {
		return
	}
	stop := new(func())
	b.timers[stop] = struct{}{}
	*stop = b.clock.AfterFunc(d, func() {
		b.mu.Lock()
		_, wanted := b.timers[stop]
		delete(b.timers, stop)
		if wanted {
			b.firing.Add(1)
			defer b.firing.Done()
		}
		b.mu.Unlock()
		if wanted {
			f()
		}
	})
}

// Verify checks every page and checksum of the ledger.
func (b *Bank) Verify() error { return b.file.Verify() }

// Close leaves pending charges for the next Open, and their callers
// unanswered. No timer fires once it has returned; an answer must not call it.
func (b *Bank) Close() error {
	b.mu.Lock()
	timers := b.timers
	b.timers = nil
	b.mu.Unlock()
	for stop := range timers {
		(*stop)()
	}
	b.firing.Wait()
	return b.queue.Close()
}

// InPlace fails if the ledger's file has been moved, replaced or deleted since Open.
func (b *Bank) InPlace() error { return b.file.InPlace() }
