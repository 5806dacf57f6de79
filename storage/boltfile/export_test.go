package boltfile

// AwaitFiling lets a test copy the file while nothing writes to it.
func (f *File) AwaitFiling() error { return f.awaitFiling() }
