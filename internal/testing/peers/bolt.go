package main

import (
	"context"
	"encoding/binary"
	"errors"
	"path/filepath"

	bolt "go.etcd.io/bbolt"
)

// openBolt writes one record in one transaction a step, and checks nothing.
func openBolt(_ context.Context, dir string, _ int) (store, error) {
	db, err := bolt.Open(filepath.Join(dir, "plain.db"), 0o600, nil)
	if err != nil {
		return store{}, err
	}
	put := func(bucket string, n int) error {
		return db.Update(func(tx *bolt.Tx) error {
			b, err := tx.CreateBucketIfNotExists([]byte(bucket))
			if err != nil {
				return err
			}
			return b.Put(binary.BigEndian.AppendUint64(nil, uint64(n)), booking)
		})
	}
	return store{
		func(n int) error { return errors.Join(put("holds", n), put("holds", n), put("bookings", n)) },
		func() { _ = db.Close() },
	}, nil
}
