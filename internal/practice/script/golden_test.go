package script_test

import (
	"path/filepath"
	"strings"
	"testing"

	"boxoffice/internal/practice/demo"
	"boxoffice/internal/practice/script"
	"boxoffice/internal/testing/scripttest"
)

// TestGolden plays each script in testdata/scripts through teatest, audits the
// cinema, and compares what was printed with the .golden file beside the script.
func TestGolden(t *testing.T) {
	paths, err := filepath.Glob("../../../testdata/scripts/*.script")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no scripts: %v", err)
	}
	for _, path := range paths {
		stem := strings.TrimSuffix(path, ".script")
		t.Run(filepath.Base(stem), func(t *testing.T) {
			t.Parallel()
			loaded, err := script.Load(path, scripttest.Open)
			if err != nil {
				t.Fatal(err)
			}
			var out strings.Builder
			if err := demo.Play(t.Context(), loaded, script.Options{Out: &out, Attach: scripttest.Teatest(t)}); err != nil {
				t.Fatal(err)
			}
			scripttest.Golden(t, stem+".golden", out.String())
		})
	}
}
