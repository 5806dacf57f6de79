//go:build !unix

package host

// takeTurn leaves it to the data file's own lock, since a folder cannot be locked here.
func takeTurn(string) (release func(), err error) { return func() {}, nil }
