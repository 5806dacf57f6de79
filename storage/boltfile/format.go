package boltfile

import (
	"fmt"
	"strconv"
	"strings"

	bolt "go.etcd.io/bbolt"
)

// Format is the format that the file's label gives.
func (f *File) Format() int {
	_, number, _ := strings.Cut(strings.TrimSpace(string(f.latest().filed.label)), ", format ")
	format, _ := strconv.Atoi(number) // opening has checked it
	return format
}

// RaiseFormat labels the file with its Description's format, so that older programs refuse it.
func (f *File) RaiseFormat() error {
	f.writing.Lock()
	defer f.writing.Unlock()
	return f.about.explain(f.commitAndPublish(func(tx *bolt.Tx) error {
		return putLabel(tx.Bucket([]byte(recordsBucket)), recordsBucket, f.about.label())
	}))
}

func (d Description) label() string { return fmt.Sprintf("%s, format %d", d.Kind, d.Format) }
