package tui

import (
	"context"
	"errors"
	"io"
	"os"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"boxoffice/tui/kit"
)

// Size is a terminal's size in cells.
type Size struct{ Width, Height int }

// Terminal is where a counter is shown: a local terminal or an SSH session.
type Terminal struct {
	In  io.Reader
	Out io.Writer
	Env []string // "NAME=value", for the colours
	// Size and Resize are for a remote terminal. When Out is a terminal's own
	// file they may be left zero.
	Size   Size
	Resize <-chan Size
}

const (
	framesPerSecond = 120
	// tick is the pulse of a pinned seat, and divides the second of a countdown.
	tick = 500 * time.Millisecond
	// breather keeps a rush of sales elsewhere from redrawing without pause.
	breather = 30 * time.Millisecond
)

// Host runs a model on a terminal until it quits, ctx ends or the terminal
// closes, and restores the terminal. It sends a kit.RefreshMsg twice a second
// and whenever wake, which may be nil, delivers. Signals are the caller's.
func Host(ctx context.Context, model tea.Model, terminal Terminal, wake <-chan struct{}) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	program := tea.NewProgram(model,
		tea.WithInput(untilClosed(terminal.In, stop)), tea.WithOutput(terminal.Out),
		tea.WithEnvironment(terminal.Env), tea.WithoutSignalHandler(),
		tea.WithAltScreen(), tea.WithMouseCellMotion(), tea.WithFPS(framesPerSecond))
	// Killed through its own context, Bubble Tea closes the input under a read
	// that is still running. Asked to quit, it waits for that read first.
	context.AfterFunc(ctx, program.Quit)
	go pump(ctx, program, terminal, wake)
	_, err := program.Run()
	if ctx.Err() != nil && !errors.Is(err, tea.ErrProgramPanic) {
		return nil
	}
	return err
}

func pump(ctx context.Context, program *tea.Program, terminal Terminal, wake <-chan struct{}) {
	if terminal.Size != (Size{}) {
		program.Send(tea.WindowSizeMsg(terminal.Size))
	}
	resize := terminal.Resize
	for {
		select {
		case <-ctx.Done():
			return
		case size, open := <-resize:
			if open {
				program.Send(tea.WindowSizeMsg(size))
			} else {
				resize = nil
			}
		case <-time.After(time.Until(time.Now().Truncate(tick).Add(tick))):
			program.Send(kit.RefreshMsg{})
		case <-wake:
			program.Send(kit.RefreshMsg{})
			time.Sleep(breather)
		}
	}
}

// untilClosed calls closed when the input ends, which Bubble Tea ignores. A
// file stays a file, so that it can still be put in raw mode.
func untilClosed(in io.Reader, closed func()) io.Reader {
	watched := watchedReader{in, closed}
	if file, ok := in.(*os.File); ok {
		return watchedFile{file, watched}
	}
	return watched
}

type watchedReader struct {
	in     io.Reader
	closed func()
}

func (w watchedReader) Read(p []byte) (int, error) {
	n, err := w.in.Read(p)
	if err != nil {
		w.closed()
	}
	return n, err
}

type watchedFile struct {
	*os.File
	watched watchedReader
}

func (w watchedFile) Read(p []byte) (int, error) { return w.watched.Read(p) }
