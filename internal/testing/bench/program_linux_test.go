package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/creack/pty"
)

// now stops the clock, so that a screen changes only when a key is pressed.
const now = "2036-05-01T12:00:00Z"

func check(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// cinema is the binary and a data folder.
type cinema struct{ binary, data string }

func build(b *testing.B) string {
	binary := filepath.Join(b.TempDir(), "boxoffice")
	if out, err := exec.Command("go", "build", "-o", binary, "boxoffice").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return binary
}

// setUp makes a practice venue whose screens each have rows of seats. more is added to its file.
func (c cinema) setUp(b *testing.B, screens, rows, seats int, more ...string) {
	venue := "name = 'Bench'\ntimezone = 'UTC'\ncurrency = 'GBP'\ngateway = 'simulated'\n"
	for screen := range screens {
		venue += fmt.Sprintf("[[screens]]\nname = 'S%d'\nplan = '''\n", screen+1)
		for row := range rows {
			venue += fmt.Sprintf("%c%c %s\n", 'A'+row/26, 'A'+row%26, strings.Repeat("o", seats))
		}
		venue += "'''\n"
	}
	c.load(b, "setup", "venue.toml", venue+strings.Join(more, ""))
}

func (c cinema) load(b *testing.B, command, name, content string) {
	path := filepath.Join(b.TempDir(), name)
	check(b, os.WriteFile(path, []byte(content), 0o600))
	c.run(b, command, path)
}

func (c cinema) command(args ...string) *exec.Cmd {
	cmd := exec.Command(c.binary, args...)
	cmd.Env = []string{"BOXOFFICE_DATA=" + c.data, "BOXOFFICE_NOW=" + now, "TERM=xterm-256color"}
	return cmd
}

func (c cinema) run(b *testing.B, args ...string) []byte {
	out, err := c.command(append(args, "--json")...).Output()
	if err != nil {
		b.Fatalf("%v: %v\n%s", args, err, out)
	}
	return out
}

// sell makes one sale of the best seat, and returns its code.
func (c cinema) sell(b *testing.B, show string, more ...string) string {
	var hold struct{ ID string }
	check(b, json.Unmarshal(c.run(b, append([]string{"hold", show, "--best", "1"}, more...)...), &hold))
	c.run(b, "pay", hold.ID, "--card", "ok")
	return hold.ID
}

// terminal is a program on an 80x24 pty, here or over SSH.
type terminal struct {
	cmd      *exec.Cmd // nil over SSH
	keyboard io.Writer
	output   chan []byte
	close    func()
}

func onTerminal(b *testing.B, cmd *exec.Cmd) *terminal {
	file, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 80, Rows: 24})
	check(b, err)
	t := newTerminal(b, file, file, func() {
		_ = cmd.Process.Signal(os.Interrupt)
		_ = cmd.Wait()
		_ = file.Close()
	})
	t.cmd = cmd
	return t
}

func newTerminal(b *testing.B, keyboard io.Writer, screen io.Reader, end func()) *terminal {
	t := &terminal{keyboard: keyboard, output: make(chan []byte, 1024), close: sync.OnceFunc(end)}
	b.Cleanup(t.close)
	go func() {
		for {
			chunk := make([]byte, 16<<10)
			n, err := screen.Read(chunk)
			if err != nil {
				return
			}
			t.output <- chunk[:n]
		}
	}()
	return t
}

// await returns once the program has written text, or with no text anything.
func (t *terminal) await(b *testing.B, text string) {
	var seen []byte
	for len(seen) == 0 || !bytes.Contains(seen, []byte(text)) {
		select {
		case chunk := <-t.output:
			seen = append(seen, chunk...)
		case <-time.After(time.Minute):
			b.Fatalf("never saw %q in %q", text, seen)
		}
	}
}

// settle waits until the screen has been still for a while.
func (t *terminal) settle(still time.Duration) {
	for {
		select {
		case <-t.output:
		case <-time.After(still):
			return
		}
	}
}

func (t *terminal) press(b *testing.B, keys, until string) {
	_, err := io.WriteString(t.keyboard, keys)
	check(b, err)
	t.await(b, until)
}

// procField reads the number after a label in one of the process's files in /proc.
func (t *terminal) procField(b *testing.B, file, label string) float64 {
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", t.cmd.Process.Pid, file))
	check(b, err)
	_, rest, _ := strings.Cut(string(text), label)
	number, err := strconv.ParseFloat(strings.Fields(rest)[0], 64)
	check(b, err)
	return number
}

func milliseconds(f func()) float64 {
	start := time.Now()
	f()
	return time.Since(start).Seconds() * 1000
}

// compare takes a sample from each side in turn, and reports their medians and
// the second as a multiple of the first.
func compare(b *testing.B, units [2]string, sample func(side int) float64) {
	var samples [2][]float64
	for b.Loop() {
		for side := range samples {
			samples[side] = append(samples[side], sample(side))
		}
	}
	var medians [2]float64
	for side, values := range samples {
		slices.Sort(values)
		medians[side] = values[len(values)/2]
		b.ReportMetric(medians[side], units[side])
	}
	b.ReportMetric(medians[1]/medians[0], "ratio")
	b.ReportMetric(0, "ns/op")
}
