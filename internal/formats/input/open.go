package input

import (
	"errors"
	"io"
	"io/fs"
	"strings"

	"boxoffice/domain"
)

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
