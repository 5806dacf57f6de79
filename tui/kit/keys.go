package kit

import (
	"slices"
	"strings"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"
)

// Vertical is how many rows down a key moves, given the rows in a page. Any other key is 0.
func Vertical(key string, page int) int {
	return map[string]int{"up": -1, "k": -1, "down": 1, "j": 1, "pgup": -page, "pgdown": page}[key]
}

// Sideways is -1 for a key that goes left or earlier, 1 for one that goes right or later, and otherwise 0.
func Sideways(key string) int {
	return map[string]int{"left": -1, "h": -1, "[": -1, "right": 1, "l": 1, "]": 1}[key]
}

// SplitKeys undoes what the terminal does to fast typing. Letters that
// arrived together become a key each, so that "up" is not the Up key, and
// alt+X becomes the esc and X that it was. Alt with a character such as ł or #
// is AltGr, and types it. A paste stays whole.
func SplitKeys(msg tea.KeyMsg) []tea.KeyMsg {
	if msg.Paste {
		return []tea.KeyMsg{msg}
	}
	var keys []tea.KeyMsg
	if msg.Alt && (msg.Type != tea.KeyRunes || slices.ContainsFunc(msg.Runes, needsNoAltGr)) {
		keys = append(keys, tea.KeyMsg{Type: tea.KeyEsc})
	}
	msg.Alt = false
	if msg.Type != tea.KeyRunes {
		return append(keys, msg)
	}
	for _, r := range msg.Runes {
		if r != 0 { // Windows reports alt and ctrl themselves as keys
			keys = append(keys, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}})
		}
	}
	return keys
}

func needsNoAltGr(r rune) bool {
	return r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

// KeyName is a key's name in a Binding. A paste has none, so it is never a command.
func KeyName(key tea.KeyMsg) string {
	switch {
	case key.Paste:
		return ""
	case key.String() == " ":
		return "space"
	}
	return key.String()
}

// Digits is a Field's Only for whole numbers.
const Digits = "0123456789"

// DigitKeys is a Binding's Keys for the top row of the keyboard.
const DigitKeys = "1 2 3 4 5 6 7 8 9 0"

// Digit counts along DigitKeys, so 0 is ten.
func Digit(key string) int { return slices.Index(strings.Fields(DigitKeys), key) + 1 }
