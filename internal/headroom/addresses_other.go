//go:build !linux

package headroom

import (
	"math"
)

// AddressSpace is how much this process may map.
func AddressSpace() uint64 { return math.MaxUint64 }
