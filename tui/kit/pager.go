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
