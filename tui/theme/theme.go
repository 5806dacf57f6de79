// Package theme holds the counter's colours. They are mid-tones, or bring
// their own background, so they read on dark and light terminals alike and
// the terminal never has to be asked which it is.
package theme

import (
	"io"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"

	_ "boxoffice/tui/earlyinit" // whatever draws needs it
)

// Style is a look whose escape sequences were worked out once, so painting
// costs a concatenation. The zero Style leaves text alone.
type Style struct{ on, off string }

// Paint styles one line of text that has no styles of its own.
func (s Style) Paint(text string) string {
	if text == "" {
		return ""
	}
	return s.on + text + s.off
}

// Hue is one colour in its three uses.
type Hue struct {
	Style       // as text
	Bold  Style // as emphasised text
	Fill  Style // as a background, under text that contrasts with it
}

// Theme is the palette of one terminal.
type Theme struct {
	Strong Style // the terminal's own text colour, bold
	Caret  Style // the character under a text cursor
	Faint  Style // rules and empty tracks; too weak for words
	Band   Style // the header's background
	Dim    Hue   // what matters less
	Accent Hue   // keys, the selection, this till's sale
	Good   Hue
	Warn   Hue
	Bad    Hue
	Info   Hue
	Paying Hue // a pin
	Teal   Hue
	// Classes colour seats by price class, regular first.
	Classes []Hue
	// Colour is false when only marks can tell things apart.
	Colour bool
}

// FromEnv is the theme for a terminal with the given environment, a list of
// "NAME=value". It reads nothing else, so each SSH client gets its own.
func FromEnv(environ []string) *Theme {
	env := map[string]string{}
	for _, entry := range environ {
		name, value, _ := strings.Cut(entry, "=")
		env[name] = value
	}
	switch term := env["TERM"]; {
	case term == "dumb":
		return Plain()
	case env["NO_COLOR"] != "", strings.HasPrefix(term, "vt") && !strings.HasPrefix(term, "vte"):
		return build(termenv.ANSI, false)
	case term == "linux", term == "ansi", strings.HasSuffix(term, "-16color"):
		return build(termenv.ANSI, true)
	}
	return Colourful()
}

// Plain writes no escape sequences at all.
func Plain() *Theme { return build(termenv.Ascii, false) }

// Colourful uses 256 colours, which nearly every terminal has.
func Colourful() *Theme { return build(termenv.ANSI256, true) }

// tone is a colour's number on terminals of 256 and of 16 colours.
type tone struct{ of256, of16 string }

var (
	black = tone{"16", "0"}
	white = tone{"231", "15"}
)

func build(profile termenv.Profile, colour bool) *Theme {
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(profile)
	base := renderer.NewStyle()
	ink := func(t tone) lipgloss.TerminalColor {
		if !colour {
			return lipgloss.NoColor{}
		}
		return lipgloss.CompleteColor{ANSI256: t.of256, ANSI: t.of16}
	}
	hue := func(t, over tone) Hue {
		text := base.Foreground(ink(t))
		fill := base.Foreground(ink(over)).Background(ink(t)).Bold(colour).Reverse(!colour)
		return Hue{Style: freeze(text), Bold: freeze(text.Bold(true)), Fill: freeze(fill)}
	}
	t := &Theme{
		Strong: freeze(base.Bold(true)),
		Caret:  freeze(base.Reverse(true)),
		Faint:  freeze(base.Foreground(ink(tone{"243", "7"})).Faint(true)),
		Band:   freeze(base.Foreground(ink(tone{"253", "7"})).Background(ink(tone{"237", "0"}))),
		Dim:    hue(tone{"244", "8"}, white),
		Accent: hue(tone{"99", "5"}, white),
		Good:   hue(tone{"35", "2"}, black),
		Warn:   hue(tone{"172", "3"}, black),
		Bad:    hue(tone{"167", "1"}, white),
		Info:   hue(tone{"32", "4"}, white),
		Paying: hue(tone{"169", "13"}, black),
		Teal:   hue(tone{"37", "6"}, black),
		Colour: colour,
	}
	t.Classes = []Hue{hue(tone{"33", "12"}, white), hue(tone{"136", "3"}, black), hue(tone{"70", "2"}, black),
		hue(tone{"132", "5"}, white), hue(tone{"30", "6"}, white), hue(tone{"100", "11"}, black)}
	return t
}

func freeze(style lipgloss.Style) Style {
	on, off, _ := strings.Cut(style.Render("·"), "·")
	return Style{on, off}
}
