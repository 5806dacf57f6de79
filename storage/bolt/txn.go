package bolt

import (
	"hash/crc32"
	"sync"
	"sync/atomic"

	"boxoffice/domain"
)

// Writer is the file's single writer.
type Writer interface {
	// Submit queues a change. Changes commit atomically and in the order
	// submitted. Once one has failed, so does every later one, until Reopen.
	Submit(*domain.Change) domain.Commit
	Read(view func(domain.Records) error) error
	// Reopen starts again from what the file holds.
	Reopen() error
}

// Transactions makes a Writer a domain.Store. One process has the file, so
// locks are mutexes and versions live in memory. A commit lets its locks go as
// soon as it is queued, and all that is queued shares one flush of the disk.
func Transactions(writer Writer) domain.Store {
	return &lockTable{Writer: writer, named: map[domain.Lock]*lock{}}
}

type lockTable struct {
	Writer
	settings lock
	keys     [4096]lock // shared out by hash, since keys are without number
	nonces   [4096]lock // likewise

	mu    sync.Mutex // guards what follows, and their users
	named map[domain.Lock]*lock

	newest   atomic.Int64 // version
	reopened atomic.Int64 // the newest version at the last Reopen
	failed   atomic.Bool
}

type lock struct {
	sync.RWMutex
	last  *commit // the newest change under it; nil before the first
	users int
}

// firstVersion is that of whatever has not changed since the file was opened.
const firstVersion domain.Version = -1

type commit struct {
	table   *lockTable
	queued  domain.Commit
	version domain.Version
}

func (t *lockTable) Begin() (domain.Txn, error) {
	if t.failed.Load() {
		if err := t.reopen(); err != nil {
			return nil, err
		}
	}
	tx := &txn{lockTable: t}
	tx.held = tx.room[:0]
	return tx, nil
}

// reopen goes by what the file holds, since a commit that returned an error
// may still be there. Moving the settings' version makes every office do the same.
func (t *lockTable) reopen() error {
	t.settings.Lock()
	defer t.settings.Unlock()
	if !t.failed.Load() {
		return nil
	}
	if err := t.Reopen(); err != nil {
		return err
	}
	t.reopened.Store(t.newest.Add(1))
	t.settings.last = &commit{table: t, version: domain.Version(t.reopened.Load())}
	t.failed.Store(false)
	return nil
}

func (t *lockTable) find(name domain.Lock) *lock {
	switch name.Kind {
	case domain.SettingsLock:
		return &t.settings
	case domain.NonceLock:
		return &t.nonces[crc32.ChecksumIEEE([]byte(name.Name))%uint32(len(t.nonces))]
	case domain.KeyLock:
		return &t.keys[crc32.ChecksumIEEE([]byte(name.Name))%uint32(len(t.keys))]
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.named[name] == nil {
		t.named[name] = &lock{}
	}
	t.named[name].users++
	return t.named[name]
}

// unlock forgets a lock with no change under it, since a wrong code names one too.
func (t *lockTable) unlock(l heldLock) {
	if l.mode == domain.Exclusive {
		l.Unlock()
	} else {
		l.RUnlock()
	}
	if l.name.Kind > domain.KeyLock {
		t.mu.Lock()
		defer t.mu.Unlock()
		if l.users--; l.users == 0 && l.last == nil {
			delete(t.named, l.name)
		}
	}
}

// Wait implements domain.Commit.
func (c *commit) Wait() error {
	err := c.queued.Wait()
	if err != nil && c.matters() {
		c.table.failed.Store(true)
	}
	return err
}

// matters is false once the file has been read again, with or without the change.
func (c *commit) matters() bool { return c != nil && int64(c.version) > c.table.reopened.Load() }

type txn struct {
	*lockTable
	held []heldLock
	room [4]heldLock
}

type heldLock struct {
	*lock
	name domain.Lock
	mode domain.LockMode
}

func (tx *txn) Lock(name domain.Lock, mode domain.LockMode, seen domain.Version) (domain.Version, error) {
	l := heldLock{tx.find(name), name, mode}
	if mode == domain.Exclusive {
		l.Lock()
	} else {
		l.RLock()
	}
	last := l.last
	if mode == domain.Peek {
		tx.unlock(l)
	} else {
		tx.held = append(tx.held, l)
	}
	version := firstVersion
	if last != nil {
		version = last.version
	}
	switch {
	case name.Kind == domain.SettingsLock && mode == domain.Exclusive:
		// A step that is alone reads any record, so the queue must be empty.
		return version, (&commit{tx.lockTable, tx.Submit(&domain.Change{}), domain.Version(tx.newest.Add(1))}).Wait()
	case version != seen && last.matters():
		return version, last.Wait()
	}
	return version, nil
}

func (tx *txn) Commit(change *domain.Change) (domain.Commit, domain.Version) {
	defer tx.Rollback()
	if change == nil {
		var earlier commits
		for _, l := range tx.held {
			if l.last.matters() {
				earlier = append(earlier, l.last)
			}
		}
		return earlier, 0
	}
	c := &commit{tx.lockTable, tx.Submit(change), domain.Version(tx.newest.Add(1))}
	for _, l := range tx.held {
		if l.mode == domain.Exclusive {
			l.last = c
		}
	}
	return c, c.version
}

func (tx *txn) Rollback() {
	for _, l := range tx.held {
		tx.unlock(l)
	}
	tx.held = nil
}

type commits []*commit

func (all commits) Wait() error {
	for _, c := range all {
		if err := c.Wait(); err != nil {
			return err
		}
	}
	return nil
}
