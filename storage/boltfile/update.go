package boltfile

const (
	// unlogged is how many commits go straight to the records before a log is
	// worth making. A single command seldom has more.
	unlogged = 8
	// A log starts small. It is made larger when it cannot take the commits of
	// one filing, since a filing rewrites much the same pages however much it has.
	smallestLog      = 512 << 10
	largestLog       = 64 << 20
	commitsPerFiling = 2048
)

// Update commits all that change writes, or none of it. After an error the
// writes may or may not be in the file, and every Update fails until Reopen.
func (f *File) Update(change func(*WriteTx)) error {
	f.writing.Lock()
	defer f.writing.Unlock()
	if f.failed == nil {
		f.failed = errInterrupted // should change panic
		f.failed = f.about.explain(f.update(change))
	}
	return f.failed
}

func (f *File) update(change func(*WriteTx)) error {
	if err := f.checkName(); err != nil {
		return err
	}
	if f.filingIsDue() {
		if err := f.fileInBackground(); err != nil {
			return err
		}
	}
	writes, stream, err := f.decide(change)
	if err != nil || writes.empty() {
		return err
	}
	if err := f.save(writes, stream); err != nil {
		return err
	}
	f.changed = true
	return f.checkName()
}

func (f *File) filingIsDue() bool {
	return f.commits > unlogged && (f.log.commits >= commitsPerFiling || f.logSize == largestLog && !f.log.fits(largestLog/16))
}

// decide adds change's writes to the overlay, past what reads can see.
func (f *File) decide(change func(*WriteTx)) (writes layer, stream []byte, err error) {
	view, pin, err := f.read()
	if err != nil {
		return layer{}, nil, err
	}
	defer end(pin)
	tx, start := &WriteTx{view}, len(view.recent.stream)
	change(tx)
	return layer{tx.recent.overlay, view.recent.end, tx.recent.end}, tx.recent.stream[start:], tx.err
}

// save puts writes on disk, and then lets reads see them.
func (f *File) save(writes layer, stream []byte) error {
	if f.commits++; f.commits <= unlogged {
		return f.fileAtOnce(writes)
	}
	if f.log == nil {
		if err := f.startLog(); err != nil {
			return err
		}
	}
	if !f.log.fits(len(stream)) {
		f.commits, f.logSize = 0, min(16*f.logSize, largestLog)
		return f.fileAtOnce(writes)
	}
	if err := f.log.append(stream); err != nil {
		return err
	}
	f.publish(func(tx *Tx) { tx.recent.end = writes.end })
	if !f.log.inPlace() {
		f.commits = 0
		return f.fileAll()
	}
	return nil
}

// startLog marks the file only once the log is on disk.
func (f *File) startLog() (err error) {
	if f.log, err = createLog(f.path+LogSuffix, f.logSize, f.noSync); err != nil {
		return err
	}
	f.latest().recent.makeRoom(f.logSize / 2)
	return f.fileAway(nil, f.log.mark)
}
