package httpapi

import (
	"runtime"
	"sync"

	"golang.org/x/time/rate"

	"boxoffice/domain"
)

// Limits are what each token may use.
type Limits struct {
	// PerMinute is how many calls it may make. A whole minute's may come at
	// once, as they do when a popular show goes on sale.
	PerMinute int
	// Streams is how many event streams it may have open.
	Streams int
}

// DefaultLimits let one website serve a rush of ten thousand buyers, and keep
// a client stuck in a loop to a small part of the machine.
var DefaultLimits = Limits{PerMinute: 30_000, Streams: 1000}

// quotas keeps what each token has used. Only recognised tokens get an entry.
type quotas struct {
	limits Limits

	mu      sync.Mutex
	calls   map[string]*rate.Limiter // by Token.Hash, as is streams
	streams map[string]int
}

func newQuotas(limits Limits) *quotas {
	return &quotas{limits: limits, calls: map[string]*rate.Limiter{}, streams: map[string]int{}}
}

func (q *quotas) spend(token domain.Token) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.calls[token.Hash] == nil {
		q.calls[token.Hash] = rate.NewLimiter(rate.Limit(q.limits.PerMinute)/60, q.limits.PerMinute)
	}
	if !q.calls[token.Hash].Allow() {
		return domain.Refuse(errRateLimited, "This token may make %s a minute. Wait a moment, then send this one again.", domain.Count(q.limits.PerMinute, "call"))
	}
	return nil
}

func (q *quotas) openStream(token domain.Token) (closed func(), err error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.streams[token.Hash] >= q.limits.Streams {
		return nil, domain.Refuse(errRateLimited, "This token may have %s open. Close one first.", domain.Count(q.limits.Streams, "event stream"))
	}
	q.streams[token.Hash]++
	return func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		q.streams[token.Hash]--
	}, nil
}

// turns lets only so many calls into the domain at once. A crowd queues here
// rather than at a show's lock, where a clerk would have to queue behind it.
type turns chan struct{}

// newTurns allows enough for many holds to share one commit.
func newTurns() turns { return make(turns, 16*runtime.GOMAXPROCS(0)) }

func (t turns) taking(handle endpoint) endpoint {
	return func(c *call) (any, error) {
		t <- struct{}{}
		defer func() { <-t }()
		return handle(c)
	}
}
