package tui

import (
	"boxoffice/tui/counter"
	"boxoffice/tui/kit"
)

// backOfficeKeys open the back office from any screen.
func (a *app) backOfficeKeys() []kit.Binding { return nil }

// links are the back-office screens that the selling screens lead to.
func (a *app) links() counter.Links { return counter.Links{} }
