// Package input turns the files that people bring into text and rows of
// cells, within limits, and collects what is wrong with them.
package input

import (
	"io"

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
