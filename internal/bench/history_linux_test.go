package bench

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"
)

var (
	bookings = flag.Int("bookings", 1_000_000, "the size of BenchmarkHistory's large cinema; the small one has 10,000")
	keep     = flag.String("keep", "", "a `folder` in which to keep the two cinemas for another run")
)

// withHistory is a six-screen cinema that has traded until yesterday.
func withHistory(b *testing.B, binary, parent string, bookings int) cinema {
	c := cinema{binary, filepath.Join(parent, strconv.Itoa(bookings))}
	if _, err := os.Stat(c.data); err == nil {
		return c
	}
	c.setUp(b, 6, 10, 12)
	b.Logf("simulating %d bookings took %.1f s", bookings, milliseconds(func() { c.run(b, "simulate", "--bookings", strconv.Itoa(bookings)) })/1000)
	shows := "id,title,screen,start,runtime\n"
	for n := range 18 {
		shows += fmt.Sprintf("today%d,Paper Moons,S%d,2036-05-01 %d:00,100\n", n, n%6+1, 14+n/6*3)
	}
	c.load(b, "import", "shows.csv", shows)
	return c
}

// BenchmarkHistory does the day's work in a young cinema and in an old one.
func BenchmarkHistory(b *testing.B) {
	binary, parent := build(b), *keep
	if parent == "" {
		parent = b.TempDir()
	}
	sides := [2]cinema{withHistory(b, binary, parent, 10_000), withHistory(b, binary, parent, *bookings)}
	var codes [2]string
	for side, c := range sides {
		codes[side] = c.sell(b, "today0", "--name", "Bench Mark")
	}
	units, sold := [2]string{"small-ms", "large-ms"}, 0
	timed := func(name string, work func(b *testing.B, side int)) {
		b.Run(name, func(b *testing.B) {
			compare(b, units, func(side int) float64 { return milliseconds(func() { work(b, side) }) })
		})
	}
	timed("sale", func(b *testing.B, side int) {
		sold++
		sides[side].sell(b, fmt.Sprint("today", sold/2%18))
	})
	timed("find-code", func(b *testing.B, side int) { sides[side].run(b, "find", codes[side]) })
	timed("find-name", func(b *testing.B, side int) { sides[side].run(b, "find", "bench mark") })
	timed("find-common-name", func(b *testing.B, side int) { sides[side].run(b, "find", "a") })
	for _, report := range []string{"sales", "films"} {
		timed("week-of-"+report, func(b *testing.B, side int) {
			sides[side].run(b, "report", report, "--from", "2036-04-24", "--to", "2036-04-30")
		})
	}
	b.Run("first-frame", func(b *testing.B) {
		compare(b, units, func(side int) float64 {
			var t *terminal
			defer func() { t.close() }()
			return milliseconds(func() {
				t = onTerminal(b, sides[side].command())
				t.await(b, "Paper Moons")
			})
		})
	})
	b.Run("counter-memory", func(b *testing.B) {
		compare(b, [2]string{"small-MB", "large-MB"}, func(side int) float64 {
			t := onTerminal(b, sides[side].command())
			defer t.close()
			t.await(b, "Paper Moons")
			t.press(b, "\r", "free")
			t.settle(100 * time.Millisecond)
			return t.procField(b, "status", "RssAnon:") / 1024
		})
	})
}
