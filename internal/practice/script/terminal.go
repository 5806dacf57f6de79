package script

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"boxoffice/domain"
	"boxoffice/internal/practice/bank"
	"boxoffice/tui"
	"boxoffice/tui/kit"
)

// Terminal runs one model.
type Terminal interface {
	// Send returns when the message and all that follows from it have been
	// dealt with, and reports whether the model has quit.
	Send(tea.Msg) (quit bool)
	View() string
	Close()
}

// Attach starts a model on a Terminal.
type Attach func(tea.Model) Terminal

// Headless runs a model on the caller's goroutine.
func Headless(model tea.Model) Terminal {
	kit.Drive(model, model.Init())
	return headless{model}
}

type headless struct{ tea.Model }

func (h headless) Send(msg tea.Msg) bool { return kit.Send(h.Model, msg) }
func (headless) Close()                  {}

// counter is one till's screen.
type counter struct {
	Terminal
	till domain.Till
	size tui.Size
}

// counter finds a till's counter or opens one, and gives it a size.
func (p *Player) counter(till domain.Till, size tui.Size) *counter {
	i := slices.IndexFunc(p.counters, func(c *counter) bool { return c.till.Is(till) })
	if i < 0 {
		config := tui.Config{Office: p.Office, Till: till, Cards: bank.Cards(), Refused: func(err error) { p.NoteRefusal(till, nil, err) }}
		i, p.counters = len(p.counters), append(p.counters, &counter{Terminal: p.options.Attach(tui.New(config, p.Theme)), till: till})
	}
	c := p.counters[i]
	if c.size != size {
		c.size = size
		c.Send(tea.WindowSizeMsg(size))
	}
	return c
}

// Send gives a message to a till's counter, at a size. It reports whether the
// counter quit; if so, the next use of the till opens another.
func (p *Player) Send(till domain.Till, size tui.Size, msg tea.Msg) (quit bool) {
	if p.Down() {
		return false
	}
	c := p.counter(till, size)
	p.As(till, func() { quit = c.Send(msg) })
	if quit {
		c.Close()
		p.counters = slices.DeleteFunc(p.counters, func(other *counter) bool { return other == c })
	}
	p.CatchUp()
	return quit
}

// View is a till's screen at a size.
func (p *Player) View(till domain.Till, size tui.Size) string {
	if p.Down() {
		notice := append(kit.Big(p.Theme.Bad.Style, "Down", size.Width, size.Height-2), "", p.Theme.Bad.Bold.Paint("The box office is down."))
		return strings.Join(kit.Box(kit.Middle(notice, size.Width, size.Height), size.Width, size.Height), "\n")
	}
	return p.counter(till, size).View()
}

// Refresh brings the story and every counter up to date.
func (p *Player) Refresh() {
	for _, c := range p.counters {
		p.As(c.till, func() { c.Send(kit.RefreshMsg{}) })
	}
	p.CatchUp()
}

func (p *Player) closeCounters() {
	for _, c := range p.counters {
		c.Close()
	}
	p.counters = nil
}
