//go:build !linux

package printing

import (
	"os"
	"syscall"

	"golang.org/x/term"
)

// makeRaw stops a serial port from acting as a terminal, which would add carriage returns.
func makeRaw(device *os.File) (err error) {
	if fd := int(device.Fd()); term.IsTerminal(fd) {
		_, err = term.MakeRaw(fd)
	}
	return err
}

// unsent reports whether the system still holds bytes for a printer, which only Linux is asked.
func unsent(syscall.Conn) (left, known bool) { return false, false }
