//go:build unix

package cli

import (
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"
)

const waitingNotice = "Waiting for the boxoffice"

// suspend returns once the process has stopped, which takes a moment after the signal.
func (p *process) suspend() {
	p.signal(syscall.SIGSTOP)
	_, err := syscall.Wait4(p.cmd.Process.Pid, nil, syscall.WUNTRACED, nil)
	p.must(err)
}

// soldNothingMeanwhile sells three seats, which proves that all earlier keys have had their effect.
func (t *terminal) soldNothingMeanwhile() {
	t.Helper()
	t.sees("16 left").press("3").sees("5:00").press("p\r").sees("Sold for")
	t.expect(t.ok("shows"), "0.sold=3", "0.held=0")
}

func TestACounterWaitsForASuspendedOwnerAndDropsItsKeys(t *testing.T) {
	c := newCinema(t)
	owner, _ := c.serve()
	till := c.counter("16 left")
	owner.suspend()
	till.press("2p\r").sees(waitingNotice)
	late := c.onTerminal(c.program("boxoffice")).press("2p\r").sees(waitingNotice)
	owner.signal(syscall.SIGCONT)
	late.sees("Till 2").sees("16 left")
	till.soldNothingMeanwhile()
}

func TestACounterCanQuitWhileItsOwnerIsSuspended(t *testing.T) {
	c := newCinema(t)
	owner, _ := c.serve()
	hasty, patient := c.counter("16 left"), c.counter("16 left")
	owner.suspend()
	hasty.press("2p=q").endsTidily()
	patient.sees(waitingNotice).press("\x03").endsTidily()
	owner.signal(syscall.SIGCONT)
	c.expect(c.ok("shows"), "0.sold=0", "0.held=0")
}

func TestKeysSentOverSSHToASuspendedServerAreDropped(t *testing.T) {
	c := newSSHCinema(t)
	till := c.onTerminal(c.openSSH("clerk")).sees("16 left")
	c.server.suspend()
	till.press("2p\r")
	time.Sleep(3 * time.Second) // the suspension itself
	c.server.signal(syscall.SIGCONT)
	c.eventually("a key that is heard", func() bool {
		time.Sleep(200 * time.Millisecond)
		return !strings.Contains(till.press("?").view(), "16 left") || strings.Contains(till.view(), "Keys")
	}, till.view)
	c.expect(c.ok("shows"), "0.sold=0", "0.held=0")
}

func TestTillsInALoopComeBackAfterARestart(t *testing.T) {
	c := newSSHCinema(t)
	ssh := c.openSSH("clerk")
	loop := exec.Command("sh", append([]string{"-c", `until "$@"; do echo down; sleep 0.2; done`, "sh"}, ssh.Args...)...)
	loop.Dir, loop.Env = ssh.Dir, ssh.Env
	till := c.onTerminal(loop).sees("16 left")
	c.server.signal(syscall.SIGTERM)
	c.server.exits(exitDone)
	till.sees("down").press("2p\r") // typed at no counter, so it must not reach the next
	c.serve("--ssh", c.address)
	till.reopens().soldNothingMeanwhile()
	till.press("\x03").endsTidily()
}
