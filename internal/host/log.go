package host

import (
	"cmp"
	"os"
)

const (
	logName = "boxoffice.log"
	// maxLog is the size at which the log becomes the one older log that is kept.
	maxLog = 4 << 20
)

// logFile is opened for each line. Lines are rare, and it may then be deleted
// or moved at any time.
type logFile string

func (l logFile) Write(line []byte) (int, error) {
	path := string(l)
	if info, err := os.Stat(path); err == nil && info.Size() > maxLog {
		_ = os.Rename(path, path+".1") // failing that, it goes on growing
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return 0, err
	}
	n, err := file.Write(line)
	return n, cmp.Or(err, file.Close())
}
