package tui

import (
	"fmt"
	"testing"

	"boxoffice/internal/testing/officetest"
	"boxoffice/tui/theme"
)

// BenchmarkSeatMap times Update and View together, for a key and for a refresh.
func BenchmarkSeatMap(b *testing.B) {
	for _, hall := range []struct{ rows, seats int }{{15, 20}, {50, 100}} {
		for _, size := range []Size{{80, 24}, {160, 48}} {
			c := openTill(b, configFor(officetest.New(b, officetest.WithPlan(officetest.Hall(hall.rows, hall.seats)))), theme.Colourful())
			c.resize(size)
			c.press("4 p enter 3 n 2")
			name := fmt.Sprintf("seats=%d/%dx%d/", hall.rows*hall.seats, size.Width, size.Height)
			b.Run(name+"key", func(b *testing.B) {
				for n := 0; b.Loop(); n++ {
					c.press([]string{"left", "right"}[n%2])
					c.shell.View()
				}
			})
			b.Run(name+"refresh", func(b *testing.B) {
				for b.Loop() {
					c.refresh()
					c.shell.View()
				}
			})
		}
	}
}
