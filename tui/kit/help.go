package kit

import "slices"

// Pager is a screen of text that scrolls.
type Pager struct {
	// Lines draws all of the text, the first Fixed lines of which do not scroll.
	Lines func(width int) []string
	Fixed int

	top, page int
}

// Refresh implements Screen.
func (p *Pager) Refresh() {}

// Keys implements Screen.
func (p *Pager) Keys() []Binding {
	return []Binding{{Keys: "up down k j pgup pgdown", Name: "↑↓", Label: "scroll", On: func(key string) {
		p.top += map[string]int{"up": -1, "k": -1, "down": 1, "j": 1, "pgup": -p.page, "pgdown": p.page}[key]
	}}}
}

// View implements Screen.
func (p *Pager) View(width, height int) []string {
	lines := p.Lines(width)
	fixed := min(p.Fixed, len(lines))
	p.page = height - fixed
	p.top = max(0, min(p.top, len(lines)-height))
	return Clip(slices.Concat(lines[:fixed], lines[fixed+p.top:]), height)
}

type helpScreen struct {
	Pager
	shell *Shell
}

func (h *helpScreen) Keys() []Binding {
	return append(h.Pager.Keys(), Binding{Keys: "esc ? q", Label: "back", Do: h.shell.Pop})
}

// openHelp lists every key of the screen on top, dimming those that do not work now.
func (s *Shell) openHelp() {
	screen := s.Top()
	s.Push(&helpScreen{shell: s, Pager: Pager{Lines: func(width int) []string {
		const twoColumns = 120
		if width < twoColumns {
			return slices.Concat(s.helpSection("This screen", screen.Keys(), width-2), s.helpSection("Everywhere", s.CommonKeys(), width-2))
		}
		half := width/2 - 2
		return Beside(s.helpSection("This screen", screen.Keys(), half), half+2, "", s.helpSection("Everywhere", s.CommonKeys(), half))
	}}})
}

func (s *Shell) helpSection(heading string, bindings []Binding, width int) []string {
	t := s.Theme
	lines := []string{"", Rule(t, heading, width)}
	for _, b := range described(bindings) {
		key, meaning := Right(b.Shown(), 10)+"  ", Cut(b.Meaning(), width-12)
		if b.enabled() {
			lines = append(lines, t.Accent.Bold.Paint(key)+meaning)
		} else {
			lines = append(lines, t.Dim.Paint(key+meaning))
		}
	}
	return Indent(lines, 1)
}

// described leaves out bindings that only add a key to another.
func described(bindings []Binding) []Binding {
	return slices.DeleteFunc(slices.Clone(bindings), func(b Binding) bool { return b.Meaning() == "" })
}

// Section is one screen's part of the key reference.
type Section struct {
	Title string
	Keys  []Binding
}
