package sshd

import (
	"slices"
	"testing"
)

func TestWordsAreUnquotedAndNeverExpanded(t *testing.T) {
	for line, want := range map[string][]string{
		``:                         nil,
		` hold  eve	A1 `:           {"hold", "eve", "A1"},
		`--name "" --phone ''`:     {"--name", "", "--phone", ""},
		`"a b"'c "d'\ e`:           {`a bc "d e`},
		`"say \"hi\" C:\x" 'C:\x'`: {`say "hi" C:\x`, `C:\x`},
		`#K7QM $HOME * ; Zoë`:      {"#K7QM", "$HOME", "*", ";", "Zoë"},
	} {
		if got, err := splitWords(line); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s gave %q, %v", line, got, err)
		}
	}
	for _, line := range []string{`"open`, `O'Neill`, `end\`} {
		if got, err := splitWords(line); err == nil {
			t.Errorf("%s gave %q", line, got)
		}
	}
}
