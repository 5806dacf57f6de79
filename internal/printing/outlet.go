package printing

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"

	"boxoffice/internal/wholefile"
)

// outlet is a printer that has been reached, and is waiting for a document.
type outlet interface {
	io.Closer
	// deliver returns where the document went. name is unique to this print.
	deliver(ctx context.Context, name string, d Document) (string, error)
}

// turns has a lock for each printer, as a channel with room for one. A printer
// takes one caller at a time, and a sale may send its drawer's pulse and
// several bookings at once.
var turns sync.Map

// turn is an outlet that holds its printer's lock.
type turn struct {
	outlet
	lock chan struct{}
}

func (t turn) Close() error {
	defer func() { <-t.lock }()
	return t.outlet.Close()
}

// open waits for this process's earlier prints, each of which has a time limit.
func (p printer) open(ctx context.Context) (turn, error) {
	stored, _ := turns.LoadOrStore(p.target, make(chan struct{}, 1))
	lock, _ := stored.(chan struct{})
	select {
	case lock <- struct{}{}:
	case <-ctx.Done():
		return turn{}, ctx.Err()
	}
	out, err := p.reach(ctx)
	if err != nil {
		<-lock
	}
	return turn{out, lock}, err
}

func (p printer) reach(ctx context.Context) (outlet, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	switch {
	case p.onePDF:
		_, err := os.Stat(filepath.Dir(p.target))
		return pdfOutlet{p}, err
	case p.address != "":
		connection, err := new(net.Dialer).DialContext(ctx, "tcp", p.address)
		return stream{connection, p}, err
	case p.isFolder():
		return pdfOutlet{p}, os.MkdirAll(p.target, 0o700)
	}
	file, err := openDevice(ctx, p.target)
	if err != nil {
		return nil, err
	}
	if err := makeRaw(file); err != nil {
		_ = file.Close()
		return nil, err
	}
	return stream{file, p}, nil
}

// openDevice gives up when ctx ends, since opening a port can block for ever.
func openDevice(ctx context.Context, path string) (*os.File, error) {
	// A serial port must not become the terminal of a server that has none.
	flags := os.O_WRONLY | os.O_APPEND | syscall.O_NOCTTY
	// An unplugged printer must be an error, not a new file under /dev.
	if !strings.HasPrefix(filepath.Clean(path), "/dev/") {
		flags |= os.O_CREATE
	}
	type opened struct {
		file *os.File
		err  error
	}
	result := make(chan opened)
	go func() {
		file, err := os.OpenFile(path, flags, 0o600)
		select {
		case result <- opened{file, err}:
		case <-ctx.Done():
			_ = file.Close() // nobody is waiting, and nothing was written
		}
	}()
	select {
	case r := <-result:
		return r.file, r.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// pdfOutlet saves PDFs. A reader, such as a watched print folder, never sees half of one.
type pdfOutlet struct{ printer }

func (pdfOutlet) Close() error { return nil }

func (o pdfOutlet) deliver(_ context.Context, name string, d Document) (string, error) {
	path := o.target
	if !o.onePDF {
		path = filepath.Join(o.target, name+".pdf")
	}
	file, err := d.pdf(o.columns, o.face)
	if err != nil {
		return "", err
	}
	return path, wholefile.Write(path, file)
}

// cause is a fault in a few words, without the system's repeating of the address.
func cause(err error) string {
	if errors.Is(err, context.DeadlineExceeded) {
		return "it did not answer in time"
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	} else if callError, ok := errors.AsType[*os.SyscallError](err); ok {
		err = callError.Err
	}
	return err.Error()
}
