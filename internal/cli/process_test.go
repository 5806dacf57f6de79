//go:build unix

package cli

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
	"golang.org/x/term"
)

// patience bounds every wait. It is spent only by a test that fails.
const patience = 90 * time.Second

// cinema is a data folder, and the processes that use it.
type cinema struct {
	*testing.T
	dir, data string
	env       []string
}

// emptyCinema has the fixtures in its working directory, and no venue.
func emptyCinema(t *testing.T) *cinema {
	t.Parallel()
	c := &cinema{T: t, dir: t.TempDir()}
	c.data = filepath.Join(c.dir, "data")
	c.env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + c.dir, "TERM=xterm-256color", "GORACE=" + quickExit, "BOXOFFICE_NOW=" + noon}
	c.must(os.CopyFS(c.dir, os.DirFS("testdata/files")))
	return c
}

// newCinema is set up, and audited when the test ends.
func newCinema(t *testing.T) *cinema { return emptyCinema(t).withVenue() }

func (c *cinema) withVenue() *cinema {
	c.ok("setup", "venue.toml")
	c.ok("import", "shows.csv")
	c.Cleanup(func() { c.ok("check") })
	return c
}

func (c *cinema) must(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c *cinema) program(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env = c.dir, slices.Concat([]string{"BOXOFFICE_DATA=" + c.data}, c.env)
	return cmd
}

// process is a running program. It is killed when the test ends.
type process struct {
	*cinema
	cmd       *exec.Cmd
	out, errs bytes.Buffer
	done      chan struct{}
	code      int
}

func (c *cinema) launch(cmd *exec.Cmd) *process {
	p := &process{cinema: c, cmd: cmd, done: make(chan struct{})}
	if cmd.Stdout == nil {
		cmd.Stdout = &p.out
	}
	if cmd.Stderr == nil {
		cmd.Stderr = &p.errs
	}
	c.must(cmd.Start())
	go func() {
		p.code = exitCode(cmd.Wait())
		close(p.done)
	}()
	c.Cleanup(func() {
		p.kill()
		if strings.Contains(p.errs.String(), "DATA RACE") {
			c.Error(p.errs.String())
		}
	})
	return p
}

func (c *cinema) start(args ...string) *process { return c.launch(c.program("boxoffice", args...)) }

func (p *process) signal(signal os.Signal) { _ = p.cmd.Process.Signal(signal) }

func (p *process) kill() {
	p.signal(syscall.SIGKILL)
	<-p.done
}

func (p *process) wait() int {
	p.Helper()
	select {
	case <-p.done:
	case <-time.After(patience):
		p.Fatalf("%v has not ended", p.cmd.Args)
	}
	return p.code
}

// exits waits for an exit code, and returns the output.
func (p *process) exits(want int) string {
	p.Helper()
	if got := p.wait(); got != want {
		p.Fatalf("%v: exit %d, want %d\n%s%s", p.cmd.Args, got, want, &p.out, &p.errs)
	}
	return p.out.String()
}

func (c *cinema) ok(args ...string) string {
	c.Helper()
	return c.start(append(args, "--json")...).exits(exitDone)
}

func (c *cinema) expect(json string, pairs ...string) {
	c.Helper()
	for _, pair := range pairs {
		if path, want, _ := strings.Cut(pair, "="); field(json, path) != want {
			c.Fatalf("%s is not %s in %s", path, want, json)
		}
	}
}

// serve starts a server, and returns once it has said where it is.
func (c *cinema) serve(args ...string) (server *process, serving string) {
	c.Helper()
	return c.serveWith(c.program("boxoffice", append([]string{"serve", "--json"}, args...)...))
}

func (c *cinema) serveWith(cmd *exec.Cmd) (server *process, serving string) {
	c.Helper()
	read, write, err := os.Pipe()
	c.must(err)
	c.Cleanup(func() { _ = read.Close() })
	cmd.Stdout = write
	server = c.launch(cmd)
	c.must(write.Close())
	serving, err = bufio.NewReader(read).ReadString('\n')
	c.must(err)
	return server, serving
}

