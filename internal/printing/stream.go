package printing

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"sync/atomic"
	"syscall"
	"time"
)

// perByte is the time allowed for a long print: half the speed of a 9600 baud line.
const perByte = 2 * time.Millisecond

var errUnconfirmed = errors.New("it may not have taken everything")

// stream is an ESC/POS printer.
type stream struct {
	io.WriteCloser
	printer
}

func (s stream) deliver(ctx context.Context, _ string, d Document) (string, error) {
	commands, err := d.escpos(s.columns, s.face)
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, max(patience, time.Duration(len(commands))*perByte))
	defer cancel()
	return s.target, s.send(ctx, commands)
}

func (s stream) send(ctx context.Context, commands []byte) error {
	if connection, ok := s.WriteCloser.(*net.TCPConn); ok {
		return sendOverNetwork(ctx, connection, commands)
	}
	if err := write(ctx, s, commands); err != nil {
		return err
	}
	if device, ok := s.WriteCloser.(*os.File); ok {
		return awaitSent(ctx, device)
	}
	return nil
}

// write gives up when ctx ends. A printer with no paper stops reading, and not every device honours a deadline.
func write(ctx context.Context, to io.Writer, commands []byte) error {
	written := make(chan error, 1)
	go func() {
		_, err := to.Write(commands)
		written <- err
	}()
	select {
	case err := <-written:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// sendOverNetwork waits for the printer to hang up. If this end closed first,
// the printer's next status byte would reset the connection, and it would lose
// all that it had not yet read.
func sendOverNetwork(ctx context.Context, connection *net.TCPConn, commands []byte) error {
	var status statusSink
	hungUp := make(chan error, 1)
	go func() {
		_, err := io.Copy(&status, connection)
		hungUp <- err
	}()
	if err := write(ctx, connection, commands); err != nil {
		return err
	}
	if err := connection.CloseWrite(); err != nil {
		return errUnconfirmed
	}
	select {
	case err := <-hungUp:
		if err != nil {
			return errUnconfirmed
		}
		return awaitSent(ctx, connection)
	case <-ctx.Done():
	}
	// Some never hang up. One that has every byte and sends no status loses nothing by the close.
	if left, known := unsent(connection); known && !left && !status.heard.Load() {
		return nil
	}
	return errUnconfirmed
}

// statusSink throws away what a printer says of itself.
type statusSink struct{ heard atomic.Bool }

func (s *statusSink) Write(p []byte) (int, error) {
	s.heard.Store(true)
	return len(p), nil
}

// awaitSent returns once the system holds nothing more for the printer, since closing may throw that away.
func awaitSent(ctx context.Context, to syscall.Conn) error {
	for left, _ := unsent(to); left; left, _ = unsent(to) {
		select {
		case <-ctx.Done():
			return errUnconfirmed
		case <-time.After(10 * time.Millisecond):
		}
	}
	return nil
}
