package boltfile

import (
	"errors"
	"fmt"
	"math"
	"runtime/debug"

	bolt "go.etcd.io/bbolt"
)

const (
	// leavesAtOnce is how many pages of records one transaction of a filing
	// rewrites. Their old versions join the list of free pages, which every
	// start reads, so it must not grow with the file.
	leavesAtOnce = 256
	// recordsFill suits both records that arrive in order and those that do not.
	recordsFill = 0.75
)

// FileSoon starts filing the log in the background, unless a filing is under way.
// A long run of large commits calls it, so that they do not all wait in memory.
func (f *File) FileSoon() {
	f.writing.Lock()
	defer f.writing.Unlock()
	if f.failed == nil && f.commits > unlogged && f.latest().filing.empty() {
		f.failed = f.about.explain(f.fileInBackground())
	}
}

// fileInBackground starts a new overlay and files the old one, once the filing
// before it has ended.
func (f *File) fileInBackground() error {
	if err := f.awaitFiling(); err != nil {
		return err
	}
	full := f.latest().recent
	fresh := newLayer(len(full.stream) * 5 / 4)
	f.publish(func(tx *Tx) { tx.filing, tx.recent = full, fresh })
	f.log.From, f.log.commits = f.log.next, 0
	rest := f.log.mark
	f.filer.Go(func() {
		if f.filingFailed = f.fileAway(full.final(), rest); f.filingFailed == nil {
			f.publish(func(tx *Tx) { tx.filing = layer{} })
		}
	})
	return nil
}

func (f *File) awaitFiling() error {
	f.filer.Wait()
	return f.filingFailed
}

// fileAll leaves the file whole by itself, with no log.
func (f *File) fileAll() error {
	if err := f.awaitFiling(); err != nil {
		return err
	}
	tx := f.latest()
	if err := f.fileAway(merge(tx.filing.final(), tx.recent.final()), mark{}); err != nil {
		return err
	}
	f.publish(func(tx *Tx) { tx.filing, tx.recent = layer{}, newLayer(0) })
	f.log.remove()
	f.log = nil
	return nil
}

// fileAtOnce commits writes that no log has. They go in one transaction, and
// reads wait until that is on disk.
func (f *File) fileAtOnce(writes layer) error {
	if f.log != nil || writes.first > 0 {
		if err := f.fileAll(); err != nil {
			return err
		}
	}
	sorted := writes.final()
	f.committing.Lock()
	defer f.committing.Unlock()
	f.gate.Lock()
	defer f.gate.Unlock()
	filed, err := f.commit(func(tx *bolt.Tx) error {
		_, err := putRecords(tx, f.committed.filed, sorted, math.MaxInt)
		return err
	})
	if err == nil {
		f.committed = Tx{filed: filed, recent: newLayer(0)}
	}
	return err
}

// fileAway moves logged writes into the records, a few leaves to a transaction.
// The last marks what is left of the log. Until then the overlay hides the
// half-filed records from reads, and the log would rebuild it after a crash.
func (f *File) fileAway(writes []write, rest mark) error {
	for {
		err := f.commitAndPublish(func(tx *bolt.Tx) (err error) {
			if writes, err = putRecords(tx, f.committed.filed, writes, leavesAtOnce); err != nil || len(writes) > 0 {
				return err
			}
			return rest.put(tx)
		})
		if err != nil || len(writes) == 0 {
			return err
		}
	}
}

// commitAndPublish is for a change that makes no difference to reads, which go on meanwhile.
func (f *File) commitAndPublish(change func(*bolt.Tx) error) error {
	f.committing.Lock()
	defer f.committing.Unlock()
	filed, err := f.commit(change)
	if err == nil {
		f.publish(func(tx *Tx) { tx.filed = filed })
	}
	return err
}

// commit gives the records as they are after one bbolt transaction. It survives
// a page that went bad after it was checked.
func (f *File) commit(change func(*bolt.Tx) error) (filed *tree, err error) {
	defer recoverDamage("a change could not be written", &err)()
	tx, err := f.begin(true)
	if err != nil {
		return nil, err
	}
	defer end(tx)
	if tx.ID() != f.committed.filed.commit+1 {
		return nil, errCopiedOver
	}
	if err := change(tx); err != nil {
		return nil, err
	}
	if err := tx.Commit(); err != nil {
		return nil, err
	}
	return f.newestRecords()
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

// putRecords applies writes, which are in key order, until they have touched so many leaves.
func putRecords(tx *bolt.Tx, filed *tree, writes []write, leaves int) (rest []write, err error) {
	bucket := tx.Bucket([]byte(recordsBucket))
	bucket.FillPercent = recordsFill
	var room sealer
	var vettedUntil string
	var vettedForDeletion bool
	for i, w := range writes {
		deletion, newLeaf := w.value == nil, string(w.key) >= vettedUntil
		if newLeaf {
			leaves--
			if leaves < 0 {
				return writes[i:], nil
			}
		}
		if newLeaf || deletion && !vettedForDeletion {
			if vettedUntil, err = filed.vet(w.key, deletion); err != nil {
				return nil, err
			}
			vettedForDeletion = deletion
		}
		if deletion {
			err = bucket.Delete(w.key)
		} else {
			err = bucket.Put(w.key, room.seal(w.key, w.value))
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// createBucket makes an empty tree.
func createBucket(tx *bolt.Tx, name, label string) error {
	bucket, err := tx.CreateBucket([]byte(name))
	if err != nil {
		return err
	}
	return errors.Join(putLabel(bucket, name, label), putSealed(bucket, lastKey, nil))
}

// putLabel pads the label, as bbolt would keep a bucket of under a quarter of
// a page inside its parent, where tree does not look.
func putLabel(bucket *bolt.Bucket, name, label string) error {
	return putSealed(bucket, labelKey(name), fmt.Appendf(nil, "%-*s", pageSize/4, label))
}
