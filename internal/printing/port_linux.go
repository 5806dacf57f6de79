package printing

import (
	"cmp"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// makeRaw stops a serial port from acting as a terminal, which would add carriage
// returns and echo the printer's status. It keeps the speed and the flow control.
func makeRaw(device *os.File) error {
	return control(device, func(fd int) error {
		settings, notSerial := unix.IoctlGetTermios(fd, unix.TCGETS)
		if notSerial != nil {
			return nil
		}
		settings.Oflag &^= unix.OPOST
		settings.Lflag &^= unix.ECHO | unix.ECHONL | unix.ICANON | unix.ISIG | unix.IEXTEN
		settings.Cflag = settings.Cflag&^unix.CSIZE | unix.CS8
		return unix.IoctlSetTermios(fd, unix.TCSETS, settings)
	})
}

// unsent reports whether the system still holds bytes for a printer. A socket
// or a serial port counts them, and a USB printer is busy until they have gone.
func unsent(to syscall.Conn) (left, known bool) {
	err := control(to, func(fd int) error {
		if queued, err := unix.IoctlGetInt(fd, unix.TIOCOUTQ); err == nil {
			left = queued > 0
			return nil
		}
		ready, err := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLOUT}}, 0)
		left = ready <= 0
		return err
	})
	return left, err == nil
}

func control(file syscall.Conn, use func(fd int) error) error {
	raw, err := file.SyscallConn()
	if err != nil {
		return err
	}
	closed := raw.Control(func(fd uintptr) { err = use(int(fd)) })
	return cmp.Or(closed, err)
}