func (c *cinema) eventually(what string, happened func() bool, evidence func() string) {
	c.Helper()
	for giveUp := time.Now().Add(patience); !happened(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(giveUp) {
			c.Fatalf("never saw %s:\n%s", what, evidence())
		}
	}
}

func (c *cinema) awaitFile(name string) {
	c.Helper()
	var err error
	c.eventually(name, func() bool { _, err = os.Stat(filepath.Join(c.data, name)); return err == nil }, func() string { return err.Error() })
}

// shows waits until the JSON of a command has a value.
func (c *cinema) shows(path, want string, args ...string) {
	c.Helper()
	c.eventually(path+"="+want, func() bool { return field(c.ok(args...), path) == want }, func() string { return c.ok(args...) })
}

// terminal is a program on a real pty that answers no question.
type terminal struct {
	*process
	keys, line *os.File
	cooked     *term.State

	mu     sync.Mutex
	screen *vt.Emulator
	bytes  []byte
}

func (c *cinema) onTerminal(cmd *exec.Cmd) *terminal {
	master, line, err := pty.Open()
	c.must(err)
	c.must(pty.Setsize(master, &pty.Winsize{Cols: 80, Rows: 24}))
	t := &terminal{line: line, screen: vt.NewEmulator(80, 24), keys: pollable(c, master)}
	t.cooked, err = term.GetState(int(line.Fd()))
	c.must(err)
	c.Cleanup(func() { _, _ = t.keys.Close(), line.Close() })
	cmd.Stdin, cmd.Stdout, cmd.Stderr = line, line, line
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	t.process = c.launch(cmd)
	go func() { _, _ = io.Copy(io.Discard, t.screen) }() // its answers go nowhere
	go func() { _, _ = io.Copy(t, t.keys) }()
	return t
}

// pollable trades a file for one whose Close does not wait for a read.
func pollable(c *cinema, file *os.File) *os.File {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	fd, err := syscall.Dup(int(file.Fd()))
	c.must(err)
	syscall.CloseOnExec(fd)
	c.must(syscall.SetNonblock(fd, true))
	c.must(file.Close())
	return os.NewFile(uintptr(fd), file.Name())
}

// counter opens a counter and waits for it to say which till it is.
func (c *cinema) counter(till string, args ...string) *terminal {
	c.Helper()
	return c.onTerminal(c.program("boxoffice", args...)).sees(till)
}

func (t *terminal) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.bytes = append(t.bytes, p...)
	return t.screen.Write(p)
}

func (t *terminal) view() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.screen.String()
}

// wrote counts how often the program has sent some bytes.
func (t *terminal) wrote(text string) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return bytes.Count(t.bytes, []byte(text))
}

func (t *terminal) press(keys string) *terminal {
	t.Helper()
	_, err := t.keys.WriteString(keys)
	t.must(err)
	return t
}

func (t *terminal) sees(text string) *terminal {
	t.Helper()
	t.eventually(text, func() bool { return strings.Contains(t.view(), text) }, t.view)
	return t
}

const enterAltScreen, leaveAltScreen = "\x1b[?1049h", "\x1b[?1049l"

// reopens waits for the counter to start for the second time.
func (t *terminal) reopens() *terminal {
	t.Helper()
	t.eventually("a new start", func() bool { return t.wrote(enterAltScreen) >= 2 }, t.view)
	return t
}

// endsTidily waits for exit 0 with the terminal as it was found.
func (t *terminal) endsTidily() {
	t.Helper()
	if code := t.wait(); code != exitDone {
		t.Fatalf("exit %d:\n%s", code, t.view())
	}
	t.eventually("the ordinary screen", func() bool { return t.wrote(leaveAltScreen) >= t.wrote(enterAltScreen) }, t.view)
	if now, err := term.GetState(int(t.line.Fd())); err == nil && *now != *t.cooked {
		t.Error("the terminal was left in raw mode")
	}
}
