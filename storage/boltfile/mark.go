package boltfile

import (
	"encoding/binary"

	bolt "go.etcd.io/bbolt"
)

// mark is how a file says that it has a log, and needs the commits in it from
// one on. The zero mark says that the file is everything.
type mark struct {
	ID      uint32
	Sectors uint64
	From    uint64
}

// The log bucket has the mark, if any. Format 1 kept the log itself there, as
// numbered pieces. The mark sorts after them, where that format's reader refuses it.
const (
	piecePrefix = "p"
	markKey     = "w"
)

// put makes the mark all that the log bucket has.
func (m mark) put(tx *bolt.Tx) error {
	if err := tx.DeleteBucket([]byte(logBucket)); err != nil {
		return err
	}
	if err := createBucket(tx, logBucket, ""); err != nil || m == (mark{}) {
		return err
	}
	value, err := binary.Append(nil, binary.BigEndian, m)
	if err != nil {
		return err
	}
	return putSealed(tx.Bucket([]byte(logBucket)), markKey, value)
}

func readLogBucket(t *tree) (m mark, stream []byte, err error) {
	pieces, whole := uint32(0), false
	err = t.scan([]byte(piecePrefix), func(key, value []byte) bool {
		switch string(key) {
		case string(binary.BigEndian.AppendUint32([]byte(piecePrefix), pieces)):
			stream, pieces = append(stream, value...), pieces+1
			return true
		case markKey:
			_, err := binary.Decode(value, binary.BigEndian, &m)
			return err == nil && m.Sectors > 0
		}
		whole = string(key) == lastKey
		return false
	})
	if err == nil && !whole {
		err = errIncomplete
	}
	return m, stream, err
}

var errIncomplete = damaged("its latest changes are incomplete")
