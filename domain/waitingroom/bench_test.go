package waitingroom_test

import (
	"fmt"
	"testing"

	"boxoffice/domain/waitingroom"
)

// An ask should cost the same at the back of any queue.
func BenchmarkAsk(b *testing.B) {
	for _, waiting := range []int{100, waitingroom.MaxWaiting - 1} {
		b.Run(fmt.Sprint(waiting, " waiting"), func(b *testing.B) {
			n := open(b, 5, 5)
			n.crowd(waiting)
			n.join()
			for b.Loop() {
				n.ask(5)
			}
		})
	}
}
