package demo

import (
	"slices"
	"strconv"

	"boxoffice/internal/practice/script"
	"boxoffice/tui/kit"
	"boxoffice/tui/theme"
)

// menu lists the lessons and the presenter's keys.
type menu struct {
	scripts []*script.Script
	chosen  int
}

// openMenu chooses the present lesson, or one so many after it.
func (d *Demo) openMenu(after int) {
	m := &menu{}
	for _, name := range slices.Concat(Lessons, []string{Sandbox}) {
		s, err := loadBuiltIn(name)
		if err != nil {
			d.report(err)
			return
		}
		m.scripts = append(m.scripts, s)
	}
	place := func(of *script.Script) int {
		return slices.IndexFunc(m.scripts, func(s *script.Script) bool { return s.Name == of.Name })
	}
	if place(d.config.Script) < 0 { // a teacher's own
		m.scripts = append(m.scripts, d.config.Script)
	}
	m.chosen = place(d.lesson.Script)
	m.move(after)
	d.menu = m
}

func (m *menu) move(by int) { m.chosen = (m.chosen + by + len(m.scripts)) % len(m.scripts) }

func (d *Demo) menuKeys() []kit.Binding {
	m := d.menu
	start := func() {
		if d.menu = nil; d.recording != nil {
			d.report(errRecording)
			return
		}
		d.turn(func() error { return d.begin(m.scripts[m.chosen]) })
	}
	return []kit.Binding{
		{Keys: "enter pgdown", Name: "enter pgdown", Label: "start", Do: start},
		{Keys: "up k", Name: "↑↓", Label: "choose", Do: func() { m.move(-1) }},
		{Keys: "down j", Quiet: true, Do: func() { m.move(1) }},
		{Keys: kit.DigitKeys, Quiet: true, On: func(digit string) {
			if m.chosen = kit.Digit(digit) - 1; digit == "0" {
				m.chosen = len(Lessons)
			}
			start()
		}},
		{Keys: "esc pgup ctrl+l ?", Label: "back", Do: func() { d.menu = nil }},
		{Keys: "q", Label: "quit", Do: func() { d.quit = true }},
	}
}

func (d *Demo) menuView() []string {
	const lessonsWidth, keysWidth = 53, 26
	t, width, room := d.theme, d.size.Width, d.size.Height-2
	lines := kit.Beside(d.menu.lessonLines(t, lessonsWidth), lessonsWidth, " ", keyLines(t, d.keys(), keysWidth))
	centred := append(make([]string, max(0, room-len(lines))/2), kit.Indent(lines, max(0, width-lessonsWidth-1-keysWidth)/2)...)
	heading := t.Band.Paint(kit.Fit(" boxoffice demo: how a box office never sells a seat twice", width))
	return slices.Concat([]string{heading}, kit.Box(centred, width, room), []string{kit.Fit(kit.Footer(t, d.menuKeys(), width), width)})
}

// digitOf starts a script from the menu: 1 to 9 for the first lessons, and 0 for the sandbox.
func digitOf(place int) string {
	switch {
	case place < 9:
		return strconv.Itoa(place + 1)
	case place == len(Lessons):
		return "0"
	}
	return " "
}

func (m *menu) lessonLines(t *theme.Theme, width int) []string {
	lines := []string{" " + kit.Rule(t, "Lessons", width-2)}
	for i, s := range m.scripts {
		name, title := s.Name, s.Title
		if i > len(Lessons) {
			name = "your script"
		}
		if i == m.chosen {
			title = t.Accent.Bold.Paint(title)
		}
		lines = append(lines, pointer(t, i == m.chosen)+t.Dim.Paint(digitOf(i))+" "+t.Strong.Paint(kit.Fit(name, 13))+title)
	}
	return lines
}

func keyLines(t *theme.Theme, keys []kit.Binding, width int) []string {
	lines := []string{kit.Rule(t, "Keys, on every panel", width-1)}
	for _, key := range keys {
		name := key.Shown()
		if name[0] == '^' {
			name = key.Keys
		}
		lines = append(lines, t.Accent.Bold.Paint(kit.Pad(name, 7))+key.Meaning())
	}
	return lines
}
