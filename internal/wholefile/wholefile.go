// Package wholefile writes a small file all at once, or not at all.
package wholefile

import (
	"cmp"
	"os"
	"path/filepath"
)

// Write puts data in a private file at path, in place of any that is there.
// Neither a reader nor a crash ever finds half of it.
func Write(path string, data []byte) error {
	temporary, err := os.CreateTemp(filepath.Dir(path), ".writing-*")
	if err != nil {
		return err
	}
	_, err = temporary.Write(data)
	if err = cmp.Or(err, temporary.Sync(), temporary.Close()); err == nil {
		err = os.Rename(temporary.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temporary.Name()) // the first error is the one that matters
	}
	return err
}
