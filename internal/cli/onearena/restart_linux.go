//go:build cgo

package onearena

import (
	"math"
	"os"
	"syscall"
)

func init() {
	const setting = "MALLOC_ARENA_MAX"
	var limit syscall.Rlimit
	if _, set := os.LookupEnv(setting); set || syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil || limit.Cur == math.MaxUint64 {
		return
	}
	if program, err := os.Executable(); err == nil {
		_ = syscall.Exec(program, os.Args, append(os.Environ(), setting+"=1")) // failing that, this process goes on
	}
}
