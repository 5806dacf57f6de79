package demo

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"boxoffice/domain"
	"boxoffice/internal/practice/script"
	"boxoffice/tui"
	"boxoffice/tui/kit"
)

// narrationLines are always kept for the narration, so that the picture above it stays still.
const narrationLines = 3

// cramped reports whether a window is too small to have a till between the tabs and the narration.
func cramped(size tui.Size) bool {
	return size.Width < kit.MinWidth+10 || size.Height < kit.MinHeight+narrationLines+3
}

// wide reports whether a window has room for every panel at once.
func wide(size tui.Size) bool { return size.Width >= 140 && size.Height >= 42 }

// pane is where a till is drawn.
type pane struct {
	till domain.Till
	x, y int
	size tui.Size
}

// caption is what goes under the picture.
type caption struct {
	title, text, problem string
	keys                 []kit.Binding
	playing              bool
}

func (s *stage) draw(size tui.Size, c caption, keys []kit.Binding) string {
	s.tills = nil
	width := size.Width
	if cramped(size) {
		plea := fmt.Sprintf("This window is %dx%d. Please make it at least 80x24. Nothing is lost.", width, size.Height)
		return strings.Join(kit.Box(kit.Middle(kit.Wrap(plea, width), width, size.Height), width, size.Height), "\n")
	}
	bottom := append(s.captionView(c, width, size.Height/3), kit.Footer(s.theme, keys, width))
	height := size.Height - 1 - len(bottom)
	var body []string
	switch {
	case wide(size):
		body = s.sideBySide(width, height)
	case s.player.Panel == script.TillPanel:
		body = s.tillView(pane{s.player.Till, 0, 1, tui.Size{Width: width, Height: max(kit.MinHeight, height)}})
	case s.player.Panel == script.BankPanel:
		body = s.overTimeline(s.bank.view(width, max(bankHeight, height*2/5), true), width, height)
	default:
		body = s.overTimeline(s.hallAndClock(width, max(7, height*2/5)), width, height)
	}
	return strings.Join(kit.Box(slices.Concat([]string{s.header(width, c.playing)}, kit.Box(body, width, height), bottom), width, size.Height), "\n")
}

func (s *stage) overTimeline(top []string, width, height int) []string {
	return append(top, s.timelineView(width, height-len(top))...)
}

func (s *stage) hallAndClock(width, height int) []string {
	hall := width - clockWidth - 1
	return kit.Box(kit.Beside(s.hallView(hall, height), hall, " ", s.clockView(height)), width, height)
}

func (s *stage) tillView(p pane) []string {
	s.tills = append(s.tills, p)
	return strings.Split(s.player.View(p.till, p.size), "\n")
}

// sideBySide has the tills on top, then the hall, the clock and the bank, then the timeline.
func (s *stage) sideBySide(width, height int) []string {
	const middleHeight = 8
	left, tillHeight := width/2, max(kit.MinHeight, (height-middleHeight)*3/5)
	right, other := width-left-1, secondTill
	if !s.player.Till.Is(firstTill) {
		other = s.player.Till
	}
	atBank := s.player.Panel == script.BankPanel
	column := func(till domain.Till, x, width int, below []string) []string {
		edge := s.theme.Faint.Paint(kit.Repeat("─", width))
		if !atBank && s.player.Till.Is(till) {
			edge = s.theme.Accent.Paint(kit.Repeat("━", width))
		}
		return slices.Concat(s.tillView(pane{till, x, 1, tui.Size{Width: width, Height: tillHeight}}), []string{edge}, below)
	}
	top := kit.Beside(column(firstTill, 0, left, s.hallAndClock(left, middleHeight)), left, s.theme.Faint.Paint("│"),
		column(other, left+1, right, s.bank.view(right, middleHeight, atBank)))
	return s.overTimeline(append(top, ""), width, height)
}

// header has the panels' tabs, anything unusual, and the clock.
func (s *stage) header(width int, playing bool) string {
	t, p := s.theme, s.player
	tab := func(key, name string, chosen bool) string {
		name = strings.TrimSpace(key + " " + name)
		switch {
		case chosen && t.Colour:
			return t.Accent.Fill.Paint(" " + name + " ")
		case chosen:
			return "[" + name + "]"
		}
		return t.Band.Paint(" " + name + " ")
	}
	atTill := p.Panel == script.TillPanel
	left := tab("", "Stage", p.Panel == script.StagePanel) + tab("F2", string(firstTill), atTill && p.Till.Is(firstTill)) +
		tab("F3", string(secondTill), atTill && p.Till.Is(secondTill)) + tab("F4", "Bank", p.Panel == script.BankPanel)
	right := ""
	switch {
	case p.Down():
		right = t.Bad.Fill.Paint(" CRASHED ")
	case !p.Bank.Reachable():
		right = t.Bad.Fill.Paint(" BANK DOWN ")
	}
	if s.seats.Plan != nil && !s.seats.Show.OnSale(p.Now(), p.Venue().Rules) {
		right += t.Warn.Fill.Paint(" sales closed ")
	} else if p.Crowded() {
		right += t.Teal.Fill.Paint(" crowd ")
	}
	right += t.Band.Paint(" " + p.Now().Format(time.TimeOnly) + " ")
	switch {
	case playing:
		right += t.Good.Fill.Paint("   ▶▶   ")
	case s.pace.running:
		right += t.Good.Fill.Paint(kit.Centre(fmt.Sprintf("▶ %dx", s.pace.speed()), 8))
	default:
		right += t.Dim.Fill.Paint(" paused ")
	}
	left = kit.Cut(left, width-kit.Width(right))
	return left + t.Band.Paint(kit.Repeat(" ", width-kit.Width(left)-kit.Width(right))) + right
}

func (s *stage) captionView(c caption, width, most int) []string {
	t, style := s.theme, s.theme.Strong
	switch {
	case s.problem != "":
		c.text, style = s.problem, t.Bad.Bold
	case c.problem != "":
		c.text, style = c.problem, t.Bad.Bold
	case c.playing:
		style = t.Dim.Style
	}
	keys := kit.Footer(t, c.keys, width)
	title := kit.Cut(c.title, width-kit.Width(keys)-6)
	rule := " " + t.Accent.Bold.Paint(title) + " " + t.Accent.Paint(kit.Repeat("━", width-kit.Width(title)-kit.Width(keys)-3)) + keys
	// Long lines are hard to follow from the back of a room.
	text := kit.Indent(kit.Paint(style, kit.Clip(kit.Wrap(c.text, min(width-2, 110)), most)), 1)
	return append([]string{rule}, kit.Box(text, width, max(narrationLines, len(text)))...)
}
