package clock

import (
	"slices"
	"sort"
	"sync"
	"time"
)

// Manual is a clock that moves only when told to. Like a real clock, it times
// its timers by the time that has passed, not by what it shows.
type Manual struct {
	mu     sync.Mutex
	now    time.Time
	passed time.Duration // by Advance alone
	timers []*timer      // the earliest first
}

type timer struct {
	due time.Duration
	run func()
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
	t := &timer{due: m.passed + max(d, 0), run: f}
	later := sort.Search(len(m.timers), func(i int) bool { return m.timers[i].due > t.due })
	m.timers = slices.Insert(m.timers, later, t)
	return func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.timers = slices.DeleteFunc(m.timers, func(other *timer) bool { return other == t })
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
		end, run = m.timers[0].due, m.timers[0].run
		m.timers = m.timers[1:]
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
