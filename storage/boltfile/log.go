package boltfile

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io/fs"
	"math/rand/v2"
	"os"
	"slices"

	"boxoffice/internal/wholefile"
)

// LogSuffix is added to a file's name to name its log.
const LogSuffix = "-log"

// A sector is the most that a disk writes whole or not at all. It has a
// checksum, the number and length of its commit, and a part of that commit.
// So a power cut leaves sound sectors, some old and some new, and any other
// sector is damage.
type sector []byte

const (
	sectorSize = 512
	sectorHead = 16
	sectorRoom = sectorSize - sectorHead
)

func (s sector) sum() uint32    { return binary.BigEndian.Uint32(s) }
func (s sector) commit() uint64 { return binary.BigEndian.Uint64(s[4:]) }
func (s sector) length() int    { return int(binary.BigEndian.Uint32(s[12:])) }

func sectorsFor(length int) uint64 { return uint64((length + sectorRoom - 1) / sectorRoom) }

// log is a ring of sectors, written in advance so that a flush has no size or
// blocks to record. Sectors are numbered on and on as they go round, and a
// commit has the number of its first.
type log struct {
	mark     // From is the first commit that no filing has taken
	file     *os.File
	identity fs.FileInfo
	noSync   bool
	next     uint64
	commits  int // since From
	buffer   []byte
}

// checksum also ties a sector to its log, and to its place there.
func (m mark) checksum(number uint64, s sector) uint32 {
	return crc32.Update(m.ID+uint32(number%m.Sectors), castagnoli, s[crc32.Size:])
}

func createLog(path string, size int, noSync bool) (*log, error) {
	_ = os.Remove(path) // no file needs it, and if it stays the next line says why
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return nil, err
	}
	sectors := uint64(size / sectorSize)
	l := &log{mark: mark{ID: rand.Uint32(), Sectors: sectors, From: sectors}, file: file, noSync: noSync}
	blank := make([]byte, 128*sectorRoom)
	for l.next < sectors && err == nil {
		err = l.write(0, blank)
	}
	if err == nil && !noSync {
		err = wholefile.Flush(path)
	}
	if err == nil {
		l.identity, err = file.Stat()
	}
	if err != nil {
		_, _ = file.Close(), os.Remove(path)
		return nil, err
	}
	return l, nil
}

// fits leaves half of the ring to the commits that are being filed.
func (l *log) fits(length int) bool { return l.next-l.From+sectorsFor(length) <= l.Sectors/2 }

func (l *log) append(stream []byte) error {
	l.commits++
	if err := l.write(l.next, stream); err != nil || l.noSync {
		return err
	}
	return flushData(l.file)
}

func (l *log) write(commit uint64, stream []byte) error {
	size, at := int(sectorsFor(len(stream)))*sectorSize, int(l.next%l.Sectors)*sectorSize
	l.buffer = slices.Grow(l.buffer[:0], size)[:size]
	rest := stream
	for s := range slices.Chunk(l.buffer, sectorSize) {
		n := copy(s[sectorHead:], rest)
		clear(s[sectorHead+n:])
		binary.BigEndian.PutUint64(s[4:], commit)
		binary.BigEndian.PutUint32(s[12:], uint32(len(stream)))
		binary.BigEndian.PutUint32(s, l.checksum(l.next, s))
		rest, l.next = rest[n:], l.next+1
	}
	untilEnd := min(size, int(l.Sectors)*sectorSize-at)
	_, err := l.file.WriteAt(l.buffer[:untilEnd], int64(at))
	if err == nil {
		_, err = l.file.WriteAt(l.buffer[untilEnd:], 0)
	}
	return err
}

// inPlace is false once the log has been moved, replaced or deleted.
func (l *log) inPlace() bool { return isAt(l.identity, l.file.Name()) }

// close leaves the log for the next start. There may be none.
func (l *log) close() {
	if l != nil {
		_ = l.file.Close() // every commit has been flushed already
	}
}

// remove is for a log that the file no longer needs, so one left over does no harm.
func (l *log) remove() {
	if l == nil {
		return
	}
	ours := l.inPlace()
	if l.close(); ours {
		_ = os.Remove(l.file.Name())
	}
}

// recoverLog opens the log that a crash has left, and gives the writes in it.
// Messages call it name.
func recoverLog(path, name string, m mark) (_ *log, stream []byte, err error) {
	l := &log{mark: m}
	if l.file, err = os.OpenFile(path, os.O_RDWR, 0); errors.Is(err, fs.ErrNotExist) {
		return nil, nil, damaged("it was not closed, and %s, which has its latest changes, is missing. Put that back if it was moved", name)
	} else if err != nil {
		return nil, nil, err
	}
	if l.identity, err = l.file.Stat(); err == nil {
		stream, err = l.replay(name)
	}
	if err == nil {
		err = flushData(l.file) // the crash may have come before the last flush
	}
	if err != nil {
		l.close()
		return nil, nil, err
	}
	return l, stream, nil
}

// replay drops only a last commit that was never wholly written, and so never acknowledged.
func (l *log) replay(name string) (stream []byte, err error) {
	foreign := damaged("%s is not the log that has its latest changes. Put that back if it was moved", name)
	if l.identity.Size() != int64(l.Sectors)*sectorSize {
		return nil, foreign
	}
	ring := make([]byte, l.identity.Size())
	if err := readAt(l.file, ring, 0); err != nil {
		return nil, err
	}
	read := func(number uint64) (s sector, sound bool) {
		s = ring[number%l.Sectors*sectorSize:][:sectorSize]
		return s, s.sum() == l.checksum(number, s)
	}
	newest, ours := uint64(0), false
	for number := range l.Sectors {
		if s, sound := read(number); sound {
			newest, ours = max(newest, s.commit()), true
		}
	}
	if !ours {
		return nil, foreign
	}
	whole := 0 // how much of the stream is whole commits
	for commit, number := l.From, l.From; ; number++ {
		s, sound := read(number)
		if !sound || s.commit() != commit && newest > commit {
			return nil, damaged("its latest changes, in %s, are garbled", name)
		}
		if s.commit() != commit {
			l.next = commit
			return stream[:whole], nil
		}
		if stream = append(stream, s[sectorHead:]...); len(stream) >= whole+s.length() {
			whole, commit = whole+s.length(), number+1
			stream = stream[:whole]
		}
	}
}
