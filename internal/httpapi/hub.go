package httpapi

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"boxoffice/domain"
	"boxoffice/domain/seating"
	"boxoffice/internal/wire"
)

const (
	// pace gathers a rush of changes into one event.
	pace = 50 * time.Millisecond
	// lookAgain catches what the feed does not tell: above all a hold that
	// runs out, since nothing happens at its deadline.
	lookAgain = time.Second
)

// hub turns the office's feed into events. However many clients follow a show,
// a change costs one look at its seats and one encoding.
type hub struct {
	office *domain.Office

	mu    sync.Mutex
	shows map[domain.Stem]*followed
}

// event is a link in a show's chain. Each client walks the chain at its own
// speed, so the hub keeps no queues and waits for nobody.
type event struct {
	frame []byte // nil ends the stream
	next  *coming
}

// coming is an event that may be read once ready is closed.
type coming struct {
	ready chan struct{}
	event
}

// followed is a show that has clients, as they were last told of it.
type followed struct {
	clients int
	seatMap domain.SeatMap
	whole   []byte // seatMap as a frame, once somebody has needed it
	next    *coming
}

func newHub(office *domain.Office) *hub {
	return &hub{office: office, shows: map[domain.Stem]*followed{}}
}

// join gives the event that a new client starts from.
func (h *hub) join(id domain.ShowID) (first event, leave func(), err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	seatMap, err := h.office.Programme.SeatMap(id)
	if err != nil {
		return first, nil, err
	}
	stem := seatMap.Show.Stem
	show := h.shows[stem]
	if show == nil {
		show = &followed{seatMap: seatMap, next: &coming{ready: make(chan struct{})}}
		h.shows[stem] = show
	}
	show.update(seatMap)
	show.clients++
	return event{show.wholeFrame(), show.next}, func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		show.clients--
		if show.clients == 0 {
			delete(h.shows, stem)
		}
	}, nil
}

// run follows the feed until ctx ends.
func (h *hub) run(ctx context.Context) {
	changed, stop := h.office.Feed.Watch()
	defer stop()
	tick := time.NewTicker(lookAgain)
	defer tick.Stop()
	var cursor domain.Cursor
	for {
		select {
		case <-ctx.Done():
			return
		case <-tick.C:
			h.refresh(func(domain.Stem) bool { return true })
		case <-changed:
			var entries []domain.Entry
			entries, cursor = h.office.Feed.Since(cursor)
			touched := map[domain.Stem]bool{}
			for _, entry := range entries {
				touched[entry.Stem] = true
			}
			h.refresh(func(stem domain.Stem) bool { return touched[stem] })
			time.Sleep(pace)
		}
	}
}

func (h *hub) refresh(wanted func(domain.Stem) bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for stem, show := range h.shows {
		if !wanted(stem) {
			continue
		}
		// Any other failure may have passed by the next look.
		switch seatMap, err := h.office.Programme.SeatMap(show.seatMap.Show.ID); {
		case err == nil:
			show.update(seatMap)
		case errors.Is(err, domain.ErrNoSuchShow):
			show.publish(nil)
		}
	}
}

// seatChange is one seat's new state.
type seatChange struct {
	Seat  seating.Name     `json:"seat"`
	State domain.SeatState `json:"state"`
}

func (f *followed) update(now domain.SeatMap) {
	before := f.seatMap
	f.seatMap = now
	if now.Plan != before.Plan && !slices.Equal(now.Plan.Seats, before.Plan.Seats) {
		f.whole = nil
		f.publish(f.wholeFrame())
		return
	}
	var changes []seatChange
	for i, seat := range now.Seats {
		if seat.State != before.Seats[i].State {
			changes = append(changes, seatChange{now.Plan.Seats[i].Name, seat.State})
		}
	}
	if len(changes) > 0 {
		f.whole = nil
		f.publish(frame("change", changes))
	}
}

func (f *followed) wholeFrame() []byte {
	if f.whole == nil {
		f.whole = frame("seats", wire.Seats(f.seatMap))
	}
	return f.whole
}

func (f *followed) publish(frame []byte) {
	due := f.next
	f.next = &coming{ready: make(chan struct{})}
	due.event = event{frame, f.next}
	close(due.ready)
}

func frame(name string, data any) []byte {
	buffer := bytes.NewBufferString("event: " + name + "\ndata: ")
	_ = wire.Write(buffer, data) // plain values into memory cannot fail
	return append(buffer.Bytes(), '\n')
}
