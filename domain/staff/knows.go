package staff

// Knows reports whether a secret is one of the venue's tokens, as far as this
// process has heard. It never waits, so a server can ask each of its venues.
func (t Tokens) Knows(secret string) bool {
	roster := t.steps.Settings().Roster
	_, _, found := roster.WithToken(hashToken(secret))
	return found
}
