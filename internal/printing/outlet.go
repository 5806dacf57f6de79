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
	"syscall"

	"boxoffice/internal/wholefile"
)

// outlet is a printer that has been reached, and is waiting for a document.
type outlet interface {
	io.Closer
	// deliver returns where the document went. name is unique to this print.
	deliver(ctx context.Context, name string, d Document, t *typeface) (string, error)
}

func (p printer) reach(ctx context.Context) (outlet, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	switch {
	case p.onePDF:
		return reachPDF(p.target, p.columns)
	case p.address != "":
		connection, err := new(net.Dialer).DialContext(ctx, "tcp", p.address)
		return stream{connection, p.target, p.columns}, err
	case p.isFolder():
		return folder{p.target, p.columns}, os.MkdirAll(p.target, 0o700)
	}
	file, err := openDevice(ctx, p.target)
	if err != nil {
		return nil, err
	}
	if err := makeRaw(file); err != nil {
		_ = file.Close()
		return nil, err
	}
	return stream{file, p.target, p.columns}, nil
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

type folder struct {
	path    string
	columns int
}

func (folder) Close() error { return nil }

func (f folder) deliver(_ context.Context, name string, d Document, t *typeface) (string, error) {
	path := filepath.Join(f.path, name+".pdf")
	return path, d.savePDF(path, f.columns, t)
}

// savePDF never lets a reader, such as a watched print folder, see half a file.
func (d Document) savePDF(path string, columns int, t *typeface) error {
	file, err := d.pdf(columns, t)
	if err != nil {
		return err
	}
	return wholefile.Write(path, file)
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
