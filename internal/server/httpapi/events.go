package httpapi

import (
	"net/http"
	"time"
)

const (
	// heartbeat keeps proxies from closing a quiet stream.
	heartbeat = 15 * time.Second
	// streamPatience is how long a client may leave an event unread.
	streamPatience = 10 * time.Second
)

// events streams a show's seats: all of them, and then those that change.
func (a *api) events(w http.ResponseWriter, r *http.Request) {
	c, err := a.admit(w, r)
	if err != nil {
		a.refuse(w, err)
		return
	}
	closed, err := a.quotas.openStream(c.token)
	if err != nil {
		a.refuse(w, err)
		return
	}
	defer closed()
	first, leave, err := a.hub.join(c.show())
	if err != nil {
		a.refuse(w, err)
		return
	}
	defer leave()
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Accel-Buffering", "no") // or nginx would hold events back
	if r.Method != http.MethodHead {
		a.stream(w, r, first)
	}
}

func (a *api) stream(w http.ResponseWriter, r *http.Request, at event) {
	quiet := time.NewTicker(heartbeat)
	defer quiet.Stop()
	for frame := at.frame; frame != nil && send(w, frame); {
		select {
		case <-r.Context().Done():
			return
		case <-quiet.C:
			frame = textFrame(":\n\n")
		case <-at.next.ready:
			at = at.next.event
			frame = at.frame
		}
		if _, _, revoked := a.authenticate(r); revoked != nil {
			return
		}
	}
}

func send(w http.ResponseWriter, write frame) (sent bool) {
	control := http.NewResponseController(w)
	if control.SetWriteDeadline(time.Now().Add(streamPatience)) != nil {
		return false
	}
	err := write(w)
	// HTTP/2 ends a stream at its deadline even with nothing to write.
	return err == nil && control.Flush() == nil && control.SetWriteDeadline(time.Time{}) == nil
}
