package domain

import (
	"slices"
	"time"
)

// operation describes a step before it runs.
type operation struct {
	Request
	right Right
	name  string // with args, what an idempotency key is tied to
	args  any
	alone bool // it changes the venue, the programme or the roster
	first bool // it may run before there is a venue
	hint  bool // it only looks, and need not wait for the disk
}

// ownWork is a step that the program takes by itself, or one that only looks.
var ownWork = operation{Request: Request{Who: Actor{kind: systemActor}}}

// glance is a look that may see a change before it is on disk.
var glance = operation{Request: ownWork.Request, hint: true}

// step is one change in the making.
type step struct {
	*memory
	core    *core
	req     Request
	alone   bool
	now     time.Time
	locked  []*ShowSeats
	sharing bool // it holds the shared lock
	managed bool // it needed a manager
	change  Change
	undo    []func()
	failure error // of a read made where no error could be returned
}

// run takes one step: see the package comment.
func run[T any](c *core, op operation, decide func(*step) (T, error)) (T, error) {
	var result T
	release, err := c.keys.claim(&op)
	if err != nil {
		return result, err
	}
	defer release()
	st := &step{core: c, req: op.Request, alone: op.alone}
	if st.memory, err = c.enter(op.alone); err != nil {
		return result, err
	}
	commits, err := st.decideAndQueue(op, func() error { return keyed(st, op, &result, decide) })
	if !op.hint {
		if failed := st.wait(commits...); failed != nil {
			err = st.remindOfCash(failed)
		} else {
			st.dropAbandoned()
		}
	}
	st.giveBack(st.locked, st.now)
	if err != nil {
		var none T
		return none, err
	}
	if len(st.change.Journal) > 0 {
		c.feed.publish(st.change.Journal)
	}
	return result, nil
}

// decideAndQueue is the part of a step that holds locks. It returns the
// commits that the answer depends on.
func (st *step) decideAndQueue(op operation, decide func() error) ([]Commit, error) {
	defer st.core.leave(op.alone)
	defer st.unlock()
	// Only a panic leaves anything to undo here. A server may survive one, and
	// must not go on from half a step.
	defer st.rollBack()
	if op.alone {
		// Such a step reads the file directly, so the queue must be empty.
		if err := st.wait(st.core.store.Submit(&Change{})); err != nil {
			return nil, err
		}
	}
	st.readClock()
	err := st.admit(op)
	if err == nil && !op.first && st.venue.ZoneMissing {
		err = Refuse(ErrNoVenue, "This machine does not know the venue's time zone, %q. Correct it in the venue file and run \"boxoffice setup\": every show keeps its time.", st.venue.Zone)
	}
	if err == nil {
		err = decide()
	}
	if st.failure != nil {
		err = st.failure
	}
	if err != nil || op.Preview {
		st.rollBack()
		st.change = Change{}
	}
	if len(st.change.Journal) == 0 && st.change.Key == nil {
		return st.lastCommits(), err
	}
	commit := st.submit()
	if op.alone {
		return nil, st.waitAndReload(commit)
	}
	return []Commit{commit}, nil
}

func (st *step) submit() Commit {
	commit := st.core.store.Submit(&st.change)
	st.undo = nil
	for _, seats := range st.locked {
		seats.last = commit
	}
	if st.sharing {
		st.shared.last = commit
	}
	return commit
}

func (st *step) lastCommits() []Commit {
	var commits []Commit
	for _, seats := range st.locked {
		commits = append(commits, seats.last)
	}
	if st.sharing {
		commits = append(commits, st.shared.last)
	}
	return commits
}

func (st *step) wait(commits ...Commit) error {
	for _, commit := range commits {
		if commit == nil {
			continue
		}
		if err := commit.Wait(); err != nil {
			st.stale.Store(true)
			return storageFailure(err)
		}
	}
	return nil
}

func (st *step) waitAndReload(commit Commit) error {
	if err := st.wait(commit); err != nil {
		return err
	}
	st.stale.Store(true) // so that, if the reload fails, the next step tries again
	return st.core.reload()
}

func (st *step) rollBack() {
	for _, undo := range slices.Backward(st.undo) {
		undo()
	}
	st.undo = nil
}

// readClock keeps times in the form in which the store gives them back.
func (st *step) readClock() { st.now = st.core.clock.Now().UTC() }

// share takes the shared lock, if the step does not have it yet. No show may
// be locked after it.
func (st *step) share() *shared {
	if !st.sharing {
		st.shared.mu.Lock()
		st.sharing = true
	}
	return &st.shared
}

func (st *step) unlock() {
	if st.sharing {
		st.shared.mu.Unlock()
	}
	for _, seats := range st.locked {
		seats.vacated = false
		seats.mu.Unlock()
	}
}

// note adds to the journal. Every change has at least one entry, and money
// moves only here, which is what keeps shifts and reports in agreement.
func (st *step) note(entry Entry) {
	entry.At, entry.Day = st.now, st.newVenue().DayOf(st.now)
	if entry.Who == "" && entry.Event != EventExpired {
		entry.Who = st.req.Who.name
	}
	if st.managed {
		entry.Approver = st.req.Approver.name
	}
	if entry.Till == "" {
		entry.Till = st.req.Till
	}
	if entry.Tally != (Tally{}) || entry.Event == EventSold {
		entry.Shift = st.countInShift(entry)
	}
	st.change.Journal = append(st.change.Journal, entry)
}

// about starts a journal entry about a sale.
func about(sale *Sale, event Event) Entry {
	return Entry{Event: event, Stem: sale.ID.Stem(), Sale: sale.ID, Seats: sale.Quote.Seats(), Amount: sale.Quote.Total()}
}

// remember sets a map entry in a way that the step can undo.
func remember[K comparable, V any](st *step, in map[K]V, key K, value V) {
	undoLater(st, in, key)
	in[key] = value
}

// forget deletes a map entry in a way that the step can undo.
func forget[K comparable, V any](st *step, in map[K]V, key K) {
	undoLater(st, in, key)
	delete(in, key)
}

func undoLater[K comparable, V any](st *step, in map[K]V, key K) {
	old, had := in[key]
	st.undo = append(st.undo, func() {
		if had {
			in[key] = old
		} else {
			delete(in, key)
		}
	})
}
