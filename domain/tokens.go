package domain

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
)

// DefaultMaxHeld is how many seats a sell token may hold at once, unless it is given a cap.
const DefaultMaxHeld = 100

// Tokens issues and checks the HTTP API's bearer tokens. A token's name is
// also its till.
type Tokens struct{ core *core }

// List is every token that has not been revoked.
func (t Tokens) List() []Token { return t.core.memory.Load().roster.Tokens }

// Add issues a token with the given Name, Scope, MaxHeld and TakesPayment.
// Only a hash of the secret is kept, so the replay of a key returns none.
func (t Tokens) Add(req Request, token Token) (secret string, err error) {
	if token.Name, err = requireText("token name", token.Name); err != nil {
		return "", err
	}
	switch {
	case !slices.Contains([]Right{MaySell, MayAdmit, MayManage}, token.Scope):
		return "", Refuse(ErrInvalidInput, "The scope is %q, %q or %q, not %q.", MaySell, MayAdmit, MayManage, token.Scope)
	case token.MaxHeld < 0:
		return "", Refuse(ErrInvalidInput, "The cap on held seats cannot be negative.")
	case token.MaxHeld == 0:
		token.MaxHeld = DefaultMaxHeld
	}
	err = t.core.editRoster(managerChange(req, "token-add", token), func(st *step, roster *Roster) (string, error) {
		if slices.ContainsFunc(roster.Tokens, func(other Token) bool { return strings.EqualFold(other.Name, token.Name) }) {
			return "", Refuse(ErrInvalidInput, "There is already a token called %q. Revoke it, or choose another name.", token.Name)
		}
		if roster.namesTill(token.Name) {
			return "", Refuse(ErrInvalidInput, "%q is the name of a till. Choose another for the token.", token.Name)
		}
		// A token opens shifts in its own name, and those pass to its successor.
		if shift, open := st.share().shifts[Till(token.Name).key()]; open && !strings.EqualFold(shift.OpenedBy, token.Name) {
			return "", Refuse(ErrInvalidInput, "A till called %s has a shift open. Cash it up first, or choose another name for the token.", shift.Till)
		}
		secret = "bo_" + st.core.dice.draw(40)
		token.Hash, token.Created = hashToken(secret), st.now
		roster.Tokens = append(roster.Tokens, token)
		return fmt.Sprintf("Token %s added with the scope %s", token.Name, token.Scope), nil
	})
	if err != nil {
		return "", err
	}
	return secret, nil
}

// Revoke ends a token at once.
func (t Tokens) Revoke(req Request, name string) error {
	return t.core.editRoster(managerChange(req, "token-revoke", name), func(_ *step, roster *Roster) (string, error) {
		if !remove(&roster.Tokens, func(token Token) bool { return strings.EqualFold(token.Name, name) }) {
			return "", Refuse(ErrNotFound, "There is no token called %q.", name)
		}
		return "Token " + CleanText(name) + " revoked", nil
	})
}

// Authenticate finds the token that a secret belongs to.
func (t Tokens) Authenticate(secret string) (Actor, Token, error) {
	hash, roster := hashToken(secret), t.core.memory.Load().roster
	token, found := find(roster.Tokens, func(token Token) bool { return token.Hash == hash })
	if !found {
		return Actor{}, token, Refuse(ErrSignInRequired, "That token is not known, or has been revoked.")
	}
	if roster.Unconfirmed {
		return Actor{}, Token{}, Refuse(ErrRestorePending, "The box office has been restored from a backup, and its tokens are not yet confirmed. Try again later.")
	}
	return Actor{kind: tokenActor, name: token.Name, secret: hash}, token, nil
}

// namesTill reports whether a name is a registered till's, or one that any counter may be given.
func (r Roster) namesTill(name string) bool {
	_, numbered := numberedTill(name)
	return numbered || slices.ContainsFunc(r.Tills, func(till TillSetup) bool { return till.Name.Is(Till(name)) })
}

// tillOf is where a token acts. Format 1 let a token have a till's name, and
// such a token must not share that till's drawer.
func (r Roster) tillOf(token Token) Till {
	if r.namesTill(token.Name) {
		return Till(token.Name + " (token)")
	}
	return Till(token.Name)
}

func (r Roster) checkNotToken(till Till) error {
	if slices.ContainsFunc(r.Tokens, func(token Token) bool { return till.Is(r.tillOf(token)) }) {
		return Refuse(ErrInvalidInput, "%s is a token's name. Choose another for the till.", till)
	}
	return nil
}

// hashToken can be quick because the secret is long and random.
func hashToken(secret string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(secret))) }

func (st *step) trackTokenHold(sale *Sale) {
	switch {
	case sale.Token == "":
	case sale.End == NotEnded:
		remember(st, st.share().tokenHolds, sale.ID, sale)
	default:
		forget(st, st.share().tokenHolds, sale.ID)
	}
}

// checkTokenCap keeps one client from holding the whole cinema. It counts the
// hold just put, and a seatless hold as one seat.
func (st *step) checkTokenCap(sale *Sale) error {
	token, isToken := st.roster.token(st.req.Who)
	if !isToken || token.Scope != MaySell {
		return nil
	}
	held := 0
	for _, other := range st.share().tokenHolds {
		if other.Token == sale.Token && other.Live(st.now) {
			held += max(1, len(other.Quote.Seats()))
		}
	}
	if held > token.MaxHeld {
		return Refuse(ErrTooManyHeld, "This token may hold %s at once. Pay for some or release them first.", Count(token.MaxHeld, "seat"))
	}
	return nil
}
