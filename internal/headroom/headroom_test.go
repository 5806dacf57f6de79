package headroom

import (
	"runtime/debug"
	"testing"
)

func TestTheCollectorIsFrugalUntilTheLastJobIsDone(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(150))
	percent := func() int {
		now := debug.SetGCPercent(100)
		debug.SetGCPercent(now)
		return now
	}
	first, second := pace(-1), Frugal() // as when a job begins just after Reserve
	if first(); percent() != 25 {
		t.Errorf("with one job left it is %d%%", percent())
	}
	if second(); percent() != 150 {
		t.Errorf("after both it is %d%%", percent())
	}
}
