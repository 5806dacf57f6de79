package bolt

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Exists reports whether Open would find a data file in dir, or complain of
// one, rather than start afresh.
func Exists(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, FileName))
	return !errors.Is(err, fs.ErrNotExist) || hadDataFile(dir)
}
