package kit

import "slices"

// Pager is a screen of text that scrolls.
type Pager struct {
	// Lines draws all of the text.
	Lines func(width int) []string

	top, page int
}

// Refresh implements Screen.
func (p *Pager) Refresh() {}

// Keys implements Screen.
func (p *Pager) Keys() []Binding {
	return []Binding{{Keys: "up down k j pgup pgdown", Name: "↑↓", Label: "scroll", On: func(key string) {
		p.top += Vertical(key, p.page)
	}}}
}

// View implements Screen.
func (p *Pager) View(width, height int) []string {
	lines := p.Lines(width)
	p.top, p.page = max(0, min(p.top, len(lines)-height)), height
	lines = slices.Clone(lines[p.top:])
	if len(lines) > height {
		return append(lines[:height-1], Right("↓ more ", width))
	}
	return lines
}

type helpScreen struct {
	Pager
	shell *Shell
}

func (h *helpScreen) Keys() []Binding {
	return append(h.Pager.Keys(), Binding{Keys: "esc ? q", Label: "back", Do: h.shell.Pop})
}

// openHelp lists every key of the screen on top, those that work now first.
func (s *Shell) openHelp() {
	screen := s.Top()
	s.Push(&helpScreen{shell: s, Pager: Pager{Lines: func(width int) []string {
		const twoColumns = 120
		if width >= twoColumns {
			width /= 2
		}
		own, common := screen.Keys(), s.CommonKeys()
		idle := slices.DeleteFunc(slices.Concat(own, common), Binding.enabled)
		here := s.helpSection("This screen", working(own), width-2)
		rest := slices.Concat(s.helpSection("Everywhere", working(common), width-2), s.helpSection("At other times", idle, width-2))
		if width == s.width {
			return slices.Concat(here, rest)
		}
		return Beside(here, width, "", rest)
	}}})
}

func (s *Shell) helpSection(heading string, bindings []Binding, width int) []string {
	const keyWidth = 10
	lines := []string{"", Rule(s.Theme, heading, width)}
	for _, b := range bindings {
		key := s.Theme.Accent.Bold.Paint(Right(b.Shown(), keyWidth))
		if !b.enabled() {
			key = s.Theme.Dim.Paint(Right(b.Shown(), keyWidth))
		}
		// One with no meaning only adds a key to another.
		if meaning := b.Meaning(); meaning != "" {
			lines = append(lines, Beside([]string{key}, keyWidth, "  ", Wrap(meaning, width-keyWidth-2))...)
		}
	}
	if len(lines) == 2 {
		return nil
	}
	return Indent(lines, 1)
}

// Section is one screen's part of the key reference.
type Section struct {
	Title string
	Keys  []Binding
}
