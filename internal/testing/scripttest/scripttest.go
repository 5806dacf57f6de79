// Package scripttest runs models under teatest, and compares what they show
// with golden files.
package scripttest

import (
	"flag"
	"io"
	"os"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/exp/teatest"

	"boxoffice/internal/practice/script"
)

// patience only keeps a hung model from hanging the test.
const patience = 2 * time.Minute

// Open is a script.Opener for files on disk.
func Open(path string) (io.ReadCloser, error) { return os.Open(path) }

// Golden compares got with the file at path or, with -update, writes it there.
func Golden(t testing.TB, path, got string) {
	t.Helper()
	// teatest declares the flag, but its own comparison cannot be told a path.
	if flag.Lookup("update").Value.String() == "true" {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatalf("%v\nWrite it by running this test with -update.", err)
	}
	if diff := script.Diff(path, string(want), got); diff != "" {
		t.Fatalf("%s\nIf the change is right, run this test with -update.", diff)
	}
}

// Teatest runs each model in a real Bubble Tea program, with its commands on
// goroutines. It waits for them to finish, never for time.
func Teatest(t testing.TB) script.Attach {
	return func(model tea.Model) script.Terminal {
		watched := &watcher{model: model, idle: make(chan frame, 1)}
		terminal := &terminal{t: t, program: teatest.NewTestModel(t, watched), idle: watched.idle}
		terminal.wait()
		return terminal
	}
}

// frame is a model with nothing left to do.
type frame struct {
	view string
	quit bool
}

type terminal struct {
	t       testing.TB
	program *teatest.TestModel
	idle    <-chan frame
	last    frame
}

func (t *terminal) Send(msg tea.Msg) bool {
	t.program.Send(sent{msg})
	t.wait()
	return t.last.quit
}

func (t *terminal) wait() {
	select {
	case t.last = <-t.idle:
	case <-time.After(patience):
		t.t.Fatalf("The model is still busy after %v. It last showed:\n%s", patience, t.last.view)
	}
}

func (t *terminal) View() string { return t.last.view }

func (t *terminal) Close() {
	_ = t.program.Quit() // it never fails
	t.program.WaitFinished(t.t, teatest.WithFinalTimeout(patience))
}

// sent is a message from the test, and returned is one from a command.
type (
	sent     struct{ msg tea.Msg }
	returned struct{ msg tea.Msg }
)

// watcher counts a model's commands out and back, and reports when none is left.
type watcher struct {
	model   tea.Model
	running int
	quit    bool
	idle    chan frame
}

func (w *watcher) Init() tea.Cmd { return w.start(w.model.Init()) }
func (w *watcher) View() string  { return w.model.View() }

func (w *watcher) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case sent:
		return w, w.deliver(msg.msg)
	case returned:
		w.running--
		return w, w.deliver(msg.msg)
	}
	return w, nil
}

func (w *watcher) deliver(msg tea.Msg) (command tea.Cmd) {
	switch msg := msg.(type) {
	case tea.BatchMsg:
		return w.start(msg...)
	case tea.QuitMsg:
		w.quit = true
	default:
		w.model, command = w.model.Update(msg)
	}
	return w.start(command)
}

func (w *watcher) start(commands ...tea.Cmd) tea.Cmd {
	var counted []tea.Cmd
	for _, command := range commands {
		if command != nil {
			counted = append(counted, func() tea.Msg { return returned{command()} })
		}
	}
	w.running += len(counted)
	if w.running == 0 {
		w.idle <- frame{w.model.View(), w.quit}
	}
	return tea.Batch(counted...)
}
