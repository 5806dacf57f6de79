// Package input turns the files that people bring into text and rows of
// cells, within limits, and collects what is wrong with them.
package input

import (
	"bytes"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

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
	return decode(name, data)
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

func decode(name string, data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator), data)
	if err != nil {
		return nil, Refuse(name, `It is not UTF-8 text. Save it as UTF-8 (in a spreadsheet, "CSV UTF-8") and try again.`)
	}
	// Excel for Mac ends its lines with a bare carriage return.
	if bytes.ContainsRune(text, '\r') {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	return text, nil
}

// Refuse turns a whole file down, with sentences that follow its name.
func Refuse(name, format string, args ...any) error {
	return domain.Refuse(domain.ErrInvalidInput, "%s: "+format, append([]any{domain.CleanText(name)}, args...)...)
}
