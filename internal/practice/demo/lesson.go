package demo

import (
	"context"
	"embed"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"boxoffice/domain"
	"boxoffice/internal/formats/input"
	"boxoffice/internal/practice/script"
)

// How long things take on screen.
const (
	keyTakes       = 450 * time.Millisecond
	moveTakes      = time.Second
	shortWaitTakes = 700 * time.Millisecond
	longWaitTakes  = 3 * time.Second
	wordTakes      = 300 * time.Millisecond // to read
)

// lesson is a script cut into pages, each of which ends with its narration.
type lesson struct {
	*script.Script
	pages   [][]script.Step
	lengths []time.Duration // of each cinema that it opens, by that one's clock
	// failure is how it ends if it cannot be played to the end.
	failure *script.Failure
}

// rehearse plays a script once unseen, which is when its expectations are
// checked: on screen, the window and the viewer have their say too.
func rehearse(ctx context.Context, s *script.Script) (*lesson, error) {
	l := &lesson{Script: s, pages: [][]script.Step{nil}, lengths: []time.Duration{0}}
	if err := Play(ctx, s, script.Options{}); err != nil && (!errors.As(err, &l.failure) || ctx.Err() != nil) {
		return nil, err
	}
	for _, step := range s.Steps {
		if l.failure != nil && step.Line >= l.failure.Line {
			break
		}
		l.add(step)
	}
	last := len(l.pages) - 1
	switch {
	case last == 0: // with no narration, the first page would be the end
		l.pages = slices.Insert(l.pages, 0, nil)
	case len(l.pages[last]) == 0:
		l.pages = l.pages[:last]
	}
	return l, nil
}

func (l *lesson) add(step script.Step) {
	page := &l.pages[len(l.pages)-1]
	switch action := step.Action.(type) {
	case script.Check:
	case script.Input: // a key at a time, so that each can be seen
		for _, msg := range action {
			*page = append(*page, script.Step{Line: step.Line, Action: script.Input{msg}})
		}
	case script.Moves:
		for _, lane := range action {
			*page = append(*page, script.Step{Line: step.Line, Action: script.Moves{lane}})
		}
	case script.Again:
		l.lengths = append(l.lengths, 0)
		*page = append(*page, step)
	case script.Wait:
		l.lengths[len(l.lengths)-1] += time.Duration(action)
		*page = append(*page, step)
	case script.Say:
		*page = append(*page, step)
		l.pages = append(l.pages, nil)
	default:
		*page = append(*page, step)
	}
}

// playback shows a page's steps at a pace that can be followed.
type playback struct {
	steps  []script.Step
	spent  time.Duration // on the first of them, in real time
	waited time.Duration // of the first of them, by the cinema's clock
}

func (b *playback) done() bool { return len(b.steps) == 0 }

// advance plays as much as fits in some real time. Keys take time only where they can be seen.
func (b *playback) advance(p *script.Player, elapsed time.Duration, tillInView func() bool) error {
	for b.spent += elapsed; !b.done(); b.steps, b.waited = b.steps[1:], 0 {
		step, takes := b.steps[0], time.Duration(0)
		switch action := step.Action.(type) {
		case script.Input:
			if tillInView() {
				takes = keyTakes
			}
		case script.Moves:
			takes = moveTakes
		case script.Wait:
			length := time.Duration(action)
			takes = min(longWaitTakes, max(shortWaitTakes, length/60))
			if b.spent < takes {
				length = time.Duration(float64(length) * float64(b.spent) / float64(takes)).Truncate(time.Second)
			}
			step.Action, b.waited = script.Wait(length-b.waited), length
			if b.spent < takes {
				return p.Play(step)
			}
		}
		if b.spent < takes {
			return nil
		}
		b.spent -= takes
		if err := p.Play(step); err != nil {
			b.steps = nil
			return err
		}
	}
	return nil
}

//go:embed lessons
var lessonFiles embed.FS

// Lessons names the lessons that are built in, those with a digit in the menu first.
var Lessons = []string{"expiry", "slow-bank", "decline", "double-pay", "race", "lost-reply", "crash", "refund", "waitlist",
	"per-show", "price", "retry", "timeout", "waiting-room"}

// Sandbox is the script that sets the scene for playing by hand.
const Sandbox = "sandbox"

// Load finds a built-in lesson by its name, or else reads the script at that path.
func Load(name string, open script.Opener) (*script.Script, error) {
	if builtIn := strings.ToLower(name); builtIn == Sandbox || slices.Contains(Lessons, builtIn) {
		return loadBuiltIn(builtIn)
	}
	if filepath.Ext(name) == "" && filepath.Base(name) == name {
		file, err := open(name)
		if err != nil {
			return nil, domain.Refuse(domain.ErrNotFound, "There is no lesson or file called %s. The lessons are %s.", input.Quote(name), strings.Join(Lessons, ", "))
		}
		defer file.Close()
	}
	return script.Load(name, open)
}

func loadBuiltIn(name string) (*script.Script, error) {
	return script.Load(name, func(file string) (io.ReadCloser, error) {
		if file == name {
			file += ".script"
		}
		return lessonFiles.Open("lessons/" + file)
	})
}
