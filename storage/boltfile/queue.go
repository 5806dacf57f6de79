package boltfile

import (
	"runtime"
	"sync"
)

// Queue writes jobs to a file in the order submitted. Whatever arrives during
// one commit goes into the next, so batches grow with the load and no job
// waits for a timer. Once a job has failed, so does every later one, until Reopen.
type Queue[Job any] struct {
	file  *File
	write func(*WriteTx, []Job)

	stopped   chan struct{}
	reopening sync.Mutex

	mu     sync.Mutex
	work   sync.Cond // there is a next batch, or the queue has closed
	jobs   []Job
	next   *Commit // of jobs
	closed bool
	failed error
}

// NewQueue starts the file's one writer, until Close. write is called for one batch at a time.
func NewQueue[Job any](file *File, write func(*WriteTx, []Job)) *Queue[Job] {
	q := &Queue[Job]{file: file, write: write, stopped: make(chan struct{})}
	q.work.L = &q.mu
	go q.run()
	return q
}

// Commit is a batch on its way to the disk.
type Commit struct {
	done chan struct{}
	err  error
}

// Wait returns nil once the batch, and so every earlier one, is on disk.
func (c *Commit) Wait() error {
	<-c.done
	return c.err
}

// Submit queues jobs without waiting. With none, it gives something to wait
// on for all that came before.
func (q *Queue[Job]) Submit(jobs ...Job) *Commit {
	q.mu.Lock()
	defer q.mu.Unlock()
	if err := q.refusal(); err != nil {
		refused := &Commit{done: make(chan struct{}), err: err}
		close(refused.done)
		return refused
	}
	if q.next == nil {
		q.next = &Commit{done: make(chan struct{})}
		q.work.Signal()
	}
	q.jobs = append(q.jobs, jobs...)
	return q.next
}

func (q *Queue[Job]) refusal() error {
	if q.closed {
		return ErrClosed
	}
	return q.failed
}

func (q *Queue[Job]) run() {
	defer close(q.stopped)
	for jobs, commit := q.take(); commit != nil; jobs, commit = q.take() {
		commit.err = q.file.Update(func(tx *WriteTx) { q.write(tx, jobs) })
		if commit.err != nil {
			q.fail(commit.err)
		}
		close(commit.done)
		q.gather(len(jobs))
	}
}

// gather lets those just answered submit their next jobs before the next batch
// is taken. Otherwise a few busy callers split into two groups that take turns,
// each waiting out the other's commit. It only yields, and briefly.
func (q *Queue[Job]) gather(answered int) {
	const enough, patience = 64, 8
	have := q.waiting()
	want := min(have+answered, enough)
	for idle := 0; have < want && idle < patience && want > 1; idle++ {
		runtime.Gosched()
		if now := q.waiting(); now > have {
			have, idle = now, 0
		}
	}
}

func (q *Queue[Job]) waiting() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.jobs)
}

func (q *Queue[Job]) take() ([]Job, *Commit) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for q.next == nil && !q.closed {
		q.work.Wait()
	}
	jobs, commit := q.jobs, q.next
	q.jobs, q.next = nil, nil
	return jobs, commit
}

// fail refuses what is waiting too, so that none of it slips in after a Reopen.
func (q *Queue[Job]) fail(err error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.failed = err
	if q.next != nil {
		q.next.err = err
		close(q.next.done)
	}
	q.jobs, q.next = nil, nil
}

// Reopen waits for what is queued and, if anything has failed, starts again
// from what the file holds.
func (q *Queue[Job]) Reopen() error {
	q.reopening.Lock()
	defer q.reopening.Unlock()
	if q.Submit().Wait() == nil {
		return nil
	}
	err := q.file.Reopen()
	q.mu.Lock()
	defer q.mu.Unlock()
	q.failed = err
	return err
}

// Close writes what is queued, then closes the file.
func (q *Queue[Job]) Close() error {
	q.mu.Lock()
	q.closed = true
	q.mu.Unlock()
	q.work.Signal()
	<-q.stopped
	return q.file.Close()
}
