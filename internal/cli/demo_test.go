//go:build unix

package cli

import (
	"os"
	"syscall"
	"testing"
)

func TestTheDemoTakesATerminalsKeysAndLeavesNothingBehind(t *testing.T) {
	const pageDown, f2, f4, ctrlR = "\x1b[6~", "\x1bOQ", "\x1bOS", "\x12"
	c, scratch := emptyCinema(t), t.TempDir()
	cmd := c.program("boxoffice", "demo", "slow-bank")
	cmd.Env = append(cmd.Env, "TMPDIR="+scratch)
	demo := c.onTerminal(cmd).sees("1 of 7")
	demo.press(pageDown + pageDown).sees("SEATS LOST")
	demo.press(f2).sees("The Classroom").press(f4).sees("Its ledger says").press(ctrlR).sees("CRASHED")
	demo.signal(syscall.SIGTERM)
	demo.endsTidily()
	if left, err := os.ReadDir(scratch); err != nil || len(left) > 0 {
		t.Error(left, err)
	}
}
