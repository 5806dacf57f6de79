package step

import (
	"slices"
	"sync"

	"boxoffice/domain"
)

// feedLength is how many changes a slow watcher may fall behind before it misses some.
const feedLength = 1024

// Cursor is a place in the Feed. The zero Cursor is before its oldest entry.
type Cursor int64

// Feed tells watchers what has been committed. It never waits for one.
type Feed struct {
	mu       sync.Mutex
	recent   [][]domain.Entry // a ring of changes
	next     Cursor
	watchers []chan struct{}
}

// Watch returns a channel that has a value whenever something may have
// changed since the last one was taken.
func (f *Feed) Watch() (changed <-chan struct{}, stop func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	watcher := make(chan struct{}, 1)
	f.watchers = append(f.watchers, watcher)
	return watcher, func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.watchers = slices.DeleteFunc(f.watchers, func(w chan struct{}) bool { return w == watcher })
	}
}

// Since gives the entries after a cursor, as far as they are still kept, and
// the cursor to pass next time.
func (f *Feed) Since(cursor Cursor) (entries []domain.Entry, next Cursor) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for at := max(cursor, f.next-Cursor(len(f.recent))); at < f.next; at++ {
		entries = append(entries, f.recent[at%feedLength]...)
	}
	return entries, f.next
}

// Publish with no entries only wakes the watchers.
func (f *Feed) Publish(entries []domain.Entry) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.recent) < feedLength {
		f.recent = append(f.recent, entries)
	} else {
		f.recent[f.next%feedLength] = entries
	}
	f.next++
	for _, watcher := range f.watchers {
		select {
		case watcher <- struct{}{}:
		default:
		}
	}
}
