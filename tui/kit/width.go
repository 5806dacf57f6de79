package kit

import (
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// Width measures styled text in terminal cells. So do all the layout helpers,
// and each takes a size below zero as zero.
//
// Measuring is most of the cost of a frame, and nearly every line is only
// colours, Latin letters and box drawing. Those are counted here; a line with
// anything else is left to the library.
func Width(text string) int {
	cells := 0
	for i := 0; i < len(text); {
		switch c := text[i]; {
		case c >= ' ' && c <= '~':
			cells, i = cells+1, i+1
		case c == ansi.ESC:
			length := colourLength(text[i:])
			if length == 0 {
				return ansi.StringWidth(text)
			}
			i += length
		default:
			r, size := utf8.DecodeRuneInString(text[i:])
			if !narrow(r) {
				return ansi.StringWidth(text)
			}
			cells, i = cells+1, i+size
		}
	}
	return cells
}

// colourLength is the length of the colour sequence that text starts with, or 0.
func colourLength(text string) int {
	if len(text) < 3 || text[1] != '[' {
		return 0
	}
	end := 2
	for end < len(text)-1 && text[end] >= '0' && text[end] <= ';' {
		end++
	}
	if text[end] != 'm' {
		return 0
	}
	return end + 1
}

// narrow reports whether r is known to take one cell.
func narrow(r rune) bool {
	return r >= '─' && r <= '▟' || r >= '¯' && r <= 'ſ' || r >= '←' && r <= '↓' ||
		r == '£' || r == '¥' || r == '€' || r == '…' || r == '‹' || r == '›' || r == '▸' || r == '✓' || r == '●'
}
