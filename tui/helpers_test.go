package tui

import (
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"boxoffice/internal/practice/bank"
	"boxoffice/internal/testing/officetest"
	"boxoffice/tui/kit"
	"boxoffice/tui/theme"
)

// till is a counter under test. Whole flows are scripts, in testdata/scripts;
// the tests here need something that a script cannot arrange.
type till struct {
	*app
	t testing.TB
}

func configFor(o *officetest.Office) Config {
	return Config{Office: o.Office, Cards: bank.Cards()}
}

func openTill(t testing.TB, config Config, look *theme.Theme) till {
	c := till{newApp(config, look), t}
	kit.Drive(c.shell, c.shell.Init())
	return c
}

var namedKeys = map[string]tea.KeyType{
	"enter": tea.KeyEnter, "esc": tea.KeyEsc, "space": tea.KeySpace, "tab": tea.KeyTab, "backspace": tea.KeyBackspace,
	"up": tea.KeyUp, "down": tea.KeyDown, "left": tea.KeyLeft, "right": tea.KeyRight, "pgdown": tea.KeyPgDown, "end": tea.KeyEnd,
	"ctrl+s": tea.KeyCtrlS, "ctrl+u": tea.KeyCtrlU, "ctrl+c": tea.KeyCtrlC, "ctrl+x": tea.KeyCtrlX,
}

// press sends named keys and words of text, and reports whether the counter quit.
func (c till) press(keys string) (quit bool) {
	for _, word := range strings.Fields(keys) {
		key := tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(word)}
		if named, ok := namedKeys[word]; ok {
			key = tea.KeyMsg{Type: named}
		}
		quit = kit.Send(c.shell, key) || quit
	}
	return quit
}

func (c till) refresh() { kit.Send(c.shell, kit.RefreshMsg{}) }

func (c till) resize(size Size) { kit.Send(c.shell, tea.WindowSizeMsg(size)) }

func (c till) expect(text string) {
	c.t.Helper()
	if !strings.Contains(c.shell.View(), text) {
		c.t.Fatalf("no %q on the screen:\n%s", text, c.shell.View())
	}
}
