package domain

import (
	"strconv"
	"strings"
	"time"
)

// Till names a place where money is taken. Its drawer, printer and holds follow the name.
type Till string

// DefaultTill is where a command acts unless it names another.
const DefaultTill Till = "Till 1"

// Key is an idempotency key: a repeat of the same request under it does
// nothing, and gets the first answer with its records as they now stand.
type Key string

// Request says who asks for a change, where, and under which key.
type Request struct {
	Who      Actor
	Approver Actor // a manager who has approved this one request by PIN
	Till     Till
	Key      Key // optional
	// Try, if set, lets this sending of the request count only once. Its caller ends it with Tokens.EndTry.
	Try *Try
	// Preview works the change out and returns its result, but keeps nothing.
	Preview bool
	// Replayed, if set, is where a keyed step writes when its answer was first
	// given, or the zero time if that is now.
	Replayed *time.Time
	// Confirms says that the caller will report, with Refunds.ConfirmCash, whether
	// cash that this request pays out was handed over. Screens do.
	Confirms bool
	// OpensDrawer, if set, is made true once the request has committed something
	// for which its till's drawer must open. A preview or a replay never does.
	OpensDrawer *bool
}

// Nonce is what is stored of a try at a change, so that the try counts only
// once. Nonces are all of one length, and sort by their time.
type Nonce string

// Try is one sending of a request. A retry has the same Key, but is a new Try.
type Try struct {
	Nonce Nonce
	Made  time.Time // by the sender's clock
	Spent bool      // a step has stored the nonce, or found it stored
}

// Actor is someone whose identity has been checked. Roster.WithPIN,
// Roster.WithToken and FolderOwner make one; what an actor may do is looked
// up afresh at every step. The zero Actor is whoever stands at a counter, who
// may do everything until the venue has staff.
type Actor struct {
	kind actorKind
	name string
	// secret is the hash that was proved, so a new PIN or token under an old
	// name signs the old one out.
	secret string
	Till   Till // where a member of staff signed in
}

type actorKind int

const (
	anonymousActor actorKind = iota
	ownerActor
	staffActor
	tokenActor
	systemActor
)

// FolderOwner is someone who could open the data file anyway, or a till
// registered as a manager's. They are a manager.
func FolderOwner(name string) Actor { return Actor{kind: ownerActor, name: CleanText(name)} }

// Name is what the journal calls the actor; it is empty for the zero Actor.
func (a Actor) Name() string { return a.name }

// Program is the box office itself, sweeping or reconciling.
var Program = Actor{kind: systemActor}

// IsToken reports whether the actor is a kiosk or a website.
func (a Actor) IsToken() bool { return a.kind == tokenActor }

// IsStaff reports whether the actor has signed in with a PIN.
func (a Actor) IsStaff() bool { return a.kind == staffActor }

// Right is something that an actor may be allowed to do.
type Right string

// A manager has all three.
const (
	MaySell   Right = "sell"
	MayAdmit  Right = "door"
	MayManage Right = "manage"
)

// ParseTill reads a till's name as typed: "2" and "till 2" are both Till 2.
func ParseTill(text string) (Till, error) {
	name, err := RequireText("till name", text)
	if till, numbered := numberedTill(name); numbered {
		return till, nil
	}
	return Till(name), err
}

func numberedTill(name string) (till Till, numbered bool) {
	n, err := strconv.ParseUint(strings.TrimSpace(strings.TrimPrefix(strings.ToLower(name), "till")), 10, 16)
	return Till("Till " + strconv.FormatUint(n, 10)), err == nil
}

// Is reports whether two names mean the same till.
func (t Till) Is(other Till) bool { return strings.EqualFold(string(t), string(other)) }

// Key is the name in the one letter case that lookups use.
func (t Till) Key() Till { return Till(strings.ToLower(string(t))) }
