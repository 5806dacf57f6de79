package schedule

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"boxoffice/domain"
	"boxoffice/tui/kit"
	"boxoffice/tui/theme"
)

const dayWidth = 6 // "Fri 28"

// layout is where the chart was last drawn.
type layout struct {
	first, last time.Duration // the times of day at the track's two ends
	left, track int           // the track's first cell, and how many it has
	top         int           // the first line in view
	rows        []int         // the lane on each line in view; -1 between days
}

// cell is where a time of day falls on the track.
func (l layout) cell(at time.Duration) int {
	return int((int64(at-l.first)*int64(l.track)*2/int64(l.last-l.first) + 1) / 2)
}

// block is the cells [from, to) that a show has on the track.
type block struct {
	show     domain.Show
	from, to int
}

func (c *chart) blocks(l lane) []block {
	var blocks []block
	free := 0
	for _, show := range l.shows {
		from := max(free, min(c.drawn.cell(c.timeOfDay(l.day, show.Start)), c.drawn.track-1))
		if free = min(c.drawn.track, max(from+1, c.drawn.cell(c.timeOfDay(l.day, show.End)))); from < free {
			blocks = append(blocks, block{show, from, free})
		}
	}
	return blocks
}

// measure fits the track to the week's hours, and to an evening at least.
func (c *chart) measure(width int) {
	d := &c.drawn
	d.first, d.last = 12*time.Hour, 23*time.Hour
	for _, lane := range c.lanes {
		for _, show := range lane.shows {
			d.first = min(d.first, c.timeOfDay(lane.day, show.Start).Truncate(time.Hour))
			d.last = max(d.last, c.timeOfDay(lane.day, show.End))
		}
	}
	d.left = 1 + dayWidth + 1 + min(width/8, kit.Widest(c.lanes[:c.screens], func(l lane) string { return string(l.screen) })) + 1
	d.track = width - d.left - 1
}

// view draws the hours over as many lanes as fit, scrolling with the cursor.
func (c *chart) view(t *theme.Theme, now time.Time, width, height int) []string {
	if len(c.lanes) == 0 {
		return nil
	}
	c.measure(width)
	d, room := &c.drawn, max(1, height-1)
	var rows []int
	for row := range c.lanes {
		if row > 0 && row%c.screens == 0 && (c.screens > 1 || room >= 2*week-1) {
			rows = append(rows, -1)
		}
		rows = append(rows, row)
	}
	// The cursor's whole day is kept in view where it fits, and the cursor itself always.
	at := slices.Index(rows, c.row)
	dayTop := at - c.row%c.screens
	d.top = min(max(d.top, dayTop+c.screens-room), dayTop)
	d.top = max(0, at+1-room, min(d.top, len(rows)-room))
	d.rows = rows[d.top:min(len(rows), d.top+room)]

	lines := []string{c.hours(t, d.top > 0, d.top+room < len(rows))}
	for y, row := range d.rows {
		if row < 0 {
			lines = append(lines, "")
		} else {
			lines = append(lines, c.label(t, now, row, y == 0)+c.track(t, now, row))
		}
	}
	return lines
}

// ticks lists the hours that there is room to name.
func (c *chart) ticks() (hours []time.Duration) {
	step := time.Hour
	for c.drawn.cell(c.drawn.first+step) < 6 {
		step += time.Hour
	}
	for hour := c.drawn.first; c.drawn.cell(hour) < c.drawn.track; hour += step {
		hours = append(hours, hour)
	}
	return hours
}

func (c *chart) hours(t *theme.Theme, above, below bool) string {
	line := ""
	for _, hour := range c.ticks() {
		if name := fmt.Sprintf("%02d:00", int(hour.Hours())%24); c.drawn.cell(hour)+len(name) <= c.drawn.track {
			line = kit.Pad(line, c.drawn.cell(hour)) + name
		}
	}
	more := map[[2]bool]string{{true, true}: "↑↓ more", {true, false}: "↑ more", {false, true}: "↓ more"}[[2]bool{above, below}]
	return t.Dim.Paint(kit.Fit(" "+more, c.drawn.left) + line)
}

func (c *chart) label(t *theme.Theme, now time.Time, row int, topmost bool) string {
	l, day := c.lanes[row], ""
	if row%c.screens == 0 || topmost {
		day = l.day.Date().Format("Mon 2")
	}
	dayStyle, screenStyle := t.Strong, t.Dim.Style
	if l.day == c.venue.DayOf(now) {
		dayStyle = t.Good.Bold
	}
	if row == c.row {
		screenStyle = t.Accent.Bold
	}
	return " " + dayStyle.Paint(kit.Fit(day, dayWidth)) + " " + screenStyle.Paint(kit.Fit(string(l.screen), c.drawn.left-dayWidth-3)) + " "
}

func (c *chart) track(t *theme.Theme, now time.Time, row int) string {
	l := c.lanes[row]
	ground := []rune(kit.Repeat(" ", c.drawn.track))
	for _, hour := range c.ticks() {
		ground[c.drawn.cell(hour)] = '·'
	}
	if at := c.drawn.cell(c.timeOfDay(l.day, now)); l.day == c.venue.DayOf(now) && at >= 0 && at < len(ground) {
		ground[at] = '│'
	}
	if row == c.row && len(l.shows) == 0 {
		return t.Accent.Bold.Paint("▸") + t.Accent.Paint(kit.Repeat("┄", c.drawn.track-1))
	}
	var line strings.Builder
	at := 0
	for _, b := range c.blocks(l) {
		line.WriteString(t.Faint.Paint(string(ground[at:b.from])) + c.drawBlock(t, now, b))
		at = b.to
	}
	return line.String() + t.Faint.Paint(string(ground[at:]))
}

func (c *chart) drawBlock(t *theme.Theme, now time.Time, b block) string {
	const roomForTime = 18
	width, text, hue := b.to-b.from, b.show.Title, t.Classes[c.films[filmOf(b.show)]%len(t.Classes)]
	if width >= roomForTime {
		text = b.show.Start.In(c.venue.Zone).Format("15:04 ") + text
	}
	if b.show.Stopped {
		text, hue = "!"+text, t.Warn
	} else if !now.Before(b.show.End) {
		hue = t.Dim
	}
	if c.isSelected(b.show) {
		text, hue = "▸"+text, t.Accent
	}
	switch {
	case width < 3:
		return hue.Fill.Paint(kit.Fit(ansi.Truncate(text, width, ""), width))
	case t.Colour: // the half block parts it from the next show
		return hue.Fill.Paint(kit.Fit(text, width-1)) + hue.Paint("▌")
	case c.isSelected(b.show):
		return hue.Fill.Paint(kit.Fit(text, width-1) + "]")
	default:
		return "[" + kit.Fit(text, width-2) + "]"
	}
}

// click selects what is drawn at a cell of the view.
func (c *chart) click(x, y int) {
	if y < 1 || y > len(c.drawn.rows) || c.drawn.rows[y-1] < 0 {
		return
	}
	c.enter(c.drawn.rows[y-1])
	for _, b := range c.blocks(c.lane()) {
		if at := x - c.drawn.left; b.from <= at && at < b.to {
			c.choose(b.show)
		}
	}
}
