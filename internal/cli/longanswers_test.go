//go:build unix

package cli

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"boxoffice/internal/caller"
)

// heapWatcher counts an answer's bytes, and notes how much memory is in use as the first of them comes.
type heapWatcher struct{ bytes, heap int }

func (w *heapWatcher) Write(p []byte) (int, error) {
	if w.bytes == 0 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // the first only ages the pools
		runtime.ReadMemStats(&stats)
		w.heap = int(stats.HeapAlloc)
		defer runtime.KeepAlive(p)
	}
	w.bytes += len(p)
	return len(p), nil
}

// It is not parallel, since it measures this process.
func TestALongReportIsNotKeptInMemory(t *testing.T) {
	c := &cinema{T: t, dir: t.TempDir(), env: []string{"GORACE=" + quickExit, "BOXOFFICE_NOW=" + noon}}
	c.data = filepath.Join(c.dir, "data")
	venue := "name = 'Large'\ntimezone = 'UTC'\ncurrency = 'GBP'\ngateway = 'simulated'\n[[screens]]\nname = 'One'\ncapacity = 500\n"
	c.must(os.WriteFile(filepath.Join(c.dir, "venue.toml"), []byte(venue), 0o600))
	c.ok("setup", "venue.toml")
	c.ok("simulate", "--bookings", "6000")
	report := func(line string) (out heapWatcher) {
		var notes bytes.Buffer
		args := append([]string{"--data", c.data, "report"}, strings.Fields(line+" --from 2020-01-01")...)
		if Run(t.Context(), caller.Caller{Args: args, Env: c.env, Out: &out, Err: &notes, Files: caller.Local(t.Context(), c.dir, nil)}) != exitDone {
			t.Fatalf("%s: %s", line, &notes)
		}
		return out
	}
	measure := func(where string) {
		for _, form := range []string{"", "--csv", "--json"} {
			// The short one reads every sale too, and so fills the store's cache.
			short, long := report("films "+form), report("bookings "+form)
			if grown := long.heap - short.heap; long.bytes < 600_000 || grown > long.bytes/2 {
				t.Errorf("%s %s: %d more bytes were in use for an answer of %d", where, form, grown, long.bytes)
			}
		}
	}
	measure("alone")
	c.serve()
	measure("beside a server")
}
