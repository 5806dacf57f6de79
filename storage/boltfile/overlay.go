package boltfile

import (
	"math"
	"slices"
	"strings"
	"sync"
)

// write sets a key or, with a nil value, deletes it.
type write struct {
	key   string
	value []byte
	// The places in the overlay of the writes to this key before and after this one.
	previous, next int
}

const (
	none  = -1
	never = math.MaxInt
)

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
	place := len(o.writes)
	previous, known := o.latest[key]
	if known {
		o.writes[previous].next = place
	} else {
		previous = none
	}
	o.writes = append(o.writes, write{key, value, previous, never})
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
	for _, place := range o.tables[from[0]] {
		if w := &o.writes[place]; place < visible && w.next >= visible && w.key >= from && w.key < to {
			found = append(found, *w)
		}
	}
	return byKey(found)
}

// final gives the last write of every key, in key order.
func (o *overlay) final() []write {
	found := make([]write, 0, len(o.latest))
	for _, places := range o.tables {
		start := len(found)
		for _, place := range places {
			if o.writes[place].next == never {
				found = append(found, o.writes[place])
			}
		}
		byKey(found[start:])
	}
	return found
}

func byKey(writes []write) []write {
	slices.SortFunc(writes, func(a, b write) int { return strings.Compare(a.key, b.key) })
	return writes
}
