package script

import (
	"fmt"
	"strings"

	"boxoffice/domain"
	"boxoffice/internal/practice/cinema"
)

// The steps in this file are for whoever is watching.

// Say is narration. A lesson stops at each.
type Say string

func (s Say) play(p *Player) error {
	p.Narration = string(s)
	_, err := fmt.Fprintln(p.options.Out, s)
	return err
}

func readSay(_ *reader, text words) (Action, error) { return Say(domain.CleanText(text.text())), nil }

func readMark(_ *reader, text words) (Action, error) {
	note, err := domain.CheckText("mark", text.text())
	return change(func(p *Player) error {
		p.Marks = append(p.Marks, cinema.Mark{At: p.Now(), Text: note})
		_, err := fmt.Fprintln(p.options.Out, "▲", note)
		return err
	}), err
}

// Panel is a part of the demo's screen.
type Panel string

// Until a script names a panel, it sees the bare counter.
const (
	NoPanel    Panel = ""
	StagePanel Panel = "stage"
	TillPanel  Panel = "till"
	BankPanel  Panel = "bank"
)

func readPanel(r *reader, name words) (Action, error) {
	panel, err := oneOf(name[0], StagePanel, TillPanel, BankPanel)
	r.panel = panel
	return change(func(p *Player) error {
		p.Panel = panel
		return nil
	}), err
}

func readSnap(*reader, words) (Action, error) {
	return Check(func(p *Player) error {
		_, err := fmt.Fprintf(p.options.Out, "%s\n%s\n", trimLines(p.Screen()), strings.Repeat("═", p.Size.Width))
		return err
	}), nil
}

func trimLines(screen string) string {
	lines := strings.Split(screen, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return strings.Join(lines, "\n")
}
