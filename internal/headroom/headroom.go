// Package headroom paces the garbage collector for a program with a small heap.
//
// Go collects whenever the heap has doubled, which for a few megabytes is every
// hundred sales. A higher GOGC would also multiply a large import's memory, and
// there is no setting for a least size.
package headroom

import (
	"runtime/debug"
	"sync"
	"time"
)

// ballast counts towards the heap. It is never written, so the system gives it no memory.
var ballast []byte

// firstCollection is longer than most commands take. Making the ballast starts a collection.
const firstCollection = 30 * time.Millisecond

var reserved sync.Once

// Reserve lets at least 32 MiB of garbage gather between collections, unless
// addresses are too scarce to spare.
func Reserve() {
	if AddressSpace() <= 4<<30 {
		return
	}
	reserved.Do(func() {
		usual := debug.SetGCPercent(-1)
		time.AfterFunc(firstCollection, func() {
			ballast = make([]byte, 32<<20)
			debug.SetGCPercent(usual)
		})
	})
}
