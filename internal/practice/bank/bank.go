// Package bank is the practice bank: a domain.Gateway with make-believe money
// and a real gateway's rules about keys. Its ledger has a file or tables of its
// own, so it outlives the box office's crashes and restores, and can be audited against.
package bank

import (
	"cmp"
	"sync"
	"sync/atomic"
	"time"

	"boxoffice/domain"
	"boxoffice/internal/clock"
	"boxoffice/storage/boltfile"
)

// Bank implements domain.Gateway. It is safe for concurrent use, and any
// number may share the Books in a database.
type Bank struct {
	Books
	clock  domain.Clock
	latest atomic.Pointer[service] // as the last decision left it

	mu      sync.Mutex
	callers map[domain.PaymentKey][]reply // of pending charges

	firing sync.RWMutex // read-locked by each timer while it runs
	closed bool
}

// reply hears what became of a charge.
type reply = func(domain.ChargeState, error)

// Open is New with the data folder's ledger.
func Open(dir string, c domain.Clock, options ...boltfile.Option) (*Bank, error) {
	books, err := InFolder(dir, options...)
	if err != nil {
		return nil, err
	}
	return New(books, c)
}

// New takes the books over, with the charges that are pending in them. Given a
// clock.Stopped, the bank keeps real time.
func New(books Books, c domain.Clock) (*Bank, error) {
	if _, stopped := c.(clock.Stopped); stopped {
		c = clock.System{}
	}
	b := &Bank{Books: books, clock: c, callers: map[domain.PaymentKey][]reply{}}
	if err := b.resume(); err != nil {
		_ = b.Close()
		return nil, err
	}
	return b, nil
}

func (b *Bank) resume() error {
	state, err := b.service()
	if err != nil {
		return err
	}
	b.latest.Store(&state)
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

// decide runs a rule on an account, and returns its verdict once what it changed is on disk.
func (b *Bank) decide(charge, refund domain.PaymentKey, rule func(*account) error) error {
	var verdict error
	err := b.update(charge, refund, func(a *account) {
		// The process whose timer would have ended it may have gone.
		if a.charge.State == domain.Pending && b.clock.Now().After(a.charge.Due) {
			a.charge.end(a.charge.Outcome)
		}
		verdict = rule(a)
		b.latest.Store(new(a.service))
	})
	return cmp.Or(err, verdict)
}

// serve is decide for a request that has to reach the bank.
func (b *Bank) serve(charge, refund domain.PaymentKey, rule func(*account) error) error {
	return b.decide(charge, refund, func(a *account) error {
		if !a.service.reachable(b.clock.Now()) {
			return errUnreachable
		}
		return rule(a)
	})
}

// after runs f later, unless the bank has closed.
func (b *Bank) after(d time.Duration, f func()) {
	b.clock.AfterFunc(d, func() {
		b.firing.RLock()
		defer b.firing.RUnlock()
		if !b.closed {
			f()
		}
	})
}

// Close leaves pending charges for the next Open, and their callers
// unanswered. No timer acts once it has returned; an answer must not call it.
func (b *Bank) Close() error {
	b.firing.Lock()
	b.closed = true
	b.firing.Unlock()
	return b.Books.Close()
}
