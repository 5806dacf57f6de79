//go:build !linux

package boltfile

import (
	"os"
)

func flushData(file *os.File) error { return file.Sync() }
