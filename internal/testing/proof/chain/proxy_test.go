//go:build unix

package chain

import (
	"bufio"
	"encoding/binary"
	"io"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
)

// proxy stands on a Unix socket between a server and the test's database.
type proxy struct {
	address string
	// commitsLeft counts down the commits that write. At the last, the connection is cut.
	commitsLeft atomic.Int32
	afterCommit atomic.Bool  // rather than just before it
	hanging     sync.RWMutex // while it is locked, nothing reaches the database
}

func (m machine) startProxy() *proxy {
	const socket = ".s.PGSQL.5432"
	address, err := url.Parse(m.data)
	m.must(err)
	dir, err := os.MkdirTemp("", "proxy") // a test's own folder is too long for a socket's name
	m.must(err)
	listener, err := net.Listen("unix", filepath.Join(dir, socket))
	m.must(err)
	m.Cleanup(func() { _, _ = listener.Close(), os.RemoveAll(dir) })
	settings := address.Query()
	database := filepath.Join(settings.Get("host"), socket)
	settings.Set("host", dir)
	address.RawQuery = settings.Encode()
	p := &proxy{address: address.String()}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go p.relay(client, database)
		}
	}()
	return p
}

func (p *proxy) relay(client net.Conn, socket string) {
	defer client.Close()
	database, err := net.Dial("unix", socket)
	if err != nil {
		return
	}
	defer database.Close()
	var committing atomic.Bool
	go func() {
		defer client.Close()
		for answers := bufio.NewReader(database); ; {
			message, err := readMessage(answers, 1)
			if err != nil || committing.Load() && message[0] == 'C' && fieldsOf(message)[0] == "COMMIT" {
				return
			}
			_, _ = client.Write(message) // the other half hears of a failure
		}
	}()
	requests, seen := bufio.NewReader(client), session{prepared: map[string]string{}}
	for typeBytes := 0; ; typeBytes = 1 { // the first message has no type
		message, err := readMessage(requests, typeBytes)
		if err != nil {
			return
		}
		if seen.commitsAWrite(message) && p.commitsLeft.Add(-1) == 0 {
			if !p.afterCommit.Load() {
				return
			}
			committing.Store(true)
		}
		p.hanging.RLock()
		_, _ = database.Write(message)
		p.hanging.RUnlock()
	}
}

// readMessage reads one of PostgreSQL's: a type, a length that counts itself, and the rest.
func readMessage(from *bufio.Reader, typeBytes int) ([]byte, error) {
	head, err := from.Peek(typeBytes + 4)
	if err != nil {
		return nil, err
	}
	message := make([]byte, typeBytes+int(binary.BigEndian.Uint32(head[typeBytes:])))
	_, err = io.ReadFull(from, message)
	return message, err
}

func fieldsOf(message []byte) []string { return strings.SplitN(string(message[5:]), "\x00", 3) }

// session follows the statements of one connection.
type session struct {
	prepared map[string]string
	wrote    bool
}

func (s *session) commitsAWrite(message []byte) bool {
	var sql string
	switch fields := fieldsOf(message); message[0] {
	case 'P': // parse
		s.prepared[fields[0]] = fields[1]
	case 'B': // bind
		sql = s.prepared[fields[1]]
	case 'Q': // a simple query
		sql = fields[0]
	}
	wrote := s.wrote
	s.wrote = wrote && sql != "commit" && sql != "rollback" || strings.Contains(sql, "insert into")
	return wrote && sql == "commit"
}
