package monkey

import (
	"fmt"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"boxoffice/domain"
	"boxoffice/domain/money"
	"boxoffice/domain/office"
	"boxoffice/internal/practice/bank"
	"boxoffice/tui"
	"boxoffice/tui/kit"
	"boxoffice/tui/theme"
)

// till is a counter as a terminal has it, and its clerk.
type till struct {
	name   domain.Till
	fault  fault
	drawer drawer
	errand []string // the keys that the clerk means to press next

	counter tea.Model
	pause   tea.Msg // what the counter gets when the keys stop
	quit    bool

	trail []string     // what was done since the drawer last agreed with the books
	over  money.Amount // by how much it differs
}

// fault spoils a counter on purpose, to show that the test can fail.
type fault struct {
	unfiltered bool                // scans reach it as keys
	misprint   func(string) string // changes what it shows
}

func (t *till) open(office *office.Office) {
	t.counter = tui.New(tui.Config{Office: office, Till: t.name, Cards: bank.Cards()}, theme.Plain())
	if !t.fault.unfiltered {
		t.counter = kit.NewScanFilter(t.counter, func(_ time.Duration, msg tea.Msg) tea.Cmd {
			t.pause = msg
			return nil
		})
	}
	t.errand, t.quit = nil, false
	kit.Drive(t.counter, t.counter.Init())
}

func (t *till) screen() screen {
	if t.fault.misprint != nil {
		return screen(t.fault.misprint(t.counter.View()))
	}
	return screen(t.counter.View())
}

// send delivers messages with no pause between them, and then pauses.
func (t *till) send(msgs ...tea.Msg) {
	for _, msg := range msgs {
		t.quit = kit.Send(t.counter, msg) || t.quit
	}
	if pause := t.pause; pause != nil {
		t.pause = nil
		t.send(pause)
	}
}

// press returns the key that the clerk did press.
func (t *till) press(key string) string {
	before := t.screen()
	key = t.drawer.honest(t.name, before, key)
	t.trail = append(t.trail, key)
	t.send(keyNamed(key))
	t.drawer.follow(before, key, t.screen())
	return key
}

// compare keeps the trail short for a failure's message. The drawer and the
// books may differ for a while, such as when cash is being handed back.
func (t *till) compare(books money.Amount) {
	if over := t.drawer.cash - books; over != t.over {
		t.over, t.trail = over, append(t.trail, "[over by "+currency.Format(over)+"]")
	}
	if t.over == 0 {
		t.trail = t.trail[max(0, len(t.trail)-25):]
	}
}

func (t *till) blame(format string, args ...any) error {
	return fmt.Errorf("%s: %s\nThe keys, from shortly before its drawer last agreed: %s",
		t.name, fmt.Sprintf(format, args...), strings.Join(t.trail[:min(len(t.trail), 50)], " "))
}

var namedKeys = map[string]tea.KeyType{
	"enter": tea.KeyEnter, "\r": tea.KeyEnter, "\n": tea.KeyCtrlJ, "esc": tea.KeyEsc, "tab": tea.KeyTab, "\t": tea.KeyTab,
	"space": tea.KeySpace, " ": tea.KeySpace, "backspace": tea.KeyBackspace, "ctrl+x": tea.KeyCtrlX, "ctrl+c": tea.KeyCtrlC,
	"up": tea.KeyUp, "down": tea.KeyDown, "left": tea.KeyLeft, "right": tea.KeyRight,
}

func keyNamed(name string) tea.KeyMsg {
	if key, named := namedKeys[name]; named {
		return tea.KeyMsg{Type: key}
	}
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(name)}
}

func keysOf(text string) (keys []tea.Msg) {
	for _, character := range text {
		keys = append(keys, keyNamed(string(character)))
	}
	return keys
}
