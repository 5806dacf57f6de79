package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"boxoffice/domain"
	"boxoffice/internal/formats/input"
	"boxoffice/internal/practice/cinema"
	"boxoffice/internal/practice/without"
)

// The steps in this file make things go wrong, and start again.

func readWithout(r *reader, name words) (Action, error) {
	if r.act.begun {
		return nil, errors.New(`"without" sets the scene, so move it above the first step, or to just after "again"`)
	}
	return r.switchSafeguard(name[0], false)
}

func readSafeguard(r *reader, text words) (Action, error) {
	on, err := text[1].onOrOff()
	if err != nil {
		return nil, err
	}
	return r.switchSafeguard(text[0], on)
}

func (r *reader) switchSafeguard(name word, on bool) (Action, error) {
	safeguard, err := oneOf(name, without.Safeguards...)
	switch {
	case err != nil:
		return nil, err
	case on && !r.act.missing[safeguard]:
		return nil, fmt.Errorf("the %s is there already", safeguard)
	case !on && r.act.missing[safeguard]:
		return nil, fmt.Errorf("the %s is missing already", safeguard)
	}
	r.act.missing[safeguard] = !on
	return set(func(p *Player) { p.Missing[safeguard] = !on }), nil
}

func readSweep(r *reader, text words) (Action, error) {
	how, err := oneOf(text[0], "late", "prompt")
	var late time.Duration
	switch {
	case err != nil:
		return nil, err
	case how == "prompt" && len(text) > 1:
		return nil, errors.New(`nothing comes after "prompt"`)
	case how == "late" && len(text) == 1:
		return nil, errors.New("say how late")
	case how == "late":
		if late, err = text[1:].duration(); err != nil {
			return nil, err
		}
	}
	if late == r.act.sweepLate {
		return nil, errors.New("the sweep is like that already")
	}
	r.act.sweepLate = late
	return set(func(p *Player) { p.SweepLate = late }), nil
}

// Again audits the cinema, and puts in its place a new one with the same scene
// and every safeguard.
type Again struct{ breachExpected bool }

func (a Again) play(p *Player) error {
	if err := p.closingAudit(a.breachExpected); err != nil {
		return err
	}
	fresh, err := p.Script.scene.open()
	if err != nil {
		return err
	}
	err = p.Close()
	p.Cinema, p.Till, p.Act = fresh, domain.DefaultTill, p.Act+1
	return err
}

func readAgain(r *reader, _ words) (Action, error) {
	if !r.act.begun {
		return nil, errors.New("nothing has happened yet to start again from")
	}
	again := Again{r.act.breachExpected}
	r.act, r.now = newAct(), r.script.scene.start
	return again, nil
}

func (p *Player) closingAudit(breachExpected bool) error {
	report, err := p.Audit()
	if err == nil && !report.OK() && !breachExpected {
		return input.Refuse(p.Script.Name, "It ran, but the audit failed:\n  %s", strings.Join(report.Breaches, "\n  "))
	}
	return err
}

func readExpectBreach(r *reader, text words) (Action, error) {
	if len(text) > 1 || len(text) == 1 && strings.TrimSpace(text.text()) == "" {
		return nil, errors.New(`"breach" takes at most one text, in double quotes`)
	}
	r.act.breachExpected = true
	return Check(func(p *Player) error {
		wanted, err := p.fill(text.text())
		if err != nil {
			return err
		}
		switch report, err := p.Audit(); {
		case err != nil || slices.ContainsFunc(report.Breaches, func(breach string) bool { return strings.Contains(breach, wanted) }):
			return err
		case report.OK():
			return errors.New("expected a breach, but the audit finds every promise kept")
		default:
			return fmt.Errorf("expected a breach with %q, but the audit says: %s", wanted, strings.Join(report.Breaches, " "))
		}
	}), nil
}

var errNoRace = errors.New(`there is no race yet. Put "race C7" before it`)

func readRace(r *reader, text words) (Action, error) {
	guard := cinema.OneLock
	switch last := text[len(text)-1]; {
	case len(text) > 1 && last.is("servers"):
		guard, text = cinema.LockEach, text[:len(text)-1]
	case len(text) > 1 && last.is("conditional"):
		guard, text = cinema.ConditionalUpdate, text[:len(text)-1]
	case r.act.missing[without.Lock]:
		guard = cinema.NoLock
	}
	r.act.racing = true
	return change(func(p *Player) error {
		_, seats, err := p.seatsNamed(text)
		if err != nil {
			return err
		}
		if len(seats) != 1 {
			return errors.New("a race is for one seat")
		}
		return p.StartRace(seats[0], guard)
	}), nil
}

// Moves are the lanes of the race that move, in turn, counting from 0.
type Moves []int

func (m Moves) play(p *Player) error {
	for _, lane := range m {
		if err := p.Race.Move(lane); err != nil {
			return err
		}
	}
	return nil
}

func readMove(r *reader, lanes words) (Action, error) {
	if !r.act.racing {
		return nil, errNoRace
	}
	var moves Moves
	for _, lane := range lanes {
		n, err := lane.number(1, 2)
		if err != nil {
			return nil, err
		}
		moves = append(moves, n-1)
	}
	return moves, nil
}
