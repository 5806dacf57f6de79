package boltfile

import (
	"fmt"

	bolt "go.etcd.io/bbolt"
)

const (
	// leavesAtOnce is how many pages of records one transaction of a filing
	// rewrites. Their old versions join the list of free pages, which every
	// commit writes and every start reads, so it must not grow with the file.
	leavesAtOnce = 128
	// recordsFill suits both records that arrive in order and those that do not.
	recordsFill = 0.75
)

// fileAway moves the overlay's writes into the records, in transactions of so
// many leaves. The last empties the log. Until then the overlay hides the
// half-filed records from reads, and the log would rebuild it after a crash.
func (f *File) fileAway(leaves int) (err error) {
	writes := f.committed.Load().overlay.final()
	for len(writes) > 0 && err == nil {
		writes, err = f.fileSome(writes, leaves)
	}
	return err
}

func (f *File) fileSome(writes []write, leaves int) (rest []write, err error) {
	f.gate.Lock()
	defer f.gate.Unlock()
	next := *f.committed.Load()
	err = f.commit(func(tx *bolt.Tx) (err error) {
		if rest, err = putRecords(tx, next.filed, writes, leaves); err != nil || len(rest) > 0 {
			return err
		}
		if err := tx.DeleteBucket([]byte(logBucket)); err != nil {
			return err
		}
		return createBucket(tx, logBucket, "")
	})
	if err != nil {
		return nil, err
	}
	if len(rest) == 0 {
		f.log, next = log{}, Tx{overlay: newOverlay(min(next.visible, longLog/64))}
	}
	l, err := readLayout(f.file)
	if err != nil {
		return nil, err
	}
	if next.filed, err = l.tree(recordsBucket); err == nil {
		f.committed.Store(&next)
	}
	return rest, err
}

// putRecords applies writes, which are in key order, until they have touched so many leaves.
func putRecords(tx *bolt.Tx, filed *tree, writes []write, leaves int) (rest []write, err error) {
	bucket := tx.Bucket([]byte(recordsBucket))
	bucket.FillPercent = recordsFill
	var vettedUntil string
	var vettedForDeletion bool
	for i, w := range writes {
		deletion, newLeaf := w.value == nil, w.key >= vettedUntil
		if newLeaf {
			leaves--
			if leaves < 0 {
				return writes[i:], nil
			}
		}
		if newLeaf || deletion && !vettedForDeletion {
			if vettedUntil, err = filed.vet([]byte(w.key), deletion); err != nil {
				return nil, err
			}
			vettedForDeletion = deletion
		}
		if deletion {
			err = bucket.Delete([]byte(w.key))
		} else {
			err = bucket.Put(seal(w.key, w.value))
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// createBucket makes an empty tree. Its label is padded, as bbolt would keep
// a bucket of under a quarter of a page inside its parent, where tree does not look.
func createBucket(tx *bolt.Tx, name, label string) error {
	bucket, err := tx.CreateBucket([]byte(name))
	if err != nil {
		return err
	}
	if err := bucket.Put(seal(labelKey(name), fmt.Appendf(nil, "%-*s", pageSize/4, label))); err != nil {
		return err
	}
	return bucket.Put(seal(lastKey, nil))
}
