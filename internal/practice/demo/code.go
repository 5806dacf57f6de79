package demo

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"boxoffice/domain"
	"boxoffice/internal/practice/cinema"
	"boxoffice/internal/practice/demo/timeline"
	"boxoffice/internal/practice/excerpt"
	"boxoffice/internal/practice/without"
	"boxoffice/tui/kit"
)

// codeHeight holds the longest excerpt, under its file's name and its comment.
const codeHeight = 11

// signature matches a method up to its arguments.
var signature = regexp.MustCompile(`^func \(.*?\) \w+\(`)

// codeOf is the function of ShowSeats that makes each event.
var codeOf = map[domain.Event]excerpt.Name{
	domain.EventHeld: excerpt.Hold, domain.EventChanged: excerpt.Hold, domain.EventReserved: excerpt.Hold, domain.EventOffered: excerpt.Hold,
	domain.EventPinned: excerpt.Pin, domain.EventSold: excerpt.Sell, domain.EventDeclined: excerpt.Unpin, domain.EventVoided: excerpt.Unpin,
	domain.EventReleased: excerpt.End, domain.EventWithdrawn: excerpt.End, domain.EventExpired: excerpt.Sweep,
	domain.EventCancelled: excerpt.Cancel, domain.EventExchanged: excerpt.Cancel,
}

// codeAtWork is what the page has chosen, or else what explains its latest news.
func (s *stage) codeAtWork() excerpt.Name {
	p := s.player
	missing := s.missing()
	switch {
	case p.Code != "":
		return p.Code
	case s.racing() && p.Race.Guard == cinema.NoLock:
		return excerpt.Without(without.Lock)
	case s.racing() && p.Race.Guard != cinema.ConditionalUpdate:
		return excerpt.Lock
	case s.racing():
		return excerpt.Hold
	case len(missing) > 0 && !s.verdict.OK():
		return excerpt.Without(missing[0])
	}
	entry, found := p.Last(func(e domain.Entry) bool { return codeOf[e.Event] != "" })
	if !found {
		return excerpt.Hold
	}
	name, at := codeOf[entry.Event], entry.At
	for _, hold := range timeline.Holds(p.Journal, p.Now()) {
		_, pinned := hold.OpenPin()
		if reached := pinned && !p.Now().Before(hold.Deadline) || hold.End == domain.Expired; reached && hold.Deadline.After(at) {
			name, at = excerpt.Live, hold.Deadline
		}
	}
	if n := len(p.Refusals); n > 0 && !p.Refusals[n-1].At.Before(at) && errors.Is(p.Refusals[n-1].Err, domain.ErrSeatTaken) {
		return excerpt.IsFree
	}
	return name
}

func (s *stage) missing() []without.Safeguard {
	return slices.DeleteFunc(slices.Clone(without.Safeguards), func(g without.Safeguard) bool { return !s.player.Missing[g] })
}

// codeView numbers its lines as the file does, so a gap shows where some are left out.
func (s *stage) codeView(width int) []string {
	t := s.theme
	code, _ := excerpt.Of(s.codeAtWork())
	heading, hue := "The code", t.Good
	if code.Wrong {
		heading, hue = "The wrong code", t.Bad
	}
	lines := []string{" " + kit.Rule(t, kit.Dots(heading, code.Path), width-2)}
	lines = append(lines, kit.Indent(kit.Paint(hue.Bold, kit.Wrap(code.Comment, width-2)), 1)...)
	for i, line := range code.Lines {
		edge, text := "│", line.Text
		if i > 0 && line.Number > code.Lines[i-1].Number+1 {
			edge = "╎"
		}
		room := width - 6
		if kit.Width(text) > room { // a long line's arguments matter least
			if name := signature.FindString(text); name != "" {
				text = name + "…) {"
			}
		}
		if text = kit.Cut(text, room); i == 0 {
			text = t.Strong.Paint(text)
		}
		lines = append(lines, t.Dim.Paint(fmt.Sprintf("%4d", line.Number))+t.Faint.Paint(edge)+" "+text)
	}
	return lines
}
