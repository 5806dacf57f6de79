package tui

import (
	"slices"
	"strings"
	"sync"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"boxoffice/domain"
	"boxoffice/internal/testing/officetest"
	"boxoffice/tui/kit"
	"boxoffice/tui/theme"
)

func TestThePaymentScreenSaysTheFilmTheTimeAndTheAmountOnce(t *testing.T) {
	for keys, amount := range map[string]string{"1 p": "$9.00", "2 p": "$18.00", "2 p enter": "$18.00"} {
		for _, size := range []Size{{Width: 80, Height: 24}, {Width: 160, Height: 48}} {
			c := openTill(t, configFor(officetest.New(t, officetest.WithPlan(officetest.Hall(2, 6)), officetest.WithCardMachine())), theme.Plain())
			c.resize(size)
			c.press(keys)
			for _, text := range []string{"Paper Moons", "14:00", amount} {
				if view := c.shell.View(); strings.Count(view, text) != 1 {
					t.Errorf("after %s, %q is not there once:\n%s", keys, text, view)
				}
			}
		}
	}
}

func TestTheWheelDoesNotTurnTheTestCard(t *testing.T) {
	c := openTill(t, configFor(officetest.New(t)), theme.Plain())
	c.press("1 p")
	kit.Send(c.shell, tea.MouseMsg{Button: tea.MouseButtonWheelDown})
	c.expect("[ok]")
	c.press("down")
	c.expect("[decline]")
}

func TestEveryBookingOfOnePaymentIsPrintedOnce(t *testing.T) {
	for name, keys := range map[string]string{"watched": "1 + down 1 p down down enter", "parked": "1 + down 1 p down down enter n"} {
		t.Run(name, func(t *testing.T) {
			o := officetest.New(t)
			var lock sync.Mutex
			var printed []domain.Code
			config := configFor(o)
			config.HasPrinter = func(domain.Till) bool { return true }
			config.Print = func(_ domain.Request, code domain.Code) (string, error) {
				lock.Lock()
				defer lock.Unlock()
				printed = append(printed, code)
				return "", nil
			}
			c := openTill(t, config, theme.Plain())
			c.press(keys)
			o.Wait(officetest.Venue().Rules.Hold)
			c.refresh()
			c.refresh()
			if len(printed) != 2 || !slices.Equal(printed, o.Sale(printed[0]).Booking.Together) {
				t.Errorf("it printed %v:\n%s", printed, c.shell.View())
			}
		})
	}
}
