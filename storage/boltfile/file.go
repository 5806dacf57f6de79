package boltfile

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"math"
	"runtime/debug"
	"sync"
	"sync/atomic"

	bolt "go.etcd.io/bbolt"
)

// File is an open file. It is safe for concurrent use, and all its errors are refusals.
type File struct {
	path   string
	about  Description
	noSync bool

	writing sync.Mutex // taken before gate
	log     log
	stream  []byte // a buffer for the next commit
	failed  error  // why nothing more is written until Reopen
	// These tell whether the file has been swapped for another.
	identity   fs.FileInfo
	lastCommit int
	changed    bool   // since Open
	keptAs     string // where it was saved, if it has lost its name

	// gate is held to change what follows, and shared to start a read. A read's
	// bbolt transaction keeps its tree's pages from being reused, so the two
	// must be taken with no filing in between.
	gate sync.RWMutex
	handle
	unusable  error
	committed atomic.Pointer[Tx] // what a new read starts from
}

// View runs read on the records as of the last commit. If the Tx fails, that
// is the error, whatever read returns.
func (f *File) View(read func(*Tx) error) error {
	f.gate.RLock()
	pin, err := f.begin(false)
	tx := *f.committed.Load()
	f.gate.RUnlock()
	if err != nil {
		return f.about.explain(err)
	}
	defer end(pin)
	err = read(&tx)
	return cmp.Or(f.about.explain(tx.err), err)
}

func (f *File) begin(writable bool) (*bolt.Tx, error) {
	if f.unusable != nil {
		return nil, f.unusable
	}
	// With no header to go by, bbolt would panic while holding its locks.
	if err := checkHeader(f.file); err != nil {
		return nil, err
	}
	return f.db.Begin(writable)
}

// end drops a transaction, unless it has been committed.
func end(tx *bolt.Tx) { _ = tx.Rollback() }

// Update commits all that change writes, or none of it. After an error the
// writes may or may not be in the file, and every Update fails until Reopen.
func (f *File) Update(change func(*WriteTx)) error {
	f.writing.Lock()
	defer f.writing.Unlock()
	if f.failed == nil {
		f.failed = f.about.explain(f.checkName())
	}
	if f.failed == nil {
		f.failed = f.about.explain(f.update(change))
	}
	return f.failed
}

func (f *File) update(change func(*WriteTx)) error {
	if f.log.full() {
		if err := f.fileAway(leavesAtOnce); err != nil {
			return err
		}
	}
	tx := &WriteTx{Tx: *f.committed.Load()}
	before := tx.visible
	change(tx)
	if tx.err != nil || tx.visible == before {
		return tx.err
	}
	if tx.size > longLog {
		return f.fileAway(math.MaxInt) // these writes skip the log, so they must go in together
	}
	f.stream = appendWrites(f.stream[:0], tx.overlay.writes[before:])
	err := f.commit(func(disk *bolt.Tx) error { return f.log.append(disk, f.stream) })
	if err == nil {
		f.committed.Store(&tx.Tx)
	}
	return err
}

// commit survives a page that went bad after it was checked.
func (f *File) commit(change func(*bolt.Tx) error) (err error) {
	defer recoverDamage("a change could not be written", &err)()
	tx, err := f.begin(true)
	if err != nil {
		return err
	}
	defer end(tx)
	if tx.ID() != f.lastCommit+1 {
		return errCopiedOver
	}
	if err := change(tx); err != nil {
		return err
	}
	if err := tx.Commit(); err != nil {
		return err
	}
	f.lastCommit, f.changed = f.lastCommit+1, true
	return f.checkName()
}

// recoverDamage returns a function to defer, which turns bbolt's panic at a bad page into an error.
func recoverDamage(what string, err *error) func() {
	before := debug.SetPanicOnFault(true)
	return func() {
		debug.SetPanicOnFault(before)
		if cause := recover(); cause != nil {
			*err = damaged("%s (%v)", what, cause)
		}
	}
}

// between starts a read between two commits, when the headers on disk describe it.
func (f *File) between(read func(*bolt.Tx, layout) error) error {
	f.writing.Lock()
	pin, err := f.begin(false)
	var l layout
	if err == nil {
		defer end(pin)
		l, err = readLayout(f.file)
	}
	f.writing.Unlock()
	if err != nil {
		return err
	}
	return read(pin, l)
}

// Verify checks every page and every checksum, while others read and write.
func (f *File) Verify() error {
	return f.about.explain(f.between(func(_ *bolt.Tx, l layout) error { return l.checkAll() }))
}

// WriteTo writes a consistent copy of the file, while others read and write.
// A failure to copy is left for the caller to Explain, as it knows w's name.
func (f *File) WriteTo(w io.Writer) (size int64, err error) {
	unreadable := f.between(func(pin *bolt.Tx, _ layout) error {
		size, err = pin.WriteTo(w)
		return nil
	})
	return size, cmp.Or(err, f.about.explain(unreadable))
}

// Reopen starts again from what the file holds. It waits for reads to end.
func (f *File) Reopen() error {
	f.writing.Lock()
	defer f.writing.Unlock()
	f.gate.Lock()
	defer f.gate.Unlock()
	if errors.Is(f.unusable, ErrClosed) {
		return ErrClosed
	}
	if f.unusable == nil {
		// Another file at its path would lack sales that have been made.
		if err := f.checkName(); err != nil {
			f.failed = f.about.explain(err)
			return f.failed
		}
	}
	_ = f.db.Close() // whatever went wrong, opening will meet it or it has passed
	f.unusable = f.about.explain(f.open())
	f.failed = f.unusable
	return f.failed
}

// Close waits for reads to end. A second Close does nothing.
func (f *File) Close() error {
	f.writing.Lock()
	defer f.writing.Unlock()
	if wrote := f.log.last > 0; wrote && f.failed == nil && f.log.size > closingLog {
		_ = f.fileAway(leavesAtOnce) // only to spare the next start: it is all in the log
	}
	f.gate.Lock()
	defer f.gate.Unlock()
	var err error
	if f.changed && f.unusable == nil {
		_ = f.checkName() // only to keep a copy, should the changes be about to vanish
	}
	if f.noSync && f.unusable == nil {
		err = f.db.Sync()
	}
	f.unusable, f.failed = ErrClosed, ErrClosed
	return f.about.explain(errors.Join(err, f.db.Close()))
}
