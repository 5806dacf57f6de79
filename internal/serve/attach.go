package serve

import (
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"encoding/json"
	"errors"
	"io"
	"net"
	"time"

	"golang.org/x/crypto/ssh"

	"boxoffice/internal/caller"
)

var (
	// ErrNoOwner means that nobody took the call, so nothing has been done.
	ErrNoOwner = errors.New("no owner answered")
	// ErrCutOff means that the call was taken but not finished. It should be
	// sent again, with the same Memo.
	ErrCutOff = errors.New("the owner has gone")
)

// Attach runs the caller's command line in the process that owns a folder, and
// returns its exit code.
func Attach(ctx context.Context, dir string, kind Kind, from caller.Caller) (int, error) {
	connection, err := dial(dir)
	if err != nil {
		return 0, ErrNoOwner
	}
	defer connection.Close()
	defer context.AfterFunc(ctx, func() { _ = connection.Close() })()
	channel, requests, err := openCall(connection, kind, from.Files)
	if err != nil {
		return 0, ErrNoOwner
	}
	sent := call{Args: from.Args, Env: from.Env, Dir: from.Files.Dir, Memo: from.Memo}
	if kind == Counter {
		return attachCounter(channel, requests, sent, from)
	}
	if err := gob.NewEncoder(channel).Encode(sent); err != nil {
		return 0, ErrCutOff
	}
	if kind == Service {
		out := &witness{Writer: from.Out}
		from.Out = out
		code, err := follow(channel, requests, from)
		return code, cmp.Or(out.err, err) // another owner would not mend the output
	}
	var out, notes bytes.Buffer
	held := from
	held.Out, held.Err = &out, &notes
	code, err := follow(channel, requests, held)
	if err != nil {
		return 0, err
	}
	_ = connection.Close() // a slow reader of the output must not keep the owner
	_, _ = notes.WriteTo(from.Err)
	_, err = out.WriteTo(from.Out)
	return code, err
}

func openCall(connection net.Conn, kind Kind, files caller.Files) (ssh.Channel, <-chan *ssh.Request, error) {
	_ = connection.SetDeadline(time.Now().Add(handshakeLimit))
	// The folder's permissions say who the owner is; its key is made up afresh each time.
	config := &ssh.ClientConfig{HostKeyCallback: ssh.InsecureIgnoreHostKey()}
	config.KeyExchanges = []string{ssh.KeyExchangeCurve25519}
	conn, wanted, global, err := ssh.NewClientConn(connection, "", config)
	if err != nil {
		return nil, nil, err
	}
	go ssh.DiscardRequests(global)
	go supply(wanted, files)
	channel, requests, err := conn.OpenChannel(callChannel, []byte(kind))
	return channel, requests, cmp.Or(err, connection.SetDeadline(time.Time{}))
}

// supply reads the files that the owner asks for.
func supply(wanted <-chan ssh.NewChannel, files caller.Files) {
	for opening := range wanted {
		if channel, requests, err := opening.Accept(); err == nil {
			go ssh.DiscardRequests(requests)
			_ = gob.NewEncoder(channel).Encode(readForOwner(files, string(opening.ExtraData()))) // the owner notices
			_ = channel.Close()
		}
	}
}

// follow passes a call's output on until it ends.
func follow(channel ssh.Channel, requests <-chan *ssh.Request, to caller.Caller) (int, error) {
	copied := make(chan error, 2)
	pass := func(to io.Writer, from io.Reader) {
		_, err := io.Copy(to, from)
		copied <- err
		if err != nil {
			_ = channel.Close()
		}
	}
	go pass(to.Out, channel)
	go pass(to.Err, channel.Stderr())
	var status *exitStatus
	for request := range requests {
		var memo caller.Memo
		var exit exitStatus
		switch {
		case request.Type == exitStatusRequest && ssh.Unmarshal(request.Payload, &exit) == nil:
			status = &exit
		case request.Type == memoRequest && json.Unmarshal(request.Payload, &memo) == nil:
			to.Remember(memo)
		}
	}
	if err := cmp.Or(<-copied, <-copied); err != nil || status == nil {
		return 0, ErrCutOff
	}
	return int(status.Code), nil
}
