package domain

import "slices"

// Tills keeps what is registered for each till.
type Tills struct{ core *core }

// Get is a till's setup; one that is not registered has only its name.
func (t Tills) Get(name Till) TillSetup {
	if setup, found := find(t.core.memory.Load().roster.Tills, func(s TillSetup) bool { return s.Name.Is(name) }); found {
		return setup
	}
	return TillSetup{Name: name}
}

// List is every registered till as it may be used now: with no key while the roster is Unconfirmed.
func (t Tills) List() []TillSetup {
	roster := t.core.memory.Load().roster
	if !roster.Unconfirmed {
		return roster.Tills
	}
	tills := slices.Clone(roster.Tills)
	for i := range tills {
		tills[i].SSHKey = ""
	}
	return tills
}

// Put registers a till, or replaces its setup.
func (t Tills) Put(req Request, setup TillSetup) (err error) {
	if setup.Name, err = ParseTill(string(setup.Name)); err != nil {
		return err
	}
	return t.core.editRoster(managerChange(req, "till-put", setup), func(st *step, roster *Roster) (string, error) {
		remove(&roster.Tills, func(s TillSetup) bool { return s.Name.Is(setup.Name) })
		if other, shared := find(roster.Tills, func(s TillSetup) bool { return s.SSHKey != "" && s.SSHKey == setup.SSHKey }); shared {
			return "", Refuse(ErrInvalidInput, "That key belongs to %s. Each till needs its own.", other.Name)
		}
		if err := st.roster.checkNotToken(setup.Name); err != nil {
			return "", err
		}
		roster.Tills = append(roster.Tills, setup)
		return string(setup.Name) + " set up", nil
	})
}

// Remove forgets a till's setup.
func (t Tills) Remove(req Request, name Till) error {
	return t.core.editRoster(managerChange(req, "till-remove", name.key()), func(_ *step, roster *Roster) (string, error) {
		if !remove(&roster.Tills, func(s TillSetup) bool { return s.Name.Is(name) }) {
			return "", Refuse(ErrNotFound, "No till called %q is registered.", name)
		}
		return CleanText(string(name)) + " removed", nil
	})
}
