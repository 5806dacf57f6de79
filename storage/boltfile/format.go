package boltfile

import (
	"fmt"
	"strconv"
	"strings"

	bolt "go.etcd.io/bbolt"
)

// Format is the format that the file's label gives.
func (f *File) Format() int {
	_, number, _ := strings.Cut(strings.TrimSpace(string(f.committed.Load().filed.label)), ", format ")
	format, _ := strconv.Atoi(number) // opening has checked it
	return format
}

// RaiseFormat labels the file with its Description's format, so that older
// programs refuse it. It waits for reads to end.
func (f *File) RaiseFormat() error {
	f.writing.Lock()
	err := f.commit(func(tx *bolt.Tx) error {
		label := fmt.Sprintf("%s, format %d", f.about.Kind, f.about.Format)
		return tx.Bucket([]byte(recordsBucket)).Put(seal(labelKey(recordsBucket), fmt.Appendf(nil, "%-*s", pageSize/4, label)))
	})
	f.writing.Unlock()
	if err != nil {
		return f.about.explain(err)
	}
	return f.Reopen()
}
