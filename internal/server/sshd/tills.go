package sshd

import (
	"slices"
	"strconv"
	"sync"

	"boxoffice/domain"
)

// Counters knows which tills have a counter open. The zero value has none.
type Counters struct {
	mu   sync.Mutex
	open []domain.Till
}

// Open gives a counter its till, until leave is called. One that names none gets
// the lowest number that is neither open nor registered for a remote till.
func (c *Counters) Open(named domain.Till, registered []domain.TillSetup) (till domain.Till, leave func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	till = named
	for n := 1; till == ""; n++ {
		next := domain.Till("Till " + strconv.Itoa(n))
		remote := slices.ContainsFunc(registered, func(setup domain.TillSetup) bool { return setup.SSHKey != "" && setup.Name.Is(next) })
		if !remote && !slices.ContainsFunc(c.open, next.Is) {
			till = next
		}
	}
	c.open = append(c.open, till)
	return till, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		i := slices.Index(c.open, till)
		c.open = slices.Delete(c.open, i, i+1)
	}
}
