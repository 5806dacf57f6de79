package domain

import (
	"cmp"
	"strconv"
	"strings"
)

// ParseTill reads a till's name as typed: "2" and "till 2" are both Till 2.
func ParseTill(text string) (Till, error) {
	name, err := requireText("till name", text)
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

func (t Till) key() Till { return Till(strings.ToLower(string(t))) }

// admit checks that the operation may run at all, by the roster as it is now.
func (st *step) admit(op operation) error {
	if st.venue == nil && !op.first {
		return Refuse(ErrNoVenue, "No venue is set up in this data folder. Run \"boxoffice setup VENUE.toml\" first; \"boxoffice setup --example\" prints a file to start from.")
	}
	switch op.Who.kind {
	case systemActor:
		return nil
	case tokenActor:
		st.req.Till = st.roster.tillOf(Token{Name: op.Who.name})
	default:
		st.req.Till = cmp.Or(st.req.Till, DefaultTill)
	}
	if !st.roster.knows(op.Who) {
		return cmp.Or(st.roster.checkConfirmed(), Refuse(ErrSignInRequired, "Sign in first."))
	}
	if op.right == MayManage {
		return st.needManager("This")
	}
	if !st.roster.Allows(op.Who, op.right) {
		return Refuse(ErrForbidden, "This needs a token with the scope %q.", op.right)
	}
	if op.right == MaySell && st.recovery != nil && !st.recovery.Acknowledged {
		return Refuse(ErrRestorePending, "The data was restored from a backup. A manager must acknowledge the lost period, under \"needs attention\", before selling.")
	}
	if st.atCounter() && op.name != "shift-close" { // a token cannot cash itself up
		return st.roster.checkNotToken(st.req.Till)
	}
	return nil
}

// needManager refuses unless a manager asks or has approved. A preview needs
// none, so that the manager can be shown what they are approving.
func (st *step) needManager(what string) error {
	st.managed = true
	switch approver := st.req.Approver; {
	case st.roster.Allows(st.req.Who, MayManage):
		return nil
	case st.req.Who.kind == tokenActor:
		return Refuse(ErrForbidden, "%s needs a token with the scope %q.", what, MayManage)
	case st.req.Preview, approver.kind == staffActor && st.roster.Allows(approver, MayManage):
		return nil
	}
	return Refuse(ErrManagerRequired, "%s needs a manager's PIN.", what)
}

// Allows reports whether the actor has the right without anyone's approval.
func (r Roster) Allows(who Actor, right Right) bool {
	if !r.knows(who) {
		return false
	}
	switch who.kind {
	case staffActor:
		member, _ := r.member(who)
		return right != MayManage || member.Role == Manager
	case tokenActor:
		token, _ := r.token(who)
		return token.Scope == right || token.Scope == MayManage
	default:
		return true
	}
}

func (r Roster) knows(who Actor) (known bool) {
	switch who.kind {
	case anonymousActor:
		known = len(r.Staff) == 0
	case staffActor:
		_, known = r.member(who)
		known = known && !r.Unconfirmed
	case tokenActor:
		_, known = r.token(who)
		known = known && !r.Unconfirmed
	default:
		known = true
	}
	return known
}

func (r Roster) member(who Actor) (Member, bool) {
	return find(r.Staff, func(m Member) bool { return m.PINHash == who.secret && m.Name == who.name })
}

func (r Roster) token(who Actor) (Token, bool) {
	return find(r.Tokens, func(t Token) bool { return who.kind == tokenActor && t.Hash == who.secret })
}

// maySee keeps a sell token to its own holds and bookings.
func (st *step) maySee(sale *Sale) bool {
	if st.req.Who.kind != tokenActor {
		return true
	}
	token, known := st.roster.token(st.req.Who)
	return known && (token.Scope != MaySell || sale.Token == token.Name)
}

// atCounter reports whether a person with a drawer is making the request.
func (st *step) atCounter() bool {
	return st.req.Who.kind != tokenActor && st.req.Who.kind != systemActor
}
