package postgres

import (
	"cmp"
	"slices"
	"sync"

	"github.com/jackc/pgx/v5"

	"boxoffice/domain"
)

// batchLock is one of the database's locks, which a batch has asked for.
type batchLock struct {
	domain.Lock
	answered chan struct{}
	granted  bool
	err      error

	turn    sync.Mutex // among the batch's steps; it guards what follows
	version domain.Version
	key     *domain.KeyRecord // of a KeyLock, if it has one
	spent   bool              // of a NonceLock
}

// lock asks for a lock, unless the batch already has. Steps that come during a
// round trip share the next, which the first of them makes.
func (b *batch) lock(name domain.Lock) (*batchLock, error) {
	b.mu.Lock()
	idle := len(b.unasked) == 0
	if b.locks[name] == nil && name.Kind == domain.ShiftLock {
		for _, likely := range b.likelyShifts(name) {
			b.want(likely)
		}
	}
	l := b.want(name)
	first := idle && len(b.unasked) > 0
	b.mu.Unlock()
	if first {
		b.askForLocks()
	}
	<-l.answered
	return l, cmp.Or(l.err, b.failure())
}

func (b *batch) want(name domain.Lock) *batchLock {
	if b.locks[name] == nil {
		b.locks[name] = &batchLock{Lock: name, answered: make(chan struct{})}
		b.unasked = append(b.unasked, b.locks[name])
	}
	return b.locks[name]
}

// likelyShifts are those of the tills that have sold here, if the batch is large
// enough to want many of them. An office's steps come to their shifts one at a
// time, so each would otherwise have a round trip to itself.
func (b *batch) likelyShifts(wanted domain.Lock) []domain.Lock {
	s := b.store
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Contains(s.shifts, wanted) {
		s.shifts = append(s.shifts[max(0, len(s.shifts)-maxSteps):], wanted)
	}
	if b.steps == 1 || 3*b.steps < len(s.shifts) {
		return nil
	}
	return s.shifts
}

// Versions are read by a statement of their own, since one does not see what was committed after it began.
const (
	tryLocks = `
		select array(
			select case when kind = 'show' then try_lock_show($1, name) else pg_try_advisory_xact_lock(lock_number($1, kind, name)) end
			from unnest($2::text[], $3::text[]) as wanted (kind, name))`
	readVersions = `
		select case when kind not in ('key', 'nonce') then (select version from versions v where venue = $1 and v.kind = wanted.kind and v.name = wanted.name) end,
			case when kind = 'key' then (select record from keys where venue = $1 and keys.name = wanted.name) end,
			case when kind = 'nonce' then (select true from nonces where venue = $1 and nonce = wanted.name) end is true
		from unnest($2::text[], $3::text[]) as wanted (kind, name)`
)

func (b *batch) askForLocks() {
	b.wire.Lock()
	defer b.wire.Unlock()
	b.mu.Lock()
	asked := b.unasked
	b.unasked = nil
	b.mu.Unlock()

	var granted []bool
	args := b.store.lockArgs(namesOf(asked))
	err := b.send(false, func(trip *pgx.Batch) {
		trip.Queue(tryLocks, args...).QueryRow(func(row pgx.Row) error { return row.Scan(&granted) })
		trip.Queue(readVersions, args...).Query(func(rows pgx.Rows) error {
			for i := 0; rows.Next(); i++ {
				if err := b.scanLock(rows, asked[i]); err != nil {
					return err
				}
			}
			return rows.Err()
		})
	})
	for i, l := range asked {
		l.granted = err == nil && granted[i]
		close(l.answered)
	}
}

func (b *batch) scanLock(row pgx.Row, l *batchLock) error {
	var version *int64
	var key []byte
	err := row.Scan(&version, &key, &l.spent)
	if l.version = 1; version != nil {
		l.version = domain.Version(*version)
	}
	if key != nil {
		var unreadable error
		if l.key, unreadable = decode[*domain.KeyRecord](key); unreadable != nil {
			l.err = b.store.db.unreadable(unreadable)
		}
	}
	return err
}

// giveWay has the next batch wait for the locks of a step that must try again.
func (b *batch) giveWay(locks []*batchLock) {
	b.store.mu.Lock()
	defer b.store.mu.Unlock()
	b.closed, b.store.wanted = true, append(b.store.wanted, namesOf(locks)...)
}

func namesOf(locks []*batchLock) []domain.Lock {
	names := make([]domain.Lock, len(locks))
	for i, l := range locks {
		names[i] = l.Lock
	}
	return names
}

func (s *Store) lockArgs(locks []domain.Lock) []any {
	kinds, names := make([]string, len(locks)), make([]string, len(locks))
	for i, lock := range locks {
		kinds[i], names[i] = lockKinds[lock.Kind], asText(lock.Name)
	}
	return []any{s.venue, kinds, names}
}
