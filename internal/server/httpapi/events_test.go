package httpapi_test

import (
	"bufio"
	"encoding/json"
	"io"
	"strings"
	"testing"
	"time"

	"boxoffice/domain/selling"
	"boxoffice/internal/testing/officetest"
)

type stream struct {
	*bufio.Reader
	t *testing.T
}

// follow opens a show's events and reads the first.
func (c client) follow(show string) stream {
	c.t.Helper()
	response := c.open("GET /shows/"+show+"/events", "")
	c.t.Cleanup(func() { response.Body.Close() })
	if kind := response.Header.Get("Content-Type"); kind != "text/event-stream" {
		c.t.Fatalf("got %s, %s", response.Status, kind)
	}
	s := stream{bufio.NewReader(response.Body), c.t}
	s.expect("seats", `"seat":"A1"`)
	return s
}

// expect reads the next event, and checks it against the contract too.
func (s stream) expect(name, fragment string) {
	s.t.Helper()
	var event string
	for !strings.HasSuffix(event, "\n\n") {
		event = strings.TrimPrefix(event+must(s.ReadString('\n')), ":\n\n")
	}
	data, named := strings.CutPrefix(event, "event: "+name+"\ndata: ")
	var value any
	if !named || !strings.Contains(data, fragment) || json.Unmarshal([]byte(data), &value) != nil {
		s.t.Fatalf("got %q, want a %q with %s", event, name, fragment)
	}
	schema := contract().Components.Schemas[map[string]string{"seats": "Seats", "change": "SeatChanges"}[name]]
	if err := schema.Value.VisitJSON(value); err != nil {
		s.t.Error(err)
	}
}

func (s stream) expectEnd() {
	s.t.Helper()
	if rest := string(must(io.ReadAll(s))); strings.Contains(rest, "event") {
		s.t.Errorf("the stream went on: %q", rest)
	}
}

func TestEventsTellOnlyTheSeatsThatChanged(t *testing.T) {
	s := newSite(t)
	events := s.seller().follow("eve")
	s.Hold(officetest.Mat, "P1")
	hold := s.Hold(officetest.Eve, "A1", "A2")
	events.expect("change", `[{"seat":"A1","state":"held"},{"seat":"A2","state":"held"}]`)
	s.Pay(selling.Payment{Hold: hold.ID, Cash: 2400})
	events.expect("change", `[{"seat":"A1","state":"sold"},{"seat":"A2","state":"sold"}]`)
	s.Hold(officetest.Eve, "A3")
	events.expect("change", `[{"seat":"A3","state":"held"}]`)
	s.Wait(5 * time.Minute) // with no sweep
	events.expect("change", `[{"seat":"A3","state":"free"}]`)
}

func TestANewHallIsSentWholeAndARemovedShowEnds(t *testing.T) {
	s := newSite(t)
	events, venue := s.seller().follow("eve"), officetest.Venue()
	venue.Screens[0].Plan = officetest.Hall(2, 2)
	must(s.Setup.Apply(officetest.Manager, venue))
	events.expect("seats", `"seat":"B2"`)
	must(s.Programme.Remove(officetest.Manager, officetest.Eve))
	events.expectEnd()
}

func TestARevokedTokenHearsNoMore(t *testing.T) {
	s := newSite(t)
	events := s.seller().follow("eve")
	if err := s.Tokens.Revoke(officetest.Manager, "web"); err != nil {
		t.Fatal(err)
	}
	s.Hold(officetest.Eve, "A1")
	events.expectEnd()
}
