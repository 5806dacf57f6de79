package headroom

import (
	"golang.org/x/sys/unix"
)

// AddressSpace is how much this process may map, as "ulimit -v" sets it.
func AddressSpace() uint64 {
	limit := unix.Rlimit{Cur: unix.RLIM_INFINITY}
	_ = unix.Getrlimit(unix.RLIMIT_AS, &limit) // failing that, there is none
	return limit.Cur
}
