//go:build unix

package host

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"

	"boxoffice/storage/bolt"
)

// lockFolder lets one process at a time try for the data file. Safety rests on
// that file's own lock, but rivals for it wait on each other, which takes
// seconds when many commands start at once. A folder that cannot be locked is
// left for bolt.Open to explain.
func lockFolder(dir string) (release func(), err error) {
	folder, err := os.Open(dir)
	if err != nil {
		return func() {}, nil
	}
	release = func() { _ = folder.Close() }
	if err := unix.Flock(int(folder.Fd()), unix.LOCK_EX|unix.LOCK_NB); errors.Is(err, unix.EWOULDBLOCK) {
		release()
		return nil, bolt.ErrInUse
	}
	return release, nil
}
