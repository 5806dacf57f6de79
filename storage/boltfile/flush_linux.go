package boltfile

import (
	"os"

	"golang.org/x/sys/unix"
)

// flushData spares the disk the file's time of change.
func flushData(file *os.File) error { return unix.Fdatasync(int(file.Fd())) }
