package bench

import (
	"math/rand/v2"
	"testing"
	"time"
)

// BenchmarkCommandKey times the keys of a sale, each until its result is on the screen.
func BenchmarkCommandKey(b *testing.B) {
	binary := build(b)
	for _, c := range []struct{ name, key, result, undo string }{
		{"pay", "p", "To pay", "\x1b"},
		{"items", "i", "Items", "\r"},
		{"digit", "2", "24.00", "1\x1b[C"}, // the arrow keeps the digits from being a barcode
	} {
		b.Run(c.name, func(b *testing.B) {
			bare, counter := bareProgram(b), seatMap(b, binary, 15, 20)
			counter.press(b, "1", "Total")
			compare(b, [2]string{"bare-ms", "ms"}, func(side int) float64 {
				// The pause is a clerk's, and random to keep the keys out of step with the frames.
				counter.settle(70*time.Millisecond + rand.N(time.Second/60))
				if side == 0 {
					return milliseconds(func() { bare.press(b, c.key, "") })
				}
				took := milliseconds(func() { counter.press(b, c.key, c.result) })
				counter.settle(70 * time.Millisecond)
				counter.press(b, c.undo, "")
				return took
			})
		})
	}
}
