package theme

import "testing"

func TestEachTerminalGetsWhatItsEnvironmentAsksFor(t *testing.T) {
	for _, c := range []struct {
		env        []string
		text, fill string
	}{
		{[]string{"TERM=xterm-256color"}, "\x1b[38;5;35mx\x1b[0m", "\x1b[1;38;5;16;48;5;35mx\x1b[0m"},
		{[]string{"TERM=xterm-256color", "NO_COLOR="}, "\x1b[38;5;35mx\x1b[0m", "\x1b[1;38;5;16;48;5;35mx\x1b[0m"},
		{[]string{"TERM=linux"}, "\x1b[32mx\x1b[0m", "\x1b[1;30;42mx\x1b[0m"},
		{[]string{"TERM=xterm-256color", "NO_COLOR=yes"}, "x", "\x1b[7mx\x1b[0m"},
		{[]string{"TERM=dumb"}, "x", "x"},
	} {
		good := FromEnv(c.env).Good
		if text, fill := good.Paint("x"), good.Fill.Paint("x"); text != c.text || fill != c.fill {
			t.Errorf("%v: got %q and %q, want %q and %q", c.env, text, fill, c.text, c.fill)
		}
	}
}
