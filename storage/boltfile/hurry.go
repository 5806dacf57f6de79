package boltfile

// FileSoon starts filing the log in the background, unless a filing is under way.
// A long run of large commits calls it, so that they do not all wait in memory.
func (f *File) FileSoon() {
	f.writing.Lock()
	defer f.writing.Unlock()
	if f.failed == nil && f.commits > unlogged && f.latest().filing.empty() {
		f.failed = f.about.explain(f.fileInBackground())
	}
}
