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
	asking, playing      bool
}

func (c caption) narration() string {
	if c.asking {
		return "QUESTION: " + c.text
	}
	return c.text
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
	if s.player.Panel == script.TillPanel && !wide(size) {
		bottom = append(kit.Box(s.tillView(pane{s.player.Till, 0, 1, tui.Size{Width: width, Height: max(kit.MinHeight, height)}}), width, height), bottom...)
	} else {
		breach := s.breachView(width)
		bottom = slices.Concat(kit.Box(s.body(size, height-len(breach)), width, height-len(breach)), breach, bottom)
	}
	return strings.Join(kit.Box(append([]string{s.header(width, c.playing)}, bottom...), width, size.Height), "\n")
}

// allAtOnce reports whether the tills, the stage and the bank are on show together.
func (s *stage) allAtOnce(size tui.Size) bool {
	return wide(size) && slices.Contains([]script.Panel{script.StagePanel, script.TillPanel, script.BankPanel}, s.player.Panel)
}

func (s *stage) racing() bool { return s.player.Panel == script.RacePanel && s.player.Race != nil }

// body is the chosen panel, over the timeline and, in a tall window, the code.
func (s *stage) body(size tui.Size, height int) []string {
	const tall, leastTimeline = 32, 4
	width := size.Width
	if s.allAtOnce(size) {
		return s.sideBySide(width, height)
	}
	var top, code []string
	if size.Height >= tall {
		code = s.codeAndLedger(width)
	}
	rest := height - len(code)
	switch panel := s.player.Panel; {
	case s.racing():
		top = s.raceView(width)
		if few := s.codeView(width); code == nil && len(top)+len(few) <= rest {
			top = append(top, few...)
		}
	case panel == script.CodePanel && code == nil:
		top = append(s.codeView(width), "")
	case panel == script.GuardsPanel:
		top = s.guardsView(width)
	case panel == script.BankPanel:
		top = s.bank.view(width, max(bankHeight, rest*2/5), true)
	default:
		top = s.hallAndClock(width, max(7, rest*2/5))
	}
	if rest-len(top) >= leastTimeline+2 || !s.racing() && rest-len(top) >= leastTimeline {
		top = s.overTimeline(top, width, rest)
	}
	return append(kit.Box(top, width, rest), code...)
}

// codeAndLedger has the bank's ledger too, if the window is wide enough.
func (s *stage) codeAndLedger(width int) []string {
	const codeWidth, ledgerWidth = 79, 41
	if width < codeWidth+ledgerWidth || s.player.Panel == script.BankPanel || !s.player.Venue().Practice() {
		return kit.Box(s.codeView(width), width, codeHeight)
	}
	ledger := []string{kit.Rule(s.theme, "The bank", ledgerWidth-1)}
	if s.player.Bank.Reachable() {
		ledger = append(ledger, s.bank.ledgerView(codeHeight-2, false)...)
	} else {
		ledger = append(ledger, "   It cannot be reached. "+kit.Hint(s.theme, "F4", "to peek"))
	}
	return kit.Box(kit.Beside(s.codeView(width-ledgerWidth), width-ledgerWidth, "", ledger), width, codeHeight)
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

// tabs names as many panels as fit, and always the chosen one.
func (s *stage) tabs(width int) (line string) {
	t, p := s.theme, s.player
	type tab struct {
		name   string
		chosen bool
	}
	atTill, home := p.Panel == script.TillPanel, tab{"Stage", p.Panel == script.StagePanel}
	if p.Panel == script.RacePanel {
		home = tab{"Race", true}
	}
	tabs := []tab{
		home, {"F2 " + string(firstTill), atTill && p.Till.Is(firstTill)}, {"F3 " + string(secondTill), atTill && p.Till.Is(secondTill)},
		{"F4 Bank", p.Panel == script.BankPanel}, {"^T Code", p.Panel == script.CodePanel}, {"^G Guards", p.Panel == script.GuardsPanel},
	}
	if i := slices.IndexFunc(tabs, func(tab tab) bool { return tab.chosen }); i >= 0 {
		width -= len(tabs[i].name) + 2
	}
	for _, tab := range tabs {
		switch {
		case tab.chosen && t.Colour:
			line += t.Accent.Fill.Paint(" " + tab.name + " ")
		case tab.chosen:
			line += "[" + tab.name + "]"
		default:
			if width -= len(tab.name) + 2; width >= 0 {
				line += t.Band.Paint(" " + tab.name + " ")
			}
		}
	}
	return line
}

// header has the panels' tabs, anything unusual, and the clock.
func (s *stage) header(width int, playing bool) string {
	t, p := s.theme, s.player
	right := ""
	switch {
	case p.Down():
		right = t.Bad.Fill.Paint(" CRASHED ")
	case !p.Bank.Reachable():
		right = t.Bad.Fill.Paint(" BANK DOWN ")
	}
	if missing := s.missing(); len(missing) > 1 {
		right += t.Bad.Fill.Paint(fmt.Sprintf(" %d GUARDS OFF ", len(missing)))
	} else if len(missing) == 1 {
		right += t.Bad.Fill.Paint(" NO " + strings.ToUpper(string(missing[0])) + " ")
	} else if p.SweepLate > 0 {
		right += t.Warn.Fill.Paint(" late sweep ")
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
	left := s.tabs(width - kit.Width(right))
	return left + t.Band.Paint(kit.Repeat(" ", width-kit.Width(left)-kit.Width(right))) + right
}

func (s *stage) captionView(c caption, width, most int) []string {
	t, style := s.theme, s.theme.Strong
	c.text = c.narration()
	switch {
	case s.problem != "":
		c.text, style = s.problem, t.Bad.Bold
	case c.problem != "":
		c.text, style = c.problem, t.Bad.Bold
	case c.playing:
		style = t.Dim.Style
	case c.asking:
		style = t.Accent.Bold
	}
	keys := kit.Footer(t, c.keys, width)
	title := kit.Cut(c.title, width-kit.Width(keys)-6)
	rule := " " + t.Accent.Bold.Paint(title) + " " + t.Accent.Paint(kit.Repeat("━", width-kit.Width(title)-kit.Width(keys)-3)) + keys
	// Long lines are hard to follow from the back of a room.
	text := kit.Indent(kit.Paint(style, kit.Clip(kit.Wrap(c.text, min(width-2, 110)), most)), 1)
	return append([]string{rule}, kit.Box(text, width, max(narrationLines, len(text)))...)
}
