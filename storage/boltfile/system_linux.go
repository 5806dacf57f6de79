package boltfile

import (
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// flushData spares the disk the file's time of change.
func flushData(file *os.File) error { return unix.Fdatasync(int(file.Fd())) }

// isAt reports whether path names the file. It does not ask for the file's
// times: once they have been asked for, Linux records the next write's exact
// time, and on some disks that adds a third to the flush.
func isAt(file fs.FileInfo, path string) bool {
	var named unix.Statx_t
	want, _ := file.Sys().(*syscall.Stat_t)
	return unix.Statx(unix.AT_FDCWD, path, 0, unix.STATX_INO, &named) == nil &&
		named.Ino == want.Ino && unix.Mkdev(named.Dev_major, named.Dev_minor) == uint64(want.Dev) //nolint:unconvert // it is narrower on some processors
}
