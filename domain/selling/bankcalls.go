package selling

import (
	"sync"
	"time"

	"boxoffice/domain"
)

// BankPatience is how long a charge is waited for before the reconciler takes over.
const BankPatience = 30 * time.Second

// bankCalls is the charges that this process is still waiting for.
type bankCalls struct {
	mu    sync.Mutex
	byKey map[domain.PaymentKey]*bankCall
}

type bankCall struct {
	key      domain.PaymentKey
	done     chan struct{}
	finished bool
	settled  domain.Order // nil if the call ended with no answer on disk
}

func (b *bankCalls) begin(key domain.PaymentKey) *bankCall {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.byKey[key] = &bankCall{key: key, done: make(chan struct{})}
	return b.byKey[key]
}

func (b *bankCalls) running(key domain.PaymentKey) *bankCall {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.byKey[key]
}

// finish ends a call, which may be nil or already finished.
func (b *bankCalls) finish(call *bankCall, settled domain.Order) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.finishLocked(call, settled)
}

func (b *bankCalls) finishLocked(call *bankCall, settled domain.Order) {
	if call == nil || call.finished {
		return
	}
	call.finished, call.settled = true, settled
	close(call.done)
	// After a failed commit, a newer call may have the same key.
	if b.byKey[call.key] == call {
		delete(b.byKey, call.key)
	}
}

func (b *bankCalls) abandon() {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, call := range b.byKey {
		b.finishLocked(call, nil)
	}
}

// outcome is the holds as the call settled them, or nil.
func (call *bankCall) outcome(wait bool) domain.Order {
	if call == nil {
		return nil
	}
	if wait {
		<-call.done
	}
	select {
	case <-call.done:
		return call.settled
	default:
		return nil
	}
}
