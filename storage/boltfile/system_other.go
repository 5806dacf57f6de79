//go:build !linux

package boltfile

import (
	"math"
	"os"
)

// addressSpace is how much this process may map.
func addressSpace() uint64 { return math.MaxUint64 }

func flushData(file *os.File) error { return file.Sync() }
