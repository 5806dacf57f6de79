//go:build cgo

package headroom

import (
	"math"
	"os"
	"syscall"
)

// The C library reserves 64 MiB of address space for each thread. Under "ulimit -v"
// it takes all that there is, and Go then crashes when its heap grows. It reads
// the setting that prevents this only at the start, so the program starts again.
func init() {
	const setting = "MALLOC_ARENA_MAX"
	if _, set := os.LookupEnv(setting); set || AddressSpace() == math.MaxUint64 {
		return
	}
	if program, err := os.Executable(); err == nil {
		_ = syscall.Exec(program, os.Args, append(os.Environ(), setting+"=1")) // failing that, this process goes on
	}
}
