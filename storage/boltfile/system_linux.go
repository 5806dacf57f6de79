package boltfile

import (
	"os"

	"golang.org/x/sys/unix"
)

// addressSpace is how much this process may map, as "ulimit -v" sets it.
func addressSpace() uint64 {
	limit := unix.Rlimit{Cur: unix.RLIM_INFINITY}
	_ = unix.Getrlimit(unix.RLIMIT_AS, &limit) // failing that, there is none
	return limit.Cur
}

// flushData spares the disk the file's time of change.
func flushData(file *os.File) error { return unix.Fdatasync(int(file.Fd())) }
