package kit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"boxoffice/tui/theme"
)

// The smallest window in which screens are drawn. They are designed for 80x24.
const (
	MinWidth  = 60
	MinHeight = 18
)

const (
	headerHeight = 1
	maxSide      = 1000 // whatever a remote terminal claims
)

func (s *Shell) cramped() bool { return s.width < MinWidth || s.height < MinHeight }

// Room is the height that a screen has while the status takes one line. A
// screen that is laid out by it stays still when the status grows.
func (s *Shell) Room() int {
	const statusAndFooter = 2
	return s.height - headerHeight - statusAndFooter
}

func (s *Shell) draw() string {
	if s.cramped() {
		plea := fmt.Sprintf("This window is %dx%d. Please make it at least %dx%d; 80x24 is better. Nothing is lost.",
			s.width, s.height, MinWidth, MinHeight)
		return strings.Join(Box(Middle(Wrap(plea, s.width), s.width, s.height), s.width, s.height), "\n")
	}
	bottom := append(s.statusLines(), s.footer())
	height := s.height - headerHeight - len(bottom)
	body := Box(s.Top().View(s.width, height), s.width, height)
	if dialog := s.dialog(); dialog != nil {
		body = s.overlay(body, dialog)
	}
	return strings.Join(slices.Concat([]string{Fit(s.app.Header(s.width), s.width)}, body, Box(bottom, s.width, len(bottom))), "\n")
}

func (s *Shell) footer() string {
	bindings := s.bindings()
	if s.Asking() {
		return Footer(s.Theme, bindings, s.width)
	}
	if screen, ok := s.Top().(Writer); ok && screen.Writing() {
		return Footer(s.Theme, slices.DeleteFunc(bindings, func(b Binding) bool { return len(b.Shown()) == 1 }), s.width)
	}
	help := Hint(s.Theme, "?", "help") + " "
	if len(s.screens) == 1 {
		help = Hint(s.Theme, "q", "quit") + "  " + help
	}
	return Spread(Footer(s.Theme, bindings, s.width-Width(help)-2), help, s.width)
}

// Footer lists as many of the bindings that work now as fit on a line.
func Footer(t *theme.Theme, bindings []Binding, width int) string {
	line, used := "", 0
	for _, b := range working(bindings) {
		if b.Quiet {
			continue
		}
		hint := " " + Hint(t, b.Shown(), b.Label) + " "
		used += Width(hint)
		if used > width+1 {
			break
		}
		line += hint
	}
	return strings.TrimSuffix(line, " ")
}

// Hint writes a key and what it does.
func Hint(t *theme.Theme, key, label string) string {
	return t.Accent.Bold.Paint(key) + " " + t.Dim.Paint(label)
}

// Large letters shout even when faded.
var withoutLargeLetters = strings.NewReplacer("█", " ", "▀", " ", "▄", " ")

// overlay fades the screen and draws a dialog over the middle of it.
func (s *Shell) overlay(body []string, dialog Dialog) []string {
	span := s.width
	if aside, ok := dialog.(Aside); ok {
		span -= aside.Spare(s.width)
	}
	width := min(span-4, max(64, span/2), 84)
	card := dialog.Draw(s.Theme, width-6, len(body)-4)
	inside := slices.Concat([]string{""}, Indent(Clip(card.Lines, len(body)-4), 1), []string{""})
	box := Panel(card.Hue.Style, card.Hue.Bold.Paint(card.Title), inside, width)
	top, left := (len(body)-len(box))*2/5, (span-width)/2
	for y, line := range body {
		plain := withoutLargeLetters.Replace(ansi.Strip(line))
		faded := func(from, to int) string {
			return Fit(s.Theme.Faint.Paint(strings.TrimRight(ansi.Cut(plain, from, to), " ")), to-from)
		}
		body[y] = faded(0, span)
		if y >= top && y < top+len(box) {
			body[y] = faded(0, left-1) + " " + box[y-top] + " " + faded(left+width+1, span)
		}
		if span < s.width {
			body[y] += Fit(ansi.TruncateLeft(line, span, ""), s.width-span)
		}
	}
	return body
}
