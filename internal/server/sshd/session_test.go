package sshd

import (
	"slices"
	"testing"

	"boxoffice/domain"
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

func TestACounterGetsTheLowestFreeNumber(t *testing.T) {
	var counters Counters
	registered := []domain.TillSetup{{Name: "Till 1", Printer: "/tickets/"}, {Name: "Till 2", SSHKey: "a key"}}
	open := func(named, want domain.Till) func() {
		t.Helper()
		got, leave := counters.Open(named, registered)
		if got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
		return leave
	}
	leave := open("", "Till 1")
	open("Till 3", "Till 3")
	open("", "Till 4")
	leave()
	open("", "Till 1")
}
