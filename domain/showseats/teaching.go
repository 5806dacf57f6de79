package showseats

import _ "embed" // for Source

// Source is the text of showseats.go, for the demo's code panel.
//
//go:embed showseats.go
var Source string

// Locked reports whether Lock would have to wait. That may change at once, so
// it serves only to step through a race on one goroutine, as a lesson does.
func (s *ShowSeats) Locked() bool {
	free := s.mu.TryLock()
	if free {
		s.mu.Unlock()
	}
	return !free
}
