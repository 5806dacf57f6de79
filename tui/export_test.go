package tui

import (
	"slices"

	"boxoffice/tui/kit"
	"boxoffice/tui/theme"
)

// Sections is every screen's bindings, for the key reference.
func Sections(config Config) []kit.Section {
	a := newApp(config, theme.Plain())
	return slices.Concat([]kit.Section{{Title: "Everywhere", Keys: a.shell.CommonKeys()}}, a.desk.Sections(), a.back.Sections())
}
