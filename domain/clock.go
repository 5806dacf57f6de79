package domain

import "time"

// Clock is the domain's only source of time and of waiting.
type Clock interface {
	Now() time.Time
	// AfterFunc calls f once, d from now, unless stop is called first. Timers
	// are callbacks so that a test's clock can run them in order on one
	// goroutine, which makes a whole run repeatable.
	AfterFunc(d time.Duration, f func()) (stop func())
}
