package postgres

import (
	"time"

	"github.com/jackc/pgx/v5"

	"boxoffice/domain"
)

// While a Store has its venue to itself, a batch decides as the one before it is
// being written, which keeps both this process and the database busy. It borrows
// that batch's locks, and takes them for itself before it reads, writes or
// answers. If another process has come between, it fails, its steps are decided
// again, and batches stop overlapping.

const (
	// overlapAfter is how long no other process must have been heard of.
	overlapAfter = 5 * time.Second
	// overlapSteps leaves some of a busy office's steps for the next batch.
	overlapSteps = 32
)

func (s *Store) noteRival() { s.rivalSeen.Store(new(time.Now())) }

func (s *Store) hasRival() bool {
	seen := s.rivalSeen.Load()
	return seen != nil && time.Since(*seen) < overlapAfter
}

// awaitTurn waits until the batch before is done or, if they may overlap, is being written.
func (b *batch) awaitTurn(before *batch) {
	select {
	case <-before.done:
	case <-before.writing:
		if b.alone || before.alone || b.store.hasRival() {
			<-before.done
		}
	}
	select {
	case <-before.done:
	default:
		b.lender = before
	}
}

// lent is the lender's lock of that name, or nil. It needs b.mu.
func (b *batch) lent(name domain.Lock) *batchLock {
	if b.lender == nil || b.lender.locks[name] == nil || !b.lender.locks[name].granted {
		return nil
	}
	return b.lender.locks[name]
}

// loan is a borrowed lock, with the version that the steps were given.
type loan struct {
	domain.Lock
	version domain.Version
}

// borrow needs b.mu.
func (b *batch) borrow(lent *batchLock) {
	l := &batchLock{Lock: lent.Lock, answered: lent.answered, granted: true, version: lent.version}
	b.locks[l.Lock], b.loans = l, append(b.loans, loan{l.Lock, l.version})
}

// outliveLender waits for the lender, if there is one. The steps have seen its
// changes in memory, so the batch fails if it does.
func (b *batch) outliveLender() {
	b.mu.Lock()
	lender := b.lender
	b.mu.Unlock()
	if lender == nil {
		return
	}
	if lender.Wait() != nil {
		b.fail(domain.ErrTryAgain)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.lender = nil
}

// takeOver adds the statement that takes the borrowed locks, or fails the transaction.
func (b *batch) takeOver(trip *pgx.Batch) {
	b.mu.Lock()
	loans := b.loans
	b.loans = nil
	b.mu.Unlock()
	if len(loans) == 0 {
		return
	}
	locks, versions := make([]domain.Lock, len(loans)), make([]int64, len(loans))
	for i, loan := range loans {
		locks[i], versions[i] = loan.Lock, int64(loan.version)
	}
	trip.Queue(`select take_over($1, $2, $3, $4)`, append(b.store.lockArgs(locks), versions)...)
}
