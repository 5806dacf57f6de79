//go:build !linux

package boltfile

import "math"

// addressSpace is how much this process may map.
func addressSpace() uint64 { return math.MaxUint64 }
