package domain

import (
	"io"
	"sync"
	"sync/atomic"
)

// Parts is what the domain needs from outside.
type Parts struct {
	Store   Store
	Clock   Clock
	Random  io.Reader // for codes; it need not be safe for concurrent use
	Gateway Gateway   // only a practice venue uses it
}

// Office is one open box office: a part for each job, over one committer.
// Everything in it is safe for concurrent use.
type Office struct {
	Sales      Sales
	Payments   Payments
	Refunds    Refunds
	Reconciler Reconciler
	Programme  Programme
	Setup      Setup
	Waitlist   Waitlist
	Door       Door
	Gifts      Gifts
	Shifts     Shifts
	Staff      Staff
	Tills      Tills
	Tokens     Tokens
	History    History
	Feed       *Feed
	Clock      Clock

	core *core
}

// core is what the parts share.
type core struct {
	store   Store
	clock   Clock
	gateway Gateway
	dice    dice
	feed    Feed
	keys    keyClaims
	calls   bankCalls
	signIns sync.Mutex // one at a time, so that guesses cannot outrun their limit

	gate   sync.RWMutex
	closed bool // guarded by gate
	memory atomic.Pointer[memory]

	bankUnreachable atomic.Bool // as of the last question put to it
}

// Open loads what is unfinished, and nothing else. It starts nothing: see Reconciler.
func Open(parts Parts) (*Office, error) {
	c := &core{store: parts.Store, clock: parts.Clock, gateway: parts.Gateway, dice: dice{source: parts.Random}}
	if err := c.reload(); err != nil {
		return nil, err
	}
	if err := c.followZoneRules(); err != nil {
		return nil, err
	}
	return &Office{
		Sales: Sales{c}, Payments: Payments{c}, Refunds: Refunds{c}, Reconciler: Reconciler{c},
		Programme: Programme{c}, Setup: Setup{c}, Waitlist: Waitlist{c}, Door: Door{c}, Gifts: Gifts{c},
		Shifts: Shifts{c}, Staff: Staff{c}, Tills: Tills{c}, Tokens: Tokens{c}, History: History{c},
		Feed: &c.feed, Clock: c.clock, core: c,
	}, nil
}

// Venue is the venue as last set up, or nil before that. It never waits.
func (o *Office) Venue() *Venue { return o.core.memory.Load().venue }

// Read runs view on one consistent state of the records, for reports and the
// audit. view must not call the office.
func (o *Office) Read(view func(Records) error) error {
	if _, err := o.core.enter(false); err != nil {
		return err
	}
	// A long report must not hold the gate against a manager's change.
	o.core.leave(false)
	return o.core.store.Read(view)
}

// Close refuses all further steps, and stops waiting for the bank. Open
// payments stay pinned for the next start. The caller closes the Store.
func (o *Office) Close() {
	o.core.gate.Lock()
	o.core.closed = true
	o.core.gate.Unlock()
	o.core.calls.abandon()
}

// enter takes the gate, first recovering from a failed commit if there was one.
func (c *core) enter(alone bool) (*memory, error) {
	for {
		if alone {
			c.gate.Lock()
		} else {
			c.gate.RLock()
		}
		mem, closed := c.memory.Load(), c.closed
		if !closed && !mem.stale.Load() {
			return mem, nil
		}
		c.leave(alone)
		if closed {
			return nil, Refuse(ErrStorage, "The box office is closing. Try again in a moment.")
		}
		if err := c.recover(); err != nil {
			return nil, err
		}
	}
}

func (c *core) leave(alone bool) {
	if alone {
		c.gate.Unlock()
	} else {
		c.gate.RUnlock()
	}
}

// recover goes by what the file holds, since a commit that returned an error
// may still be there.
func (c *core) recover() error {
	c.gate.Lock()
	defer c.gate.Unlock()
	if c.closed || !c.memory.Load().stale.Load() {
		return nil
	}
	if err := c.store.Reopen(); err != nil {
		return storageFailure(err)
	}
	defer c.feed.publish(nil)
	return c.reload()
}

func storageFailure(err error) error {
	if CodeOf(err) != ErrFailed {
		return err
	}
	return Refuse(ErrStorage, "The data file could not be written (%v). Make room on the disk or mend it, then try again.", err)
}
