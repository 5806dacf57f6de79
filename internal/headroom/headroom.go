// Package headroom paces the garbage collector for a program with a small heap.
//
// Go collects whenever the heap has doubled, which for a few megabytes is every
// hundred sales. A higher GOGC would also multiply a large import's memory, and
// there is no setting for a least size.
package headroom

// ballast counts towards the heap. It is never written, so the system gives it no memory.
var ballast []byte

// Reserve lets at least 32 MiB of garbage gather between collections, unless
// addresses are too scarce to spare.
func Reserve() {
	if ballast == nil && AddressSpace() > 4<<30 {
		ballast = make([]byte, 32<<20)
	}
}
