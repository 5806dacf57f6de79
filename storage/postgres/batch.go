package postgres

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"boxoffice/domain"
)

// A batch is one database transaction, shared by all the steps of a Store that
// were waiting when it began. It takes the database's locks for them, they take
// turns among themselves, and it commits when the last has decided. A Store's
// batches run one after another.
//
// A batch waits for other processes only as it starts, with nothing decided, and
// in the order of Lock.Compare. Later, a step that finds a lock taken is told to
// try again: the batch commits what it has, and the next waits for that lock.
// So no two batches wait for each other.
type batch struct {
	store    *Store
	alone    bool
	previous *batch

	// Guarded by store.mu.
	steps, deciding int
	closed          bool // to more steps

	started        sync.Once
	settings       domain.Version
	storedSettings int64

	wire sync.Mutex // held through a round trip
	conn *pgxpool.Conn

	mu      sync.Mutex // guards what follows
	locks   map[domain.Lock]*batchLock
	unasked []*batchLock
	unsent  []queued
	changed bool
	err     error

	done chan struct{}
}

// maxSteps keeps a batch's advisory locks well within the server's usual room for them.
const maxSteps = 128

// queued is a change that a step has committed to its batch.
type queued struct {
	change  *domain.Change
	version domain.Version
	held    []*batchLock
}

// join adds a step to the batch that is forming.
func (s *Store) join(alone bool) *batch {
	s.mu.Lock()
	defer s.mu.Unlock()
	b := s.newest
	if b == nil || b.closed || alone {
		if b != nil {
			b.closed = true
		}
		b = &batch{store: s, alone: alone, previous: b, locks: map[domain.Lock]*batchLock{}, done: make(chan struct{})}
		s.newest = b
	}
	b.steps, b.deciding = b.steps+1, b.deciding+1
	b.closed = alone || b.steps == maxSteps || s.single > 0
	s.single = max(0, s.single-1)
	return b
}

// start begins the transaction, unless another step has, and gives the settings' version.
func (b *batch) start() (domain.Version, error) {
	b.started.Do(func() {
		if b.previous != nil {
			<-b.previous.done
			b.previous = nil
		}
		b.fail(b.begin())
	})
	return b.settings, b.failure()
}

func (b *batch) begin() (err error) {
	s, db := b.store, b.store.db
	ctx, cancel := context.WithTimeout(context.Background(), db.patience)
	defer cancel()
	if b.conn, err = db.batches.Acquire(ctx); err != nil {
		return err
	}
	trip := &pgx.Batch{}
	trip.Queue("begin")
	if b.alone {
		trip.Queue(`select pg_advisory_xact_lock(lock_number($1, 'settings', ''))`, s.venue)
		trip.Queue(`set local idle_in_transaction_session_timeout = '30s'`) // a large import takes a while to decide
	} else {
		trip.Queue(`select pg_advisory_xact_lock_shared(lock_number($1, 'settings', ''))`, s.venue)
	}
	s.mu.Lock()
	wanted := s.wanted
	s.wanted = nil
	s.mu.Unlock()
	if len(wanted) > 0 {
		slices.SortFunc(wanted, domain.Lock.Compare)
		trip.Queue(`select queue_for_locks($1, $2, $3)`, s.lockArgs(slices.Compact(wanted))...)
	}
	var format int
	var theirs time.Time
	trip.Queue(`select `+storedSettingsVersion+`, (`+formatQuery+`), clock_timestamp()`, s.venue).QueryRow(func(row pgx.Row) error {
		return row.Scan(&b.storedSettings, &format, &theirs)
	})
	asked := db.now()
	if err := db.send(b.conn, trip, 0); err != nil {
		return err
	}
	b.settings = s.settingsVersion(b.storedSettings)
	return cmp.Or(db.checkFormat(format), db.checkClock(asked, theirs))
}

func (b *batch) add(change queued) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.unsent, b.changed = append(b.unsent, change), true
}

// send makes a round trip, with the wire held. One that reads records must
// write the batch's changes first.
func (b *batch) send(write bool, ask func(*pgx.Batch)) error {
	if b.failure() == nil {
		b.fail(b.roundTrip(write, ask))
	}
	return b.failure()
}

func (b *batch) roundTrip(write bool, ask func(*pgx.Batch)) error {
	w := writes{venue: b.store.venue, writer: b.store.writer}
	if write {
		b.mu.Lock()
		unsent := b.unsent
		b.unsent = nil
		b.mu.Unlock()
		for _, q := range unsent {
			w.add(q.change, q.version)
			if b.alone {
				w.moveVersion(domain.Lock{Kind: domain.SettingsLock}, q.version)
			}
			for _, held := range q.held {
				w.moveVersion(held.Lock, q.version)
			}
		}
	}
	trip, size := &pgx.Batch{}, w.size
	w.queue(trip)
	ask(trip)
	return b.store.db.send(b.conn, trip, size)
}

// leave closes the batch, so that new steps cannot keep this one waiting for ever.
func (b *batch) leave() {
	b.store.mu.Lock()
	b.closed, b.deciding = true, b.deciding-1
	last := b.deciding == 0
	b.store.mu.Unlock()
	switch {
	case last && b.changed:
		go b.finish()
	case last:
		b.finish()
	}
}

func (b *batch) finish() {
	defer close(b.done)
	switch db := b.store.db; {
	case b.conn == nil:
	case b.err != nil || !b.changed:
		b.fail(db.rollBack(b.conn))
	default:
		err := b.roundTrip(true, func(trip *pgx.Batch) { trip.Queue("commit") })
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
	if b.err != nil && b.changed {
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
	if blameless || lostConnection(err) || stateOf(err) == deadlock {
		err = domain.ErrTryAgain
	}
	err = s.db.Explain(err)
	b.mu.Lock()
	defer b.mu.Unlock()
	b.err = err
}
