package boltfile

import (
	"slices"
	"strings"
	"sync"
)

// write sets a key or, with a nil value, deletes it.
type write struct {
	key      string
	value    []byte
	previous int // the place of the key's last write in the overlay, or none
}

const none = -1

// overlay holds the writes that are not yet filed. It only grows, so a reader
// keeps a consistent view by ignoring all but the first so many.
type overlay struct {
	mu     sync.RWMutex
	writes []write
	latest map[string]int
	tables [256][]int // the places of each table's writes
}

func newOverlay(room int) *overlay {
	return &overlay{writes: make([]write, 0, room), latest: make(map[string]int, room)}
}

func (o *overlay) add(key string, value []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	previous, known := o.latest[key]
	if !known {
		previous = none
	}
	place := len(o.writes)
	o.writes = append(o.writes, write{key, value, previous})
	o.latest[key] = place
	o.tables[key[0]] = append(o.tables[key[0]], place)
}

// get looks among the first visible writes.
func (o *overlay) get(key string, visible int) (value []byte, written bool) {
	o.mu.RLock()
	defer o.mu.RUnlock()
	place, written := o.latest[key]
	for written && place >= visible {
		place = o.writes[place].previous
		written = place != none
	}
	if !written {
		return nil, false
	}
	return o.writes[place].value, true
}

// between gives the last visible write of each key in [from, to), in key order.
func (o *overlay) between(from, to string, visible int) []write {
	o.mu.RLock()
	defer o.mu.RUnlock()
	var found []write
	replaced := map[int]bool{}
	for _, place := range slices.Backward(o.tables[from[0]]) {
		if w := o.writes[place]; place < visible && w.key >= from && w.key < to {
			if !replaced[place] {
				found = append(found, w)
			}
			replaced[w.previous] = true
		}
	}
	return byKey(found)
}

// final gives the last write of every key, in key order. Only the writer calls it.
func (o *overlay) final() []write {
	replaced := make([]bool, len(o.writes))
	found := make([]write, 0, len(o.latest))
	for place, w := range slices.Backward(o.writes) {
		if !replaced[place] {
			found = append(found, w)
		}
		if w.previous != none {
			replaced[w.previous] = true
		}
	}
	return byKey(found)
}

func byKey(writes []write) []write {
	slices.SortFunc(writes, func(a, b write) int { return strings.Compare(a.key, b.key) })
	return writes
}
