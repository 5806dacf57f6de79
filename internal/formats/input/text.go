// Package input turns the files that people bring into text and rows of
// cells, within limits, and collects what is wrong with them.
package input

import (
	"errors"
	"io"
	"io/fs"
	"strings"

	"boxoffice/domain"
)

// MaxFile is the largest file that is read, in bytes.
const MaxFile = 32 << 20

// Text reads a file as UTF-8, or as its byte-order mark says, with "\n" for every line end.
func Text(name string, r io.Reader) ([]byte, error) {
	data, err := readAll(name, r)
	if err != nil {
		return nil, err
	}
	return UTF8.decode(name, data)
}

func readAll(name string, r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxFile+1))
	if err != nil {
		return nil, Refuse(name, "It cannot be read: %v.", err)
	}
	if len(data) > MaxFile {
		return nil, Refuse(name, "It is over the limit of %d MiB. Split it into smaller files.", MaxFile>>20)
	}
	return data, nil
}

// Refuse turns a whole file down, with sentences that follow its name.
func Refuse(name, format string, args ...any) error {
	return domain.Refuse(domain.ErrInvalidInput, "%s: "+format, append([]any{domain.CleanText(name)}, args...)...)
}

// Open opens a named file through open, and turns a failure into a refusal.
func Open(name string, open func(name string) (io.ReadCloser, error)) (io.ReadCloser, error) {
	file, err := open(name)
	switch {
	case err == nil || domain.CodeOf(err) != domain.ErrFailed:
		return file, err
	case errors.Is(err, fs.ErrNotExist):
		return nil, Refuse(name, "There is no such file. Check its name and folder.")
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return nil, Refuse(name, "It cannot be opened: %s.", strings.TrimSuffix(domain.CleanText(err.Error()), "."))
}

// ReadText is Open and then Text.
func ReadText(name string, open func(name string) (io.ReadCloser, error)) ([]byte, error) {
	file, err := Open(name, open)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return Text(name, file)
}
