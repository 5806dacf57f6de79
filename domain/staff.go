package domain

import (
	"crypto/pbkdf2"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"
)

// A till that has seen pinTries wrong PINs within pinLockout takes no more.
// A right PIN does not reset the count, or a clerk could use their own to go
// on guessing a manager's.
const (
	pinTries   = 5
	pinLockout = 5 * time.Minute
	pinRounds  = 600_000 // of PBKDF2-SHA256
)

// Staff signs people in. A venue needs none; once it has any, every counter asks for a PIN.
type Staff struct{ core *core }

// Roster is the present roster. It never waits.
func (s Staff) Roster() Roster { return s.core.memory.Load().roster }

// Put adds a member, or gives one a new role and PIN. The first must be a manager.
func (s Staff) Put(req Request, name string, role Role, pin string) error {
	name, err := requireText("name", name)
	switch {
	case err != nil:
		return err
	case role != Clerk && role != Manager:
		return Refuse(ErrInvalidInput, "The role is %q or %q, not %q.", Clerk, Manager, role)
	case len(pin) < 4 || len(pin) > 12 || strings.Trim(pin, "0123456789") != "":
		return Refuse(ErrInvalidInput, "A PIN has from 4 to 12 digits.")
	}
	s.core.signIns.Lock() // so that two first members agree on the salt
	defer s.core.signIns.Unlock()
	salt := s.Roster().Salt
	if salt == "" {
		salt = s.core.dice.draw(26)
	}
	member := Member{Name: name, Role: role}
	if member.PINHash, err = hashPIN(pin, salt); err != nil {
		return err
	}
	return s.core.editRoster(managerChange(req, "staff-put", member), func(_ *step, roster *Roster) (string, error) {
		roster.Staff = slices.DeleteFunc(roster.Staff, func(m Member) bool { return strings.EqualFold(m.Name, name) })
		if slices.ContainsFunc(roster.Staff, func(m Member) bool { return m.PINHash == member.PINHash }) {
			return "", Refuse(ErrInvalidInput, "Someone else has that PIN. Choose another.")
		}
		roster.Staff, roster.Salt = append(roster.Staff, member), salt
		return fmt.Sprintf("%s is a %s", name, role), roster.checkManaged()
	})
}

// Remove takes a member off the staff, which signs them out everywhere.
func (s Staff) Remove(req Request, name string) error {
	return s.core.editRoster(managerChange(req, "staff-remove", name), func(_ *step, roster *Roster) (string, error) {
		if !remove(&roster.Staff, func(m Member) bool { return strings.EqualFold(m.Name, name) }) {
			return "", Refuse(ErrNotFound, "Nobody on the staff is called %q.", name)
		}
		return CleanText(name) + " has left the staff", roster.checkManaged()
	})
}

func (r Roster) checkManaged() error {
	if len(r.Staff) > 0 && !slices.ContainsFunc(r.Staff, func(m Member) bool { return m.Role == Manager }) {
		return Refuse(ErrInvalidInput, "The staff need a manager, or nobody could approve anything at the counter. Add a manager first.")
	}
	return nil
}

// SignIn finds whose PIN this is. The Actor serves as a Request's Who or Approver.
func (s Staff) SignIn(till Till, pin string) (Actor, error) {
	s.core.signIns.Lock()
	defer s.core.signIns.Unlock()
	roster, now := s.Roster(), s.core.clock.Now()
	if err := roster.checkConfirmed(); err != nil {
		return Actor{}, err
	}
	recent := slices.DeleteFunc(slices.Clone(roster.WrongPINs), func(w WrongPIN) bool { return now.Sub(w.At).Abs() >= pinLockout })
	here := slices.DeleteFunc(slices.Clone(recent), func(w WrongPIN) bool { return !w.Till.Is(till) })
	if len(here) >= pinTries {
		return Actor{}, Refuse(ErrPINLocked, "Too many wrong PINs at %s. Try again in %s.", till, brief(here[0].At.Add(pinLockout).Sub(now).Round(time.Second)))
	}
	hash, err := hashPIN(pin, roster.Salt)
	if err != nil {
		return Actor{}, err
	}
	if member, found := find(roster.Staff, func(m Member) bool { return m.PINHash == hash }); found {
		return Actor{kind: staffActor, name: member.Name, secret: hash, till: till}, nil
	}
	op := ownWork
	op.alone, op.Till = true, till
	if err := s.core.editRoster(op, func(st *step, roster *Roster) (string, error) {
		roster.WrongPINs = slices.Concat(recent, []WrongPIN{{Till: till, At: st.now}})
		return "A wrong PIN was entered", nil
	}); err != nil {
		return Actor{}, err
	}
	return Actor{}, Refuse(ErrWrongPIN, "That PIN is not right.")
}

func hashPIN(pin, salt string) (string, error) {
	hash, err := pbkdf2.Key(sha256.New, pin, []byte(salt), pinRounds, sha256.Size)
	return fmt.Sprintf("%x", hash), err
}

// editRoster lets edit change a copy of the roster and say what it did.
func (c *core) editRoster(op operation, edit func(*step, *Roster) (string, error)) error {
	_, err := run(c, op, func(st *step) (struct{}, error) {
		roster := st.roster
		roster.Staff, roster.Tills, roster.Tokens = slices.Clone(roster.Staff), slices.Clone(roster.Tills), slices.Clone(roster.Tokens)
		detail, err := edit(st, &roster)
		st.change.Roster = &roster
		st.note(Entry{Event: EventRoster, Detail: detail})
		return struct{}{}, err
	})
	return err
}

func remove[T any](from *[]T, matches func(T) bool) (removed bool) {
	before := len(*from)
	*from = slices.DeleteFunc(*from, matches)
	return len(*from) < before
}
