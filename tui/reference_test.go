package tui_test

import (
	"fmt"
	"strings"
	"testing"

	"boxoffice/internal/testing/officetest"
	"boxoffice/internal/testing/scripttest"
	"boxoffice/tui"
)

const referenceHead = `# Keys

` + "`?`" + ` lists the keys of the screen you are on, and the footer shows those that work now. A screen's own key wins over one that works everywhere.

<!-- Generated from the bindings: go test ./tui -run TestKeyReference -update -->
`

func TestKeyReferenceIsUpToDate(t *testing.T) {
	var page strings.Builder
	page.WriteString(referenceHead)
	for _, section := range tui.Sections(tui.Config{Office: officetest.New(t).Office}) {
		fmt.Fprintf(&page, "\n## %s\n\n| Key | Does |\n|---|---|\n", section.Title)
		for _, b := range section.Keys {
			if b.Meaning() != "" {
				fmt.Fprintf(&page, "| `%s` | %s |\n", strings.ReplaceAll(b.Shown(), " ", "` `"), b.Meaning())
			}
		}
	}
	scripttest.Golden(t, "../docs/keys.md", page.String())
}
