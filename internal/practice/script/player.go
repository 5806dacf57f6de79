package script

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"

	"github.com/charmbracelet/x/ansi"

	"boxoffice/domain"
	"boxoffice/internal/practice/cinema"
	"boxoffice/internal/practice/excerpt"
	"boxoffice/tui"
	"boxoffice/tui/theme"
)

// Options say how a script is played. The zero value plays it unseen.
type Options struct {
	Out    io.Writer    // for say, ask, mark and snap
	Theme  *theme.Theme // by default, as the script's colour line says
	Attach Attach       // by default, Headless
	// Stage draws the screen of a script that has named a panel.
	Stage func(*Player) string
}

// Player is a script's cinema with its counters, part of the way through.
type Player struct {
	*cinema.Cinema
	Script *Script
	Theme  *theme.Theme

	Till      domain.Till // where keys go
	Size      tui.Size
	Panel     Panel
	Narration string
	Asking    bool         // the narration is a question to the class
	Code      excerpt.Name // what this page has chosen for the code panel, if anything
	Act       int          // how many times the cinema has been started again

	told     bool // the page has had its narration
	options  Options
	counters []*counter // in the order of their opening
}

// Start opens a script's cinema. Close it afterwards.
func Start(script *Script, options Options) (*Player, error) {
	cinema, err := script.scene.open()
	if err != nil {
		return nil, domain.Refuse(domain.CodeOf(err), "%s: %v", domain.CleanText(script.Name), err)
	}
	p := &Player{Cinema: cinema, Script: script, Theme: options.Theme, Till: domain.DefaultTill, Size: firstSize, options: options}
	if p.Theme == nil && script.scene.colour {
		p.Theme = theme.Colourful()
	}
	p.Theme, p.options.Out = cmp.Or(p.Theme, theme.Plain()), cmp.Or(options.Out, io.Discard)
	if options.Attach == nil {
		p.options.Attach = Headless
	}
	return p, nil
}

// Run plays a whole script in a cinema of its own.
func Run(ctx context.Context, script *Script, options Options) error {
	p, err := Start(script, options)
	if err != nil {
		return err
	}
	return errors.Join(p.PlayAll(ctx), p.Close())
}

// PlayAll plays every step, and then audits what they have left.
func (p *Player) PlayAll(ctx context.Context) error {
	for _, step := range p.Script.Steps {
		if ctx.Err() != nil {
			return &Failure{Script: p.Script.Name, Line: step.Line, Err: errors.New("interrupted")}
		}
		if err := p.Play(step); err != nil {
			return err
		}
	}
	return p.closingAudit(p.Script.breachExpected)
}

// Play plays one step. An error is a *Failure.
func (p *Player) Play(step Step) error {
	err := step.Action.play(p)
	if _, onlyLooked := step.Action.(Check); !onlyLooked {
		p.Refresh()
	}
	if err != nil {
		return &Failure{Script: p.Script.Name, Line: step.Line, Err: err, Screen: trimLines(ansi.Strip(p.Screen()))}
	}
	return nil
}

// Do plays a well-formed line that is not in the script, such as a presenter's key stands for.
func (p *Player) Do(text string) error {
	line, _ := split(text)
	r := reader{script: p.Script, act: act{down: p.Down(), crowded: p.Crowded(), missing: maps.Clone(p.Missing), sweepLate: p.SweepLate, racing: p.Race != nil}}
	action, err := verbs[line[0].text].read(&r, line[1:])
	if err != nil {
		return err
	}
	return action.play(p)
}

// Screen is what the script is looking at.
func (p *Player) Screen() string {
	if p.Panel != NoPanel && p.options.Stage != nil {
		return p.options.Stage(p)
	}
	return p.View(p.Till, p.Size)
}

// Kill takes the counters down with the box office.
func (p *Player) Kill() error {
	p.closeCounters()
	return p.Cinema.Kill()
}

// Close ends the counters and the cinema.
func (p *Player) Close() error {
	p.closeCounters()
	if err := p.Cinema.Close(); err != nil {
		return fmt.Errorf("closing the practice cinema: %w", err)
	}
	return nil
}
