package clock

import (
	"container/heap"
	"sync"
	"time"
)

// Manual is a clock that moves only when told to. Like a real clock, it times
// its timers by the time that has passed, not by what it shows.
type Manual struct {
	mu      sync.Mutex
	now     time.Time
	passed  time.Duration // by Advance alone
	started int
	timers  timers
}

// NewManual makes a clock that shows now.
func NewManual(now time.Time) *Manual { return &Manual{now: now} }

// Now implements domain.Clock.
func (m *Manual) Now() time.Time {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.now
}

// AfterFunc implements domain.Clock. f runs inside a later Advance, even when
// d is zero.
func (m *Manual) AfterFunc(d time.Duration, f func()) (stop func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.started++
	t := &timer{due: m.passed + max(d, 0), order: m.started, run: f}
	heap.Push(&m.timers, t)
	return func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		if t.place != gone {
			heap.Remove(&m.timers, t.place)
		}
	}
}

// Advance lets d pass. It runs each timer that falls due, including any that
// those start, on the caller's goroutine with the clock at that timer's
// instant. Timers due together run in the order in which they were started.
func (m *Manual) Advance(d time.Duration) {
	m.mu.Lock()
	end := m.passed + max(d, 0)
	m.mu.Unlock()
	for run := m.step(end); run != nil; run = m.step(end) {
		run()
	}
}

// step moves to the next timer and returns its callback, or to end if that comes first.
func (m *Manual) step(end time.Duration) (run func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.timers) > 0 && m.timers[0].due <= end {
		next := heap.Pop(&m.timers).(*timer)
		end, run = next.due, next.run
	}
	if end > m.passed {
		m.now, m.passed = m.now.Add(end-m.passed), end
	}
	return run
}

// Set turns the hands to now, forwards or backwards, as someone correcting a
// clock does. No time passes: nothing runs, and each timer has as long left as before.
func (m *Manual) Set(now time.Time) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.now = now
}

// Next is the instant of the earliest timer, if there is one.
func (m *Manual) Next() (time.Time, bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.timers) == 0 {
		return time.Time{}, false
	}
	return m.now.Add(m.timers[0].due - m.passed), true
}

type timer struct {
	due   time.Duration
	order int
	run   func()
	place int // in the heap, or gone
}

const gone = -1

// timers is a heap.Interface with the earliest first.
type timers []*timer

func (h timers) Len() int { return len(h) }

func (h timers) Less(i, j int) bool {
	return h[i].due < h[j].due || h[i].due == h[j].due && h[i].order < h[j].order
}

func (h timers) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].place, h[j].place = i, j
}

func (h *timers) Push(x any) {
	t := x.(*timer)
	t.place = len(*h)
	*h = append(*h, t)
}

func (h *timers) Pop() any {
	last := len(*h) - 1
	t := (*h)[last]
	(*h)[last], t.place = nil, gone
	*h = (*h)[:last]
	return t
}
