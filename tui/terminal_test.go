//go:build unix

package tui

import (
	"bytes"
	"context"
	"io"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/term"

	"boxoffice/domain"
	"boxoffice/internal/testing/officetest"
)

const (
	patience       = time.Minute // only a failure waits this long
	leaveAltScreen = "\x1b[?1049l"
)

// readUntil reads a terminal's output until it has some text.
func readUntil(t *testing.T, from io.Reader, text string) string {
	t.Helper()
	result := make(chan string, 1)
	go func() {
		var seen bytes.Buffer
		for !strings.Contains(seen.String(), text) {
			chunk := make([]byte, 4096)
			n, err := from.Read(chunk)
			if seen.Write(chunk[:n]); err != nil {
				break
			}
		}
		result <- seen.String()
	}()
	select {
	case seen := <-result:
		if !strings.Contains(seen, text) {
			t.Fatalf("the output ended without %q: %q", text, seen)
		}
		return seen
	case <-time.After(patience):
		t.Fatalf("no %q came", text)
		return ""
	}
}

func TestKeysTypedAheadSellAndTheTerminalIsRestored(t *testing.T) {
	o := officetest.New(t)
	keyboard, tty, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer keyboard.Close()
	defer tty.Close()
	before, _ := term.GetState(int(tty.Fd()))
	if _, err := keyboard.WriteString("2p\r"); err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	done := make(chan error, 1)
	go func() { done <- Run(ctx, configFor(o), Terminal{In: tty, Out: tty}) }()
	readUntil(t, keyboard, "Sold for")
	stop()
	readUntil(t, keyboard, leaveAltScreen)
	if err := <-done; err != nil {
		t.Fatal(err)
	}
	if after, _ := term.GetState(int(tty.Fd())); !reflect.DeepEqual(before, after) {
		t.Error("the terminal was left raw")
	}
	if ledger := o.Ledger(); len(ledger) != 1 || ledger[0].State != domain.Approved {
		t.Errorf("ledger: %+v", ledger)
	}
}

func TestARemoteCounterFollowsOtherTillsAndEndsWithItsInput(t *testing.T) {
	o := officetest.New(t)
	in, keyboard := io.Pipe()
	screen, out := io.Pipe()
	resize, done := make(chan Size, 1), make(chan error, 1)
	go func() {
		done <- Run(t.Context(), configFor(o), Terminal{In: in, Out: out, Env: []string{"TERM=dumb"}, Size: Size{40, 10}, Resize: resize})
	}()
	readUntil(t, screen, "40x10")
	resize <- Size{80, 24}
	readUntil(t, screen, "5 left")
	o.Sell(officetest.Mat, "A1")
	readUntil(t, screen, "4 left")
	keyboard.Close()
	readUntil(t, screen, leaveAltScreen)
	go func() { _, _ = io.Copy(io.Discard, screen) }()
	if err := <-done; err != nil {
		t.Fatal(err)
	}
}

// The test binary imports Bubble Tea as the program does, so it would ask too.
func TestStartingAsksTheTerminalNothing(t *testing.T) {
	command := exec.Command(os.Args[0], "-test.run=^$")
	command.Env = []string{"TERM=xterm-256color"}
	terminal, err := pty.Start(command)
	if err != nil {
		t.Fatal(err)
	}
	defer terminal.Close()
	if output := readUntil(t, terminal, "PASS"); strings.Contains(output, "\x1b") {
		t.Errorf("it wrote %q", output)
	}
	if err := command.Wait(); err != nil {
		t.Fatal(err)
	}
}
