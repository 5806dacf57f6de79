package serve

import (
	"bytes"
	"encoding/gob"
	"errors"
	"io"
	"os"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/cancelreader"
	"github.com/muesli/termenv"
	"golang.org/x/crypto/ssh"
	"golang.org/x/term"

	"boxoffice/internal/caller"
)

// tidyUp undoes what a counter does to a terminal, for an owner that could not.
const tidyUp = ansi.ResetStyle + ansi.ResetModeMouseButtonEvent + ansi.ResetModeMouseExtSgr +
	ansi.ResetModeBracketedPaste + ansi.ResetModeAltScreenSaveCursor + ansi.SetModeTextCursorEnable

// measureEvery is how often the window is measured. Windows has no signal for a resize.
const measureEvery = 200 * time.Millisecond

// attachCounter lends this process's terminal to the owner, and takes it back
// in a usable state however the call ends.
func attachCounter(channel ssh.Channel, requests <-chan *ssh.Request, sent call, from caller.Caller) (int, error) {
	keyboard, isFile := from.Terminal.In.(*os.File)
	screen, alsoFile := from.Terminal.Out.(*os.File)
	if !isFile || !alsoFile {
		return 0, errors.New("only a process's own terminal can be attached")
	}
	cooked, err := term.MakeRaw(int(keyboard.Fd()))
	if err != nil {
		return 0, err
	}
	defer func() { _ = term.Restore(int(keyboard.Fd()), cooked) }()
	if restore, err := termenv.EnableVirtualTerminalProcessing(termenv.NewOutput(screen)); err == nil {
		defer func() { _ = restore() }()
	}
	// A read left waiting would take the first key that is meant for the next owner.
	keys, err := cancelreader.NewReader(keyboard)
	if err != nil {
		return 0, err
	}
	defer keys.Close()
	sent.Window = measure(screen)
	if err := gob.NewEncoder(channel).Encode(sent); err != nil {
		return 0, ErrCutOff
	}
	var typing sync.WaitGroup
	typing.Go(func() {
		if _, err := io.Copy(channel, keys); !errors.Is(err, cancelreader.ErrCanceled) {
			_ = channel.CloseWrite() // the terminal has closed, which ends the counter
		}
	})
	ended := make(chan struct{})
	defer close(ended)
	go reportResizes(channel, screen, sent.Window, ended)
	drawn := &witness{Writer: screen}
	from.Out, from.Err = drawn, crlf{from.Err}
	code, err := follow(channel, requests, from)
	if keys.Cancel() {
		typing.Wait()
	}
	if err != nil && drawn.used {
		if _, closed := io.WriteString(screen, tidyUp); closed != nil {
			return 0, nil // with no terminal there is nothing to come back for
		}
	}
	return code, err
}

func measure(screen *os.File) windowChange {
	columns, rows, _ := term.GetSize(int(screen.Fd())) // zero stands for the usual size
	return windowChange{Columns: uint32(columns), Rows: uint32(rows)}
}

func reportResizes(channel ssh.Channel, screen *os.File, last windowChange, ended <-chan struct{}) {
	for {
		select {
		case <-ended:
			return
		case <-time.After(measureEvery):
		}
		if now := measure(screen); now != last {
			_, _ = channel.SendRequest(windowChangeRequest, false, ssh.Marshal(now)) // follow notices a failure
			last = now
		}
	}
}

// witness notes whether anything has been written, and how that last went.
type witness struct {
	io.Writer
	used bool
	err  error
}

func (w *witness) Write(p []byte) (n int, err error) {
	n, err = w.Writer.Write(p)
	w.used, w.err = true, err
	return n, err
}

// crlf ends lines as a terminal in raw mode needs them.
type crlf struct{ io.Writer }

func (c crlf) Write(p []byte) (int, error) {
	if _, err := c.Writer.Write(bytes.ReplaceAll(p, []byte("\n"), []byte("\r\n"))); err != nil {
		return 0, err
	}
	return len(p), nil
}
