package venuefile

import (
	"bytes"

	"boxoffice/internal/formats/input"
)

// The TOML parser's memory grows with the number of keys and values, and its
// time with the square of the number of keys. Comments and plans cost it
// little, so they may fill a file. These limits are far above any real venue.
const (
	maxSettings = 20_000
	maxSize     = 1 << 20 // of all the settings together, and of each plan
	maxKey      = 1000    // bytes of a key or a heading, which every key below it repeats
)

// checkSize refuses what would exhaust the parser. It need only agree with the
// parser about valid TOML, since that stops at the first mistake.
func checkSize(name string, text []byte) error {
	var size, settings, keySize, length int
	for at := 0; at < len(text); at += length {
		length = tokenLength(text[at:])
		first, counted := text[at], length
		switch {
		case first == '#' || first == ' ' || first == '\t':
			continue
		case first == '\n' || first == ',' || first == '}':
			keySize = 0
			if first == '\n' {
				continue
			}
		case (first == '=' || first == ']') && keySize > maxKey:
			return input.Refuse(name, "In line %d, a key is over the limit of %d bytes.", 1+bytes.Count(text[:at], []byte("\n")), maxKey)
		case isMultiline(text[at:]) && length <= maxSize:
			counted = 1
		case first == '=' || first == '{' || first == '[' && !bytes.HasPrefix(text[at:], []byte("[[")):
			settings++
		}
		size, keySize = size+counted, keySize+counted
		if size > maxSize || settings > maxSettings {
			return input.Refuse(name, "It is over the limit of %d settings, or of %d MiB for one plan or for all else but comments.", maxSettings, maxSize>>20)
		}
	}
	return nil
}

func isMultiline(text []byte) bool {
	return bytes.HasPrefix(text, []byte(`"""`)) || bytes.HasPrefix(text, []byte("'''"))
}

// tokenLength is the length of the comment or string that text starts with, or else 1.
func tokenLength(text []byte) int {
	quote := text[:1]
	switch {
	case text[0] == '#':
		comment, _, _ := bytes.Cut(text, []byte("\n"))
		return len(comment)
	case isMultiline(text):
		quote = text[:3]
	case text[0] != '"' && text[0] != '\'':
		return 1
	}
	for at := len(quote); at < len(text); at++ {
		switch {
		case text[at] == '\\' && quote[0] == '"':
			at++
		case text[at] == '\n' && len(quote) == 1:
			return at
		case bytes.HasPrefix(text[at:], quote) && (len(quote) == 1 || !bytes.HasPrefix(text[at+1:], quote)):
			return at + len(quote) // in """a"""", the first of four quotes is text
		}
	}
	return len(text)
}
