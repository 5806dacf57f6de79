package boltfile

import (
	"bytes"
	"cmp"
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
	contents
	latest map[uint64]int // by the key's hash
	tables [256][]heading
}

type contents struct {
	// stream is the writes as the log has them: each key and value, after their
	// lengths. A value's length counts from 1, as 0 is a deletion.
	stream  []byte
	entries []entry
}

// heading is an entry's place and its key's first bytes, which is all that
// searching and sorting usually need to fetch.
type heading struct {
	start uint64
	place int
}

func startOf(key string) uint64 {
	var start [8]byte
	copy(start[:], key)
	return binary.BigEndian.Uint64(start[:])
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

// newOverlayFor has room for a stream of so many bytes, to spare it growing.
func newOverlayFor(bytes int) *overlay {
	const usualWrite = 128
	return &overlay{
		contents: contents{make([]byte, 0, bytes), make([]entry, 0, bytes/usualWrite)},
		latest:   make(map[uint64]int, bytes/usualWrite),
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
	o.tables[key[0]] = append(o.tables[key[0]], heading{startOf(key), place})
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

func (c *contents) at(place int) write {
	e := &c.entries[place]
	if e.deletion {
		return write{key: c.stream[e.key:e.value]}
	}
	return write{c.stream[e.key:e.value], c.stream[e.value:e.end:e.end]}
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
func (l layer) between(from, to string) []write { return l.appendBetween(nil, from, to) }

// final gives the last write of every key, in key order.
func (l layer) final() []write {
	found := make([]write, 0, l.end-l.first)
	for table := range byte(0xFF) {
		found = l.appendBetween(found, string([]byte{table}), lastKey)
	}
	return found
}

func (l layer) appendBetween(writes []write, from, to string) []write {
	if l.empty() {
		return writes
	}
	var found []heading
	low, high := startOf(from), startOf(to)
	l.mu.RLock()
	for _, h := range l.tables[from[0]] {
		if h.start < low || h.start > high || h.place < l.first || h.place >= l.end || l.entries[h.place].next < l.end {
			continue
		}
		if key := l.at(h.place).key; (h.start > low || string(key) >= from) && (h.start < high || string(key) < to) {
			found = append(found, h)
		}
	}
	sofar := l.contents // so that the writer need not wait for the sort
	l.mu.RUnlock()
	slices.SortFunc(found, func(a, b heading) int {
		if a.start != b.start {
			return cmp.Compare(a.start, b.start)
		}
		return byKey(sofar.at(a.place), sofar.at(b.place))
	})
	for _, h := range found {
		writes = append(writes, sofar.at(h.place))
	}
	return writes
}

func byKey(a, b write) int { return bytes.Compare(a.key, b.key) }

// merge takes two lists in key order, and prefers the newer's write of a key.
func merge(older, newer []write) []write {
	if len(older) == 0 {
		return newer
	}
	all := make([]write, 0, len(older)+len(newer))
	for _, w := range newer {
		for ; len(older) > 0 && byKey(older[0], w) <= 0; older = older[1:] {
			if byKey(older[0], w) < 0 {
				all = append(all, older[0])
			}
		}
		all = append(all, w)
	}
	return append(all, older...)
}
