package script_test

import (
	"path/filepath"
	"strings"
	"testing"

	"boxoffice/tui/scripttest"
)

// TestGolden plays each script in testdata/scripts through teatest, audits the
// cinema, and compares what was printed with the .golden file beside the script.
func TestGolden(t *testing.T) {
	paths, err := filepath.Glob("../../../testdata/scripts/*.script")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no scripts: %v", err)
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".script"), func(t *testing.T) {
			t.Parallel()
			scripttest.Golden(t, path)
		})
	}
}
