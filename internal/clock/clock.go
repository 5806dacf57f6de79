// Package clock has the clocks that the domain runs on: the machine's, a
// stopped one, and one that a test or a lesson moves by hand. All are safe for
// concurrent use.
package clock

import "time"

// System is the machine's clock.
type System struct{}

// Now implements domain.Clock.
func (System) Now() time.Time { return time.Now() }

// AfterFunc implements domain.Clock. f runs on a goroutine of its own.
func (System) AfterFunc(d time.Duration, f func()) (stop func()) {
	timer := time.AfterFunc(d, f)
	return func() { timer.Stop() }
}

// Stopped is a clock that always shows one instant, as in Stopped(at). Its
// timers still take real time.
type Stopped time.Time

// Now implements domain.Clock.
func (s Stopped) Now() time.Time { return time.Time(s) }

// AfterFunc implements domain.Clock.
func (Stopped) AfterFunc(d time.Duration, f func()) (stop func()) { return System{}.AfterFunc(d, f) }
