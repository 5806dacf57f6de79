//go:build !unix

package host

// lockFolder leaves it to the data file's own lock, since a folder cannot be locked here.
func lockFolder(string) (release func(), err error) { return func() {}, nil }
