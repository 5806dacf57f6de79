//go:build !unix

package httpapi

import "math"

func openFileLimit() uint64 { return math.MaxUint64 }
