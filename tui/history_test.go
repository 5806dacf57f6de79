package tui

import (
	"slices"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"boxoffice/domain"
	"boxoffice/internal/testing/officetest"
	"boxoffice/tui/backoffice/history"
	"boxoffice/tui/kit"
	"boxoffice/tui/theme"
)

// watchedJournal calls reading whenever a day is read.
type watchedJournal struct {
	history.Journal
	reading func()
}

func (j watchedJournal) Day(day domain.Day) ([]domain.Entry, error) {
	j.reading()
	return j.Journal.Day(day)
}

// historyBesideASale opens a day's history at one till, and then sells at another.
func historyBesideASale(t *testing.T, daysAgo domain.Day) (till, *watchedJournal) {
	o := officetest.New(t)
	c, journal := openTill(t, configFor(o), theme.Plain()), &watchedJournal{o.History, func() {}}
	c.shell.Push(history.New(c.back.Workspace, journal, o.Feed, history.Subject{Day: c.shell.Today() - daysAgo}))
	c.refresh()
	other := configFor(o)
	other.Till = "Till 2"
	openTill(t, other, theme.Plain()).press("1")
	return c, journal
}

func TestAnEarlierDaysHistoryIsNotReadAgainForTodaysSales(t *testing.T) {
	c, journal := historyBesideASale(t, 1)
	journal.reading = func() { t.Error("the day was read again") }
	c.refresh()
}

func TestKeysAreAnsweredWhileTodaysHistoryIsReadAgain(t *testing.T) {
	c, journal := historyBesideASale(t, 0)
	begun, finish := make(chan struct{}), make(chan struct{})
	journal.reading = func() {
		close(begun)
		<-finish
	}
	msgs := make(chan tea.Msg, 100)
	runUntil := func(text string) {
		t.Helper()
		for !strings.Contains(c.shell.View(), text) {
			select {
			case msg := <-msgs:
				commands, batch := msg.(tea.BatchMsg)
				if !batch {
					_, command := c.shell.Update(msg)
					commands = tea.BatchMsg{command}
				}
				for _, command := range slices.DeleteFunc(commands, func(c tea.Cmd) bool { return c == nil }) {
					go func() { msgs <- command() }()
				}
			case <-time.After(10 * time.Second):
				t.Fatalf("no %q on the screen:\n%s", text, c.shell.View())
			}
		}
	}
	msgs <- kit.RefreshMsg{}
	go func() {
		<-begun
		msgs <- tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("/")}
	}()
	runUntil("Words")
	msgs <- tea.KeyMsg{Type: tea.KeyEsc}
	close(finish)
	runUntil("Till 2")
}
