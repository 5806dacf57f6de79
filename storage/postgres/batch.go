package postgres

import (
	"cmp"
	"context"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"boxoffice/domain"
)

// A batch is one database transaction, shared by all the steps of a Store that
// come before it is decided. It takes the database's locks for them, they take
// turns among themselves, and it commits when the last has decided. A Store's
// batches run one after another.
//
// A batch waits for other processes only as it starts, with nothing decided, for
// the locks that its steps expect, in the order of Lock.Compare. Later, a step that
// finds a lock taken is told to try again: the batch commits what it has, and the
// next waits for that lock. So no two batches wait for each other.
//
// A batch whose steps expected all their locks needs two round trips: one to
// begin, lock and read what comes with the locks, and one to write and commit.
type batch struct {
	store    *Store
	alone    bool
	previous *batch

	// Guarded by store.mu.
	steps, deciding int
	closed          bool // to more steps

	first          *trip // begins the transaction
	settings       domain.Version
	storedSettings int64

	wire  sync.Mutex // held through a round trip
	conn  *pgxpool.Conn
	early sync.WaitGroup // for the trip that gives the database a head start

	mu    sync.Mutex // guards what follows
	locks map[domain.Lock]*batchLock
	next  *trip
	err   error

	writing sync.Mutex // guards what follows
	unsent  writes
	changes int
	named   bool // a changed sale has a customer

	done chan struct{}
}

// maxSteps keeps a batch's advisory locks well within the server's usual room
// for them, and new steps from keeping it open for ever.
const maxSteps = 128

// join adds a step to the batch that is forming.
func (s *Store) join(alone bool) *batch {
	s.mu.Lock()
	defer s.mu.Unlock()
	b := s.newest
	if b == nil || b.closed || alone {
		if b != nil {
			b.closed = true
		}
		first := newTrip()
		b = &batch{store: s, alone: alone, previous: b, first: first, next: first, locks: map[domain.Lock]*batchLock{}, done: make(chan struct{})}
		b.unsent = writes{venue: s.venue, writer: s.writer}
		s.newest = b
	}
	b.steps, b.deciding = b.steps+1, b.deciding+1
	b.closed = alone || b.steps == maxSteps || s.single > 0
	s.single = max(0, s.single-1)
	return b
}

// begin makes the first trip.
func (b *batch) begin() (err error) {
	if b.previous != nil {
		<-b.previous.done
		b.previous = nil
	}
	s, db := b.store, b.store.db
	ctx, cancel := context.WithTimeout(context.Background(), db.patience)
	defer cancel()
	if b.conn, err = db.batches.Acquire(ctx); err != nil {
		return err
	}
	statements := &pgx.Batch{}
	statements.Queue("begin")
	if b.alone {
		statements.Queue(`select pg_advisory_xact_lock(lock_number($1, 'settings', ''))`, s.venue)
		statements.Queue(`set local idle_in_transaction_session_timeout = '30s'`) // a large import takes a while to decide
	} else {
		statements.Queue(`select pg_advisory_xact_lock_shared(lock_number($1, 'settings', ''))`, s.venue)
	}
	s.mu.Lock()
	wanted := s.wanted
	s.wanted = nil
	s.mu.Unlock()
	for _, lock := range wanted {
		b.want(lock)
	}
	if b.depart(); b.first.locks != nil {
		s.askForLocks(statements, b.first.locks, true)
	}
	var format int
	var theirs time.Time
	statements.Queue(`select `+storedSettingsVersion+`, (`+formatQuery+`), clock_timestamp()`, s.venue).QueryRow(func(row pgx.Row) error {
		return row.Scan(&b.storedSettings, &format, &theirs)
	})
	asked := db.now()
	if err := db.send(b.conn, statements, 0); err != nil {
		return err
	}
	b.settings = s.settingsVersion(b.storedSettings)
	return cmp.Or(db.checkFormat(format), db.checkClock(asked, theirs))
}

func (b *batch) size() int {
	b.store.mu.Lock()
	defer b.store.mu.Unlock()
	return b.steps
}

// leave finishes the batch, if no other step is still deciding.
func (b *batch) leave() {
	b.store.mu.Lock()
	b.deciding--
	last := b.deciding == 0
	b.closed = b.closed || last
	b.store.mu.Unlock()
	switch {
	case last && b.changes > 0:
		go b.finish()
	case last:
		b.finish()
	}
}

func (b *batch) finish() {
	defer close(b.done)
	b.early.Wait()
	switch db := b.store.db; {
	case b.conn == nil:
	case b.err != nil || b.changes == 0:
		b.fail(db.rollBack(b.conn))
	default:
		statements := &pgx.Batch{}
		size := b.write(statements)
		b.writeVersions(statements)
		statements.Queue("commit")
		err := db.send(b.conn, statements, size)
		if err != nil && mayHaveCommitted(err) {
			db.reset()
			err = db.unknownOutcome(err)
		}
		if b.fail(err); err != nil {
			_ = db.rollBack(b.conn)
		} else {
			b.conn.Release()
		}
	}
	if b.err == nil && b.named {
		b.store.fileSoon()
	}
	if b.err == nil {
		b.noteSeen()
	} else if b.changes > 0 {
		b.store.doubts.Add(1)
	}
}

// mayHaveCommitted is false only if the commit was never sent, or the database has said that it failed.
func mayHaveCommitted(err error) bool {
	if state := stateOf(err); state != "" {
		return strings.HasPrefix(state, shuttingDownClass)
	}
	return !pgconn.SafeToRetry(err)
}

// Wait implements domain.Commit.
func (b *batch) Wait() error {
	<-b.done
	return b.err
}

func (b *batch) failure() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.err
}

// fail ends the batch for all its steps, unless err is nil or it has failed already.
func (b *batch) fail(err error) {
	if err == nil || b.failure() != nil {
		return
	}
	s := b.store
	s.mu.Lock()
	b.closed = true
	steps := b.steps
	blameless := steps > 1 && refusedData(err)
	if blameless {
		s.single += steps // to find the one whose change it was
	}
	s.mu.Unlock()
	if lostConnection(err) {
		s.db.reset()
	}
	if stateOf(err) == lockTimedOut {
		_ = s.execute(0, `select end_stalled_writers($1)`) // the next to wait in vain tries again
	}
	if blameless || lostConnection(err) || stateOf(err) == deadlock {
		err = domain.ErrTryAgain
	}
	err = s.db.Explain(err)
	b.mu.Lock()
	defer b.mu.Unlock()
	b.err = err
}
