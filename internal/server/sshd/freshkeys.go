package sshd

import (
	"context"
	"io"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/ssh"
)

// freshKeys is a remote till's keyboard, less what was typed while no counter
// could show it: before the session began, or while this process was suspended.
// Plain ssh keeps such keys and sends them all at once, and they would sell.
type freshKeys struct {
	*io.PipeReader
	channel ssh.Channel
	awake   atomic.Pointer[time.Time] // when this process last ran with no old keys on their way
}

// readFreshKeys reads a channel until ctx ends. Keys that are already waiting
// are kept only if they come from a script, which types without looking.
func readFreshKeys(ctx context.Context, channel ssh.Channel, scripted bool) io.Reader {
	reader, writer := io.Pipe()
	context.AfterFunc(ctx, func() { _ = reader.Close() })
	k := &freshKeys{PipeReader: reader, channel: channel}
	k.awake.Store(new(time.Time))
	if scripted {
		k.awake.Store(new(time.Now()))
	}
	go k.pass(writer)
	k.catchUp()
	go func() {
		for ctx.Err() == nil {
			time.Sleep(checkEvery)
			k.catchUp()
		}
	}()
	return k
}

func (k *freshKeys) behind() bool { return time.Since(*k.awake.Load()) > stallLimit }

func (k *freshKeys) pass(to *io.PipeWriter) {
	defer to.Close()
	buffer := make([]byte, 4<<10)
	for {
		n, err := k.channel.Read(buffer)
		if err == nil && !k.behind() {
			_, err = to.Write(buffer[:n])
		}
		if err != nil {
			return
		}
	}
}

// catchUp asks the till a question, since its old keys arrive before its answer.
func (k *freshKeys) catchUp() {
	const drain = 100 * time.Millisecond // for pass to drop those that have just come, even on a busy machine
	if k.behind() {
		_, _ = k.channel.SendRequest(keepAliveRequest, true, nil) // a failure ends the session
		time.Sleep(drain)
	}
	k.awake.Store(new(time.Now()))
}
