package domain

import (
	"errors"
	"sync"
	"time"
)

// bankPatience is how long a charge is waited for before the reconciler takes over.
const bankPatience = 30 * time.Second

// charge asks the bank for a pinned sale's money. The pin is on disk, and no lock is held.
func (c *core) charge(call *bankCall, sale *Sale) {
	pin, _ := sale.Pin()
	stopWaiting := c.clock.AfterFunc(bankPatience, func() { c.calls.finish(call, nil) })
	c.gateway.Charge(Charge{Key: call.key, Amount: pin.Paid(ByCard), Card: pin.Card}, func(state ChargeState, err error) {
		if errors.Is(err, ErrBankRefused) {
			state, err = Voided, nil
		}
		var settled *Sale
		if err == nil {
			// If this cannot be written, the pin stays and the reconciler asks again.
			settled, _ = c.settle(sale.ID, pin.Number, state)
		}
		stopWaiting()
		c.calls.finish(call, settled)
	})
}

// settle applies the bank's answer about one attempt.
func (c *core) settle(code Code, attempt int, state ChargeState) (*Sale, error) {
	return run(c, ownWork, func(st *step) (*Sale, error) {
		seats, sale, err := st.lockSale(code, ErrNoSuchHold)
		if err != nil {
			return nil, err
		}
		return seats.answer(st, sale, attempt, state), nil
	})
}

// answer acts on an outcome only while its attempt is still the open one, so a
// repeated or stale answer changes nothing.
func (s *ShowSeats) answer(st *step, sale *Sale, number int, state ChargeState) *Sale {
	attempt, open := sale.OpenAttempt()
	switch {
	case !open || attempt.Number != number || state == Pending || state == Unseen:
		return sale
	case sale.Pinned() && state == Approved:
		return s.sell(st, sale)
	case sale.Pinned():
		return s.unpin(st, sale, state)
	}
	// The hold was withdrawn meanwhile, so there are no seats to sell.
	sale, attempt = st.closeAttempt(sale, state)
	if state == Approved {
		charge, _ := attempt.Charge()
		entry := aboutAttempt(sale, attempt, EventLateMoney)
		entry.Tally = Tally{Card: charge.Amount, Unsold: charge.Amount}
		st.note(entry)
		st.owe(sale, Refund{
			To: ByCard, Amount: charge.Amount, Charge: charge.Charge, Till: attempt.Till,
			Reason: "approved after the hold was withdrawn", Reverses: Tally{Unsold: -charge.Amount},
		})
	} else {
		st.noteUnpaid(sale, attempt)
	}
	s.put(st, sale)
	return sale
}

// bankCalls is the charges that this process is still waiting for.
type bankCalls struct {
	mu    sync.Mutex
	byKey map[PaymentKey]*bankCall
}

type bankCall struct {
	key      PaymentKey
	done     chan struct{}
	finished bool
	settled  *Sale // nil if the call ended with no answer on disk
}

func (b *bankCalls) begin(key PaymentKey) *bankCall {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.byKey == nil {
		b.byKey = map[PaymentKey]*bankCall{}
	}
	b.byKey[key] = &bankCall{key: key, done: make(chan struct{})}
	return b.byKey[key]
}

func (b *bankCalls) running(key PaymentKey) *bankCall {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.byKey[key]
}

// finish ends a call, which may be nil or already finished.
func (b *bankCalls) finish(call *bankCall, settled *Sale) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.finishLocked(call, settled)
}

func (b *bankCalls) finishLocked(call *bankCall, settled *Sale) {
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

// outcome is the sale as the call settled it, or nil.
func (call *bankCall) outcome(wait bool) *Sale {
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
