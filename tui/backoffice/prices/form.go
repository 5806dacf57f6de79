package prices

import (
	"errors"
	"slices"
	"strings"

	"boxoffice/domain"
	"boxoffice/internal/formats/venuefile"
	"boxoffice/tui/backoffice/workspace"
	"boxoffice/tui/kit"
)

// edit opens a form for one of the entries, which are the form's to change.
func (s *Screen) edit(title string, entries []venuefile.Entry, at int) {
	venue, entry := s.venue, &entries[at]
	entry.Settings = slices.Clone(entry.Settings)
	form := &kit.Form{Title: title, Verb: "check"}
	for _, setting := range entry.Settings {
		field := &kit.Field{Label: kit.Cut(setting.Label, 26), Hint: setting.Hint, Choices: setting.Choices, Code: setting.Key == "barcode"}
		form.Fields = append(form.Fields, field.Set(setting.Text))
	}
	workspace.Open(s.Workspace, form, func() (none domain.VenueSettings, _ error) {
		for i, field := range form.Fields {
			if entry.Settings[i].Text = field.Value(); field.Value() == "" && entry.Settings[i].Needed {
				return none, field.Blame(workspace.Invalid("Fill in %q.", field.Label))
			}
		}
		settings, err := venuefile.ReadEntries(venue, entries)
		if bad, is := errors.AsType[venuefile.SettingError](err); is {
			if i := slices.IndexFunc(entry.Settings, bad.Blames); i >= 0 {
				return none, form.Fields[i].Blame(inWords(err))
			}
		}
		return settings, inWords(err)
	}, nil, func(settings domain.VenueSettings) {
		kit.Propose(s.Shell, s.amendment(venue, settings), question("save", form), func([]string) {
			s.saved = id(venuefile.Entry{Kind: entry.Kind, Name: entry.Settings[0].Text})
			s.Say("Saved.")
		})
	})
}

// inWords makes a sentence of the file reader's complaint, in which percent_off is the field "Percent off".
func inWords(err error) error {
	if _, is := errors.AsType[venuefile.SettingError](err); !is {
		return err
	}
	return workspace.Invalid("%s.", domain.Capital(strings.TrimSuffix(strings.ReplaceAll(err.Error(), "_off", " off"), ".")))
}
