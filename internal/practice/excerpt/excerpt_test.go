package excerpt

import (
	"os"
	"strings"
	"testing"
)

func TestEveryExcerptIsAFewLinesOfTheFileThatItNames(t *testing.T) {
	for _, name := range Names() {
		e, whole := Of(name)
		if !whole || e.Comment == "" || len(e.Lines) > 8 {
			t.Errorf("%s has changed, so choose its lines again: %+v", name, e)
		}
		text, err := os.ReadFile("../../../" + e.Path)
		if err != nil {
			t.Fatal(err)
		}
		file := strings.Split(string(text), "\n")
		for _, line := range e.Lines {
			if strings.TrimSpace(file[line.Number-1]) != strings.TrimSpace(line.Text) {
				t.Errorf("%s:%d is not %q", e.Path, line.Number, line.Text)
			}
		}
	}
}
