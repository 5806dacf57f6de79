package kit

import (
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"boxoffice/domain"
)

const (
	// scannerGap is the longest that a scanner takes over a character, and so how long a command waits.
	scannerGap = 20 * time.Millisecond
	// burstGap allows for a stumble, once characters have come faster than that.
	burstGap = 60 * time.Millisecond
	// movingKeys only move a cursor, so they need not wait.
	movingKeys = "hjkl"
)

// ScanFilter stands between a terminal and a model that updates in place, so
// that keys at a scanner's speed are never commands. It holds characters until
// there is a pause. A few are a quick clerk's, and go on as they came. More
// are a ScanMsg if they spell a code, and otherwise a paste.
//
// Keys that are not characters do not wait, nor does text for a field of a
// Shell, nor a Harmless key after a pause.
type ScanFilter struct {
	tea.Model
	after func(time.Duration, tea.Msg) tea.Cmd

	burst  []tea.KeyMsg // characters and line ends, with no pause between them
	passed int          // how many of them the model has had
	typed  int          // and how many of those as text
	pauses pauseMsg     // the one being waited for
}

type pauseMsg int

// NewScanFilter wraps a model. after makes a command that delivers a message later.
func NewScanFilter(model tea.Model, after func(time.Duration, tea.Msg) tea.Cmd) *ScanFilter {
	return &ScanFilter{Model: model, after: after}
}

// Update implements tea.Model.
func (f *ScanFilter) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		return f, f.keys(SplitKeys(msg))
	case pauseMsg:
		if msg != f.pauses {
			return f, nil
		}
		return f, f.release()
	case tea.MouseMsg:
		if msg.Button == tea.MouseButtonLeft {
			return f, tea.Batch(f.release(), f.pass(msg))
		}
	}
	return f, f.pass(msg)
}

func (f *ScanFilter) keys(keys []tea.KeyMsg) tea.Cmd {
	var commands []tea.Cmd
	for _, key := range keys {
		commands = append(commands, f.key(key))
	}
	if len(f.burst) > 0 {
		gap := scannerGap
		if len(f.burst) > 1 && !endsLine(f.burst[len(f.burst)-1]) {
			gap = burstGap
		}
		f.pauses++
		commands = append(commands, f.after(gap, f.pauses))
	}
	return tea.Batch(commands...)
}

func (f *ScanFilter) key(key tea.KeyMsg) tea.Cmd {
	character := !key.Paste && (key.Type == tea.KeyRunes || key.Type == tea.KeySpace)
	if !character && (!endsLine(key) || len(f.burst) == 0) {
		return tea.Batch(f.release(), f.pass(key))
	}
	shell, isShell := f.Model.(*Shell)
	name := KeyName(key)
	switch {
	case f.passed < len(f.burst) || key.Type != tea.KeyRunes || name == "#":
	case isShell && shell.wantsText():
		f.burst, f.passed, f.typed = append(f.burst, key), f.passed+1, f.typed+1
		return f.pass(key)
	case strings.Contains(movingKeys, name):
		f.burst, f.passed, f.typed = []tea.KeyMsg{key}, 1, 0
		return f.pass(key)
	case isShell && len(f.burst) == 0 && shell.isHarmless(name):
		f.burst, f.passed = []tea.KeyMsg{key}, 1
		return f.pass(key)
	}
	f.burst = append(f.burst, key)
	return nil
}

func endsLine(key tea.KeyMsg) bool {
	return key.Type == tea.KeyEnter || key.Type == tea.KeyCtrlJ || key.Type == tea.KeyTab
}

// release ends the burst, and gives the model what it turned out to be.
func (f *ScanFilter) release() tea.Cmd {
	burst, held, typed := f.burst, f.burst[f.passed:], f.typed
	f.burst, f.passed, f.typed = nil, 0, 0
	if len(held) == 0 {
		return nil
	}
	lines, ended := linesOf(burst), endsLine(burst[len(burst)-1])
	var msgs []tea.Msg
	switch characters := slices.DeleteFunc(slices.Clone(burst), endsLine); {
	// After "#" all is text until enter, which may be late.
	case len(characters) < ShortestScan, KeyName(burst[0]) == "#" && len(characters) == len(burst),
		ended && f.fillsForm(lines):
		for _, key := range held {
			msgs = append(msgs, key)
		}
	case ended && !slices.ContainsFunc(lines, notACode):
		for _, line := range lines {
			msgs, typed = append(msgs, ScanMsg{Code: strings.TrimPrefix(line, "#"), typed: typed}), 0
		}
	default:
		msgs = append(msgs, Pasted(strings.Join(linesOf(held), " ")))
	}
	return f.pass(msgs...)
}

// fillsForm reports whether there is a line of text for each field of a form
// with several. That is no accident: a program is filling it in.
func (f *ScanFilter) fillsForm(lines []string) bool {
	shell, isShell := f.Model.(*Shell)
	if !isShell || !shell.wantsText() {
		return false
	}
	form, isForm := shell.dialog().(*Form)
	return isForm && len(lines) > 1 && len(lines) == len(form.Fields)-form.focus && notACode(lines[0])
}

func notACode(line string) bool {
	return !strings.HasPrefix(line, "#") && !IsBarcode(line) && !domain.IsCode(line)
}

func linesOf(keys []tea.KeyMsg) []string {
	var text strings.Builder
	for _, key := range keys {
		if endsLine(key) {
			text.WriteByte('\n')
		} else {
			text.WriteString(key.String())
		}
	}
	return strings.FieldsFunc(text.String(), func(r rune) bool { return r == '\n' })
}

func (f *ScanFilter) pass(msgs ...tea.Msg) tea.Cmd {
	commands := make([]tea.Cmd, len(msgs))
	for i, msg := range msgs {
		_, commands[i] = f.Model.Update(msg)
	}
	return tea.Batch(commands...)
}
