package tui

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"boxoffice/internal/testing/officetest"
	"boxoffice/tui/kit"
	"boxoffice/tui/theme"
)

const rowNames = "ABCDEFGHJKLMN"

// tillWithRows is on the map of a hall of 13 like rows, with an aisle across it.
func tillWithRows(t *testing.T, row string, look *theme.Theme) till {
	var plan strings.Builder
	for _, name := range rowNames {
		fmt.Fprintf(&plan, "%c %s\n", name, row)
		if name == 'H' {
			plan.WriteString("\n")
		}
	}
	c := openTill(t, configFor(officetest.New(t, officetest.WithPlan(officetest.Plan(plan.String())))), look)
	c.resize(Size{80, 24})
	c.press("enter")
	return c
}

// placesOf is the cell at which each row shows a seat's number.
func (c till) placesOf(number int) (places [][2]int) {
	c.t.Helper()
	lines := strings.Split(kit.Unstyled(c.shell.View()), "\n")
	for _, name := range rowNames {
		row := regexp.MustCompile(fmt.Sprintf(`^( +%c[^│]*\D)%d\D`, name, number))
		y := slices.IndexFunc(lines, row.MatchString)
		if y < 0 {
			c.t.Fatalf("%c%d is not on the screen:\n%s", name, number, strings.Join(lines, "\n"))
		}
		places = append(places, [2]int{kit.Width(row.FindStringSubmatch(lines[y])[1]), y})
	}
	return places
}

func TestAnOrdinaryHallShowsWholeAndStaysStill(t *testing.T) {
	for _, row := range []string{"oooooooooooooooooo", "oooo.oooooooooooooo.oooo"} {
		for _, look := range []*theme.Theme{theme.Plain(), theme.Colourful()} {
			c, last := tillWithRows(t, row, look), strings.Count(row, "o")
			places := func() [][2]int { return append(c.placesOf(1), c.placesOf(last)...) }
			want := places()
			check := func(after string) {
				if !slices.Equal(places(), want) {
					t.Fatalf("the hall moved after %s:\n%s", after, c.shell.View())
				}
			}
			for _, keys := range []string{"3", "end", "space", "pgdown", "N Ada enter enter"} {
				c.press(keys)
				check(keys)
			}
			c.expect("Ada")
			c.expect("Held for 5:00")
			c.shell.Say("%s", strings.Repeat("A status of three lines. ", 8))
			check("a long status")
		}
	}
}

func TestAClickChoosesTheSeatUnderItWhileThePanelIsFolded(t *testing.T) {
	c := tillWithRows(t, "oooo.oooooooooooooo.oooo", theme.Colourful())
	at := c.placesOf(22)[1]
	kit.Send(c.shell, tea.MouseMsg{X: at[0], Y: at[1], Button: tea.MouseButtonLeft, Action: tea.MouseActionPress})
	c.expect("B22 · 1× Adult")
}
