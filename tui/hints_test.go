package tui

import (
	"strings"
	"testing"

	"boxoffice/internal/testing/officetest"
	"boxoffice/tui/theme"
)

func TestAHintThatDoesNotFitIsLeftOutWhole(t *testing.T) {
	c := openTill(t, configFor(officetest.New(t)), theme.Plain())
	c.press("1")
	for width := 80; width <= 120; width++ {
		c.resize(Size{width, 30})
		c.expect("R reserve")
		if view := c.shell.View(); strings.Contains(view, "U re") && !strings.Contains(view, "U reserve until") {
			t.Fatalf("a hint is cut off at %d columns:\n%s", width, view)
		}
	}
	c.expect("U reserve until")
}
