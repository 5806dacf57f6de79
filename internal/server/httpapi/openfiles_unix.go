//go:build unix

package httpapi

import "golang.org/x/sys/unix"

// openFileLimit is what "ulimit -n" sets.
func openFileLimit() uint64 {
	limit := unix.Rlimit{Cur: unix.RLIM_INFINITY}
	_ = unix.Getrlimit(unix.RLIMIT_NOFILE, &limit) // failing that, there is none
	return uint64(limit.Cur)                       //nolint:unconvert // it is signed on FreeBSD
}
