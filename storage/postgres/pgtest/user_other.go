//go:build !linux

package pgtest

import (
	"os/exec"
	"syscall"
)

const crash = syscall.SIGQUIT

func giveToServer(string) error { return nil }

func runAsServer(*exec.Cmd) {}
