// Package prices changes what seats, ticket types and items cost, between
// edits of the venue file.
package prices

import (
	"boxoffice/domain"
	"boxoffice/domain/money"
	"boxoffice/tui/backoffice/workspace"
	"boxoffice/tui/kit"
)

// Setup is what the screen needs of programme.Setup.
type Setup interface {
	SetPrice(domain.Request, domain.Price) (changes []string, err error)
}

// Screen is the price list.
type Screen struct {
	*workspace.Workspace
	setup  Setup
	prices kit.Table[domain.Price]
}

// New makes the screen.
func New(ws *workspace.Workspace, setup Setup) *Screen {
	s := &Screen{Workspace: ws, setup: setup}
	s.prices.Columns = []kit.Column[domain.Price]{
		{Width: 11, Cell: func(p domain.Price) string { return s.Theme.Dim.Paint(string(p.Of)) }},
		{Most: 36, Cell: func(p domain.Price) string { return p.Name }},
		{Width: 16, Right: true, Cell: func(p domain.Price) string { return p.Format(s.Venue().Currency) }},
	}
	return s
}

// Refresh implements kit.Screen.
func (s *Screen) Refresh() { s.prices.Set(s.Venue().Prices()) }

// Keys implements kit.Screen.
func (s *Screen) Keys() []kit.Binding {
	return append([]kit.Binding{{Keys: "enter e", Label: "change", Help: "change the price", Do: s.prices.With(s.change), When: s.prices.Any}}, s.prices.Keys()...)
}

func (s *Screen) change(price domain.Price) {
	field := &kit.Field{Label: "Price", Hint: "now " + s.Money(price.Amount)}
	if price.IsShare {
		field.Label, field.Hint = "Per cent off", "now "+price.Off.String()
	}
	workspace.Open(s.Workspace, &kit.Form{Title: price.Name, Verb: "check", Fields: []*kit.Field{field}}, func() (next domain.Price, err error) {
		next = price
		if price.IsShare {
			next.Off, err = workspace.Parse(field, money.ParsePercent)
		} else {
			next.Amount, err = s.Amount(field)
		}
		return next, err
	}, nil, func(next domain.Price) {
		kit.Propose(s.Shell, func(req domain.Request) ([]string, error) { return s.setup.SetPrice(req, next) },
			func(changes []string) kit.Question {
				return kit.Question{Title: "Change a price", Yes: "change", Lines: append(changes, "", "Seats already held keep their prices.")}
			}, func([]string) { s.Say("Changed. Put it in the venue file too, or the next setup will undo it.") })
	})
}

// View implements kit.Screen.
func (s *Screen) View(width, height int) []string {
	foot := kit.Paint(s.Theme.Dim.Style, kit.Wrap(`New ticket types, items and coupons go in the venue file. "boxoffice setup" applies it, and puts its prices back.`, width-2))
	return s.ListOver(kit.Title(s.Theme, "Prices", "", width), func(height int) []string { return s.prices.View(s.Theme, width, height) }, foot, len(foot), width, height)
}
