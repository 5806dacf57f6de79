package script

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// Diff compares what a script printed with the text of its golden file. It is empty if they agree.
func Diff(name, golden, printed string) string {
	// Git may have changed the line ends on Windows.
	return udiff.Unified(name, "this run", strings.ReplaceAll(golden, "\r\n", "\n"), printed)
}
