package scripttest_test

import (
	"context"
	"fmt"
	"os"
	"testing"

	"boxoffice/tui/scripttest"
)

// In a test, one line runs a script through teatest and compares it with its golden file.
func TestWalkUp(t *testing.T) {
	scripttest.Golden(t, "testdata/walk-up.script")
}

// Outside a test, Play prints the same.
func Example() {
	if err := scripttest.Play(context.Background(), "testdata/walk-up.script", os.Stdout); err != nil {
		fmt.Println(err)
	}
	// Output:
	// Two seats are held.
	// The card is charged once.
}
