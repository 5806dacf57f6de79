package boltfile

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"
	"math"
	"slices"
	"sync"
)

// write sets a key or, with a nil value, deletes it.
type write struct{ key, value []byte }

// overlay holds writes that are not yet filed. It only grows, so a reader keeps
// a consistent view by ignoring all but the first so many. It has no pointer to
// each write, which the garbage collector would have to follow.
type overlay struct {
	mu sync.RWMutex
	// stream is the writes as the log has them: each key and value, after their
	// lengths. A value's length counts from 1, as 0 is a deletion.
	stream  []byte
	entries []entry
	latest  map[uint64]int // by the key's hash
	tables  [256][]int     // the places of each table's entries
}

// entry is a write's extent in the stream.
type entry struct {
	key, value, end int
	deletion        bool
	previous        int // the place of the last one before it with the same hash
	next            int // the place of the next one with the same key
}

const (
	none  = -1
	never = math.MaxInt
)

var seed = maphash.MakeSeed()

func newOverlay() *overlay { return &overlay{latest: map[uint64]int{}} }

// successor is an empty overlay with room for a little more than this one.
func (o *overlay) successor() *overlay {
	return &overlay{
		stream:  make([]byte, 0, len(o.stream)*9/8),
		entries: make([]entry, 0, len(o.entries)*9/8),
		latest:  make(map[uint64]int, len(o.latest)),
	}
}

func (o *overlay) add(key string, value []byte) {
	hash, length := maphash.String(seed, key), 0
	if value != nil {
		length = len(value) + 1
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	o.stream = binary.AppendUvarint(binary.AppendUvarint(o.stream, uint64(len(key))), uint64(length))
	start, place, previous := len(o.stream), len(o.entries), o.lastWith(hash)
	o.stream = append(append(o.stream, key...), value...)
	if replaced := o.find(key, previous, place); replaced != none {
		o.entries[replaced].next = place
	}
	o.entries = append(o.entries, entry{start, start + len(key), len(o.stream), value == nil, previous, never})
	o.latest[hash] = place
	o.tables[key[0]] = append(o.tables[key[0]], place)
}

// addAll adds the writes in another overlay's stream.
func (o *overlay) addAll(stream []byte) error {
	for len(stream) > 0 {
		var lengths [2]int
		for i := range lengths {
			length, n := binary.Uvarint(stream)
			if n <= 0 || length > uint64(len(stream)) {
				return errIncomplete
			}
			lengths[i], stream = int(length), stream[n:]
		}
		keyEnd := lengths[0]
		end := keyEnd + max(lengths[1]-1, 0)
		if keyEnd == 0 || end > len(stream) {
			return errIncomplete
		}
		var value []byte
		if lengths[1] > 0 {
			value = stream[keyEnd:end]
		}
		o.add(string(stream[:keyEnd]), value)
		stream = stream[end:]
	}
	return nil
}

func (o *overlay) lastWith(hash uint64) int {
	if place, known := o.latest[hash]; known {
		return place
	}
	return none
}

// find goes back from a place to the key's last visible write.
func (o *overlay) find(key string, place, visible int) int {
	for place != none && (place >= visible || string(o.at(place).key) != key) {
		place = o.entries[place].previous
	}
	return place
}

func (o *overlay) at(place int) write {
	e := &o.entries[place]
	if e.deletion {
		return write{key: o.stream[e.key:e.value]}
	}
	return write{o.stream[e.key:e.value], o.stream[e.value:e.end:e.end]}
}

// layer is a run of an overlay's writes, from the place first up to end.
type layer struct {
	*overlay
	first, end int
}

func (l layer) empty() bool { return l.first == l.end }

func (l layer) get(key string) (value []byte, written bool) {
	if l.empty() {
		return nil, false
	}
	hash := maphash.String(seed, key)
	l.mu.RLock()
	defer l.mu.RUnlock()
	if place := l.find(key, l.lastWith(hash), l.end); place >= l.first {
		return l.at(place).value, true
	}
	return nil, false
}

// between gives the last write of each key in [from, to), which lie in one table, in key order.
func (l layer) between(from, to string) (found []write) {
	if l.empty() {
		return nil
	}
	l.mu.RLock()
	for _, place := range l.tables[from[0]] {
		if place >= l.first && place < l.end && l.entries[place].next >= l.end {
			if w := l.at(place); string(w.key) >= from && string(w.key) < to {
				found = append(found, w)
			}
		}
	}
	l.mu.RUnlock()
	slices.SortFunc(found, byKey)
	return found
}

// final gives the last write of every key, in key order.
func (l layer) final() []write {
	found := make([]write, 0, l.end-l.first)
	for table := range byte(0xFF) {
		found = append(found, l.between(string([]byte{table}), lastKey)...)
	}
	return found
}

func byKey(a, b write) int { return bytes.Compare(a.key, b.key) }

// merge takes two lists in key order, and prefers the newer's write of a key.
func merge(older, newer []write) []write {
	if len(older) == 0 {
		return newer
	}
	all := slices.Concat(newer, older)
	slices.SortStableFunc(all, byKey)
	return slices.CompactFunc(all, func(a, b write) bool { return byKey(a, b) == 0 })
}
