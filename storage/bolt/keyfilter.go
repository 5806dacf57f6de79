package bolt

import (
	"encoding/binary"
	"sync/atomic"

	"boxoffice/storage/boltfile"
)

// keyFilter is a Bloom filter of the idempotency keys in the file. Nearly every
// key that is looked up is new, and would cost a read of a page chosen at random.
// It never forgets, so as it fills it only spares fewer reads.
type keyFilter struct {
	file  *boltfile.File
	words []atomic.Uint64
	added int         // by the writer
	whole atomic.Bool // it has the keys from before this process too
}

const (
	filterWords = 1 << 18 // 2 MiB, which is wrong about 1 new key in 100 when it has a million
	busyKeys    = 1000    // a process that stores so many is worth reading the old ones for
)

func newKeyFilter(file *boltfile.File) *keyFilter {
	return &keyFilter{file: file, words: make([]atomic.Uint64, filterWords)}
}

// bits takes three from one word. A keyName is a hash already.
func (f *keyFilter) bits(name string) (word *atomic.Uint64, mask uint64) {
	return &f.words[binary.BigEndian.Uint32([]byte(name[:4]))%filterWords], 1<<(name[4]%64) | 1<<(name[5]%64) | 1<<(name[6]%64)
}

// add is called by the writer before it writes a key.
func (f *keyFilter) add(name string) {
	if f == nil {
		return
	}
	f.set(name)
	if f.added++; f.added == busyKeys {
		go f.fill()
	}
}

func (f *keyFilter) set(name string) {
	word, mask := f.bits(name)
	word.Or(mask)
}

// fill adds the stored keys. If they cannot be read, every key goes on being looked up.
func (f *keyFilter) fill() {
	err := f.file.View(func(tx *boltfile.Tx) error {
		for row := range tx.Prefix(keyNameIndex) {
			f.set(row[len(keyNameIndex):])
		}
		return nil
	})
	f.whole.Store(err == nil)
}

// lacks is true only of a key that is not in the file. A nil filter knows of none.
func (f *keyFilter) lacks(name string) bool {
	if f == nil || !f.whole.Load() {
		return false
	}
	word, mask := f.bits(name)
	return word.Load()&mask != mask
}
