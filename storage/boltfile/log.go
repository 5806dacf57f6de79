package boltfile

import (
	"encoding/binary"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// The lengths past which the log is filed: at Close, at leisure, and under load.
const (
	closingLog = 32 << 10
	shortLog   = 256 << 10
	longLog    = 2 << 20
)

// pieceSize puts four pieces of the log in a page. bbolt rewrites up to four
// neighbours with each new record, so larger ones would cost more.
const pieceSize = 990

// log is the tail of the file's history: a stream of writes, cut into numbered pieces.
type log struct {
	pieces uint32
	size   int
	last   int // the size of the latest commit
}

// full is true sooner when commits are small. A short log is quick to replay
// and to file, but under load a long one is better, since each filing rewrites
// much the same pages.
func (l *log) full() bool { return l.size > min(max(512*l.last, shortLog), longLog) }

func pieceKey(n uint32) string { return string(binary.BigEndian.AppendUint32([]byte{'p'}, n)) }

// appendWrites adds each write's key and value, after their lengths. A value's
// length counts from 1, as 0 is a deletion.
func appendWrites(stream []byte, writes []write) []byte {
	for _, w := range writes {
		length := 0
		if w.value != nil {
			length = len(w.value) + 1
		}
		stream = binary.AppendUvarint(binary.AppendUvarint(stream, uint64(len(w.key))), uint64(length))
		stream = append(append(stream, w.key...), w.value...)
	}
	return stream
}

func (l *log) append(tx *bolt.Tx, stream []byte) error {
	bucket := tx.Bucket([]byte(logBucket))
	bucket.FillPercent = 1
	for piece := range slices.Chunk(stream, pieceSize) {
		if err := bucket.Put(seal(pieceKey(l.pieces), piece)); err != nil {
			return err
		}
		l.pieces++
	}
	l.size, l.last = l.size+len(stream), len(stream)
	return nil
}

// replay reads the log back into an overlay.
func replay(t *tree) (log, *overlay, error) {
	var l log
	var stream []byte
	var stoppedAt string
	err := t.scan([]byte(pieceKey(0)), func(key, piece []byte) bool {
		stoppedAt = string(key)
		if stoppedAt != pieceKey(l.pieces) {
			return false
		}
		stream = append(stream, piece...)
		l.pieces++
		return true
	})
	if err != nil {
		return l, nil, err
	}
	l.size = len(stream)
	writes := newOverlay(0)
	if stoppedAt != lastKey || !readWrites(stream, writes.add) {
		return l, nil, damaged("its latest changes are incomplete")
	}
	return l, writes, nil
}

func readWrites(stream []byte, add func(key string, value []byte)) (whole bool) {
	for len(stream) > 0 {
		var lengths [2]int
		for i := range lengths {
			length, n := binary.Uvarint(stream)
			if n <= 0 || length > uint64(len(stream)) {
				return false
			}
			lengths[i], stream = int(length), stream[n:]
		}
		keyEnd := lengths[0]
		end := keyEnd + max(lengths[1]-1, 0)
		if keyEnd == 0 || end > len(stream) {
			return false
		}
		var value []byte
		if lengths[1] > 0 {
			value = stream[keyEnd:end:end]
		}
		add(string(stream[:keyEnd]), value)
		stream = stream[end:]
	}
	return true
}
