package spool

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestEveryByteComesBackWithOrWithoutATemporaryFolder(t *testing.T) {
	dir := t.TempDir()
	for folder, spills := range map[string]bool{dir: true, filepath.Join(dir, "missing"): false} {
		t.Setenv("TMPDIR", folder)
		t.Setenv("TMP", folder)
		var kept Buffer
		var want bytes.Buffer
		for n := 0; want.Len() < 3*inMemory; n++ {
			fmt.Fprintln(io.MultiWriter(&kept, &want), n)
		}
		spilled := kept.latest.Len() < inMemory
		got, err := io.ReadAll(kept.Reader())
		kept.Close()
		if left, _ := os.ReadDir(dir); err != nil || !bytes.Equal(got, want.Bytes()) || spilled != spills || len(left) > 0 {
			t.Errorf("%s: %d of %d bytes (%v), spilled %v, left %v", folder, len(got), want.Len(), err, spilled, left)
		}
	}
}
