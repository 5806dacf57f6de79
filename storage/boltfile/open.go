package boltfile

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"boxoffice/internal/headroom"
	"boxoffice/internal/wholefile"
)

// Description says what a file holds and how to speak of it.
type Description struct {
	Kind     string        // as in "boxoffice data file"
	Format   int           // the newest that the caller understands, and that of a new file
	Name     string        // what messages call it
	Original string        // if it is a fresh copy: the file to blame for its contents
	Advice   func() string // the next step, should it be damaged
}

// Option changes how a file is opened.
type Option int

// NoSync leaves flushing to the system until Close. A killed process still
// loses nothing, but a power cut may ruin the file.
const NoSync Option = iota + 1

// Open opens the file at path, and creates it and its folder if need be. It
// writes nothing to a file that is already there, but replaces one that bbolt's
// tools have rearranged with a copy in the usual layout.
func Open(path string, about Description, options ...Option) (*File, error) {
	about.Original = cmp.Or(about.Original, about.Name)
	f := &File{path: path, about: about, noSync: slices.Contains(options, NoSync)}
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		if err := create(path, about); err != nil {
			return nil, about.explain(err)
		}
	}
	err := f.open(f.recover)
	if errors.Is(err, errRearranged) {
		if err = rebuild(path, about); err == nil {
			err = f.open(f.recover)
		}
	}
	if err != nil {
		return nil, about.explain(err)
	}
	return f, nil
}

func create(path string, about Description) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	draft, err := wholefile.NewDraft(path)
	if err != nil {
		return err
	}
	defer draft.Discard()
	db, err := openDraft(draft.Path)
	if err != nil {
		return err
	}
	err = db.Update(func(tx *bolt.Tx) error {
		return errors.Join(createBucket(tx, logBucket, ""), createBucket(tx, recordsBucket, about.label()))
	})
	if err := errors.Join(err, db.Close()); err != nil {
		return err
	}
	return draft.PublishUnlessTaken()
}

// openDraft leaves flushing to the draft's publishing.
func openDraft(path string) (*bolt.DB, error) {
	return bolt.Open(path, 0o600, &bolt.Options{PageSize: pageSize, NoSync: true, NoGrowSync: true})
}

// lockPatience is the wait for others who are only prechecking.
const lockPatience = 200 * time.Millisecond

// handle is a file that bbolt has open and locked.
type handle struct {
	db   *bolt.DB
	file *os.File // bbolt's own
}

func lock(path string, options bolt.Options) (h handle, err error) {
	options.NoStatistics = true
	options.OpenFile = func(path string, flag int, _ os.FileMode) (*os.File, error) {
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
			return nil, damaged("it is not a file")
		} else if err == nil && info.Size() == 0 {
			return nil, damaged("it is empty") // bbolt would start afresh
		}
		h.file, err = os.OpenFile(path, flag&^os.O_CREATE, 0)
		return h.file, err
	}
	h.db, err = bolt.Open(path, 0, &options)
	_, fromSystem := errors.AsType[syscall.Errno](err)
	switch {
	case errors.Is(err, bolterrors.ErrTimeout):
		return h, ErrInUse
	case err != nil && h.file != nil && !fromSystem:
		return h, errNoHeader
	}
	return h, err
}

// lockShared fails at once if there is a writer, and keeps writers out.
func lockShared(path string) (handle, error) {
	return lock(path, bolt.Options{ReadOnly: true, Timeout: time.Nanosecond})
}

// Reserve keeps anyone from opening the file at path until release is called.
// A missing or unreadable file needs no reserving, so the only error is ErrInUse.
func Reserve(path string) (release func(), err error) {
	h, err := lockShared(path)
	switch {
	case errors.Is(err, ErrInUse):
		return nil, err
	case err != nil:
		return func() {}, nil
	case runtime.GOOS == "windows": // which renames no open file, whoever has it
		return func() {}, h.db.Close()
	}
	return func() { _ = h.db.Close() }, nil
}

// precheck looks at all that bbolt reads, and would crash on, when it opens a file for writing.
func precheck(path string) (size int64, err error) {
	h, err := lockShared(path)
	if err != nil {
		return 0, err
	}
	l, err := readLayout(h.file)
	if err == nil {
		_, _, err = l.free()
	}
	return int64(l.end) * pageSize, cmp.Or(err, h.db.Close())
}

// open gets the writes that are not filed from unfiled, which is given the log bucket.
func (f *File) open(unfiled func(*tree) (layer, error)) error {
	size, err := precheck(f.path)
	if err != nil {
		return err
	}
	options := bolt.Options{Timeout: lockPatience, NoSync: f.noSync, NoGrowSync: f.noSync}
	if runtime.GOOS != "windows" && strconv.IntSize == 64 {
		// Enlarging the map waits for readers. Windows would enlarge the file to match.
		// Under a limit, the program itself needs most of the address space.
		options.InitialMmapSize = int(size) + int(min(1<<29, headroom.AddressSpace()/256))
	}
	h, err := lock(f.path, options)
	if err != nil {
		return err
	}
	h.db.AllocSize = int(min(max(size/8, 512<<10), 16<<20))
	if err := f.load(h, unfiled); err != nil {
		_ = h.db.Close()
		return err
	}
	return nil
}

// identify makes sure that the file which has been locked is still the one at path.
func (h handle) identify(path string) (fs.FileInfo, error) {
	locked, err := h.file.Stat()
	if err != nil {
		return nil, err
	}
	if named, err := os.Stat(path); err != nil || !os.SameFile(locked, named) {
		return nil, ErrInUse // a restore replaced it while we waited for the lock
	}
	return locked, nil
}

func (f *File) load(h handle, unfiled func(*tree) (layer, error)) error {
	identity, err := h.identify(f.path)
	if err != nil {
		return err
	}
	l, err := readLayout(h.file)
	if err != nil {
		return err
	}
	if os.SameFile(f.identity, identity) && int(l.meta.commit()) < f.committed.filed.commit {
		return errCopiedOver
	}
	filed, err := l.tree(recordsBucket)
	if err != nil {
		return err
	}
	if err := f.about.checkLabel(filed.label); err != nil {
		return err
	}
	logged, err := l.tree(logBucket)
	if err != nil {
		return err
	}
	if err := l.checkFree(filed, logged); err != nil {
		return err
	}
	recent, err := unfiled(logged)
	if err != nil {
		return err
	}
	f.handle, f.identity, f.unusable = h, identity, nil
	f.committed, f.commits, f.logSize = Tx{filed: filed, recent: recent}, 0, smallestLog
	return nil
}

// recover reads back what was logged and not filed. The next commit, or Close,
// files it, so nothing is ever added to a log after a crash.
func (f *File) recover(bucket *tree) (layer, error) {
	m, stream, err := readLogBucket(bucket)
	if err == nil && m != (mark{}) {
		f.log, stream, err = recoverLog(f.path+LogSuffix, f.about.Original+LogSuffix, m)
	}
	writes := newLayer(len(stream))
	if err == nil {
		err = writes.addAll(stream)
	}
	if err != nil {
		f.log.close()
	}
	return writes, err
}
