package input

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"boxoffice/domain"
)

// Encoding says how a file's bytes stand for text. A byte-order mark overrules it.
type Encoding struct {
	name    string
	charset encoding.Encoding
}

// UTF8 is the zero Encoding.
var UTF8 Encoding

// EncodingError is the refusal of a file that is not in the encoding expected.
type EncodingError struct{ error }

func (e EncodingError) Unwrap() error { return e.error }

// ParseEncoding finds an encoding by a name that browsers know, such as windows-1252. No name is UTF-8.
func ParseEncoding(name string) (Encoding, error) {
	if name == "" {
		return UTF8, nil
	}
	charset, err := htmlindex.Get(name)
	if err != nil {
		return UTF8, domain.Refuse(domain.ErrInvalidInput, "%s is not an encoding. Use a name such as windows-1252, macintosh or shift_jis.", Quote(name))
	}
	if charset == unicode.UTF8 {
		return UTF8, nil
	}
	return Encoding{name, charset}, nil
}

// decode gives UTF-8, with "\n" for every line end.
func (e Encoding) decode(name string, data []byte) ([]byte, error) {
	var decoder transform.Transformer = transform.Nop
	expected := "UTF-8"
	if e.charset != nil {
		decoder, expected = e.charset.NewDecoder(), e.name
	}
	text, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(decoder), encoding.UTF8Validator), data)
	// A decoder does not fail on bytes that it does not know: it writes a replacement.
	if err != nil || e.charset != nil && bytes.ContainsRune(text, utf8.RuneError) {
		return nil, EncodingError{Refuse(name, `It is not %s text. Save it as UTF-8 (in a spreadsheet, "CSV UTF-8") and try again.`, expected)}
	}
	// Excel for Mac ends its lines with a bare carriage return.
	if bytes.ContainsRune(text, '\r') {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	return text, nil
}
