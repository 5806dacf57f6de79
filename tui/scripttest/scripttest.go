// Package scripttest runs box office scripts from Go tests, in this module or
// any other. Each counter is a real Bubble Tea program under teatest, in a
// throw-away cinema that is audited at the end. docs/scripts.md has the steps.
package scripttest

import (
	"context"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"boxoffice/internal/practice/demo"
	"boxoffice/internal/practice/script"
	harness "boxoffice/internal/testing/scripttest"
)

// Run plays the script at path, or the lesson of that name, through teatest and
// returns what it printed. A wrong line, a failed step or a breach ends the test.
func Run(t testing.TB, path string) string {
	t.Helper()
	var out strings.Builder
	if err := play(t.Context(), path, script.Options{Out: &out, Attach: harness.Teatest(t)}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// Golden runs NAME.script, which must print exactly what is in NAME.golden.
// With go test's -update flag it writes that file instead.
func Golden(t testing.TB, path string) {
	t.Helper()
	harness.Golden(t, strings.TrimSuffix(path, filepath.Ext(path))+".golden", Run(t, path))
}

// Play is Run for where there is no test, and so no teatest. It prints the same bytes.
func Play(ctx context.Context, path string, out io.Writer) error {
	return play(ctx, path, script.Options{Out: out})
}

func play(ctx context.Context, path string, options script.Options) error {
	loaded, err := demo.Load(path, harness.Open)
	if err != nil {
		return err
	}
	return demo.Play(ctx, loaded, options)
}
