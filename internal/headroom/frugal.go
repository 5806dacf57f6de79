package headroom

import (
	"runtime/debug"
	"sync"
)

var frugal struct {
	sync.Mutex
	jobs   int
	before int // the percentage to go back to
}

// Frugal is for a job that keeps a lot in memory while it makes garbage. Until
// done is called, the heap grows by a quarter between collections, not by as much again.
func Frugal() (done func()) {
	frugal.Lock()
	defer frugal.Unlock()
	if frugal.jobs++; frugal.jobs == 1 {
		frugal.before = debug.SetGCPercent(25)
	}
	return func() {
		frugal.Lock()
		defer frugal.Unlock()
		if frugal.jobs--; frugal.jobs == 0 {
			debug.SetGCPercent(frugal.before)
		}
	}
}
