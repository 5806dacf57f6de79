//go:build unix

package cli

import (
	"io"
	"net/http"
	"strings"
	"syscall"
	"testing"
)

// website serves the HTTP API, and returns a way to post to it.
func (c *cinema) website() (server *process, post func(path, body string) string) {
	token := field(c.ok("token", "add", "Website", "--scope", "sell"), "token")
	server, serving := c.serve("--http", "127.0.0.1:0")
	return server, func(path, body string) string {
		request, _ := http.NewRequest(http.MethodPost, field(serving, "http")+path, strings.NewReader(body))
		request.Header.Set("Authorization", "Bearer "+token)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return err.Error()
		}
		defer response.Body.Close()
		answer, _ := io.ReadAll(response.Body) // the test will find it wanting
		return string(answer)
	}
}

func TestACounterSeesAWebsitesHoldWithNoKeyPressed(t *testing.T) {
	c := newCinema(t)
	till := c.counter("16 left")
	_, post := c.website()
	c.expect(post("/booking-holds", `{"show": "tonight", "seats": ["B1", "B2"]}`), "status=held")
	till.sees("14 left")
	c.ok("token", "revoke", "website")
	c.expect(post("/booking-holds", `{"show": "tonight", "best": 1}`), "error=sign_in_required")
}

func TestATerminatedServerFinishesAWebsitesPayment(t *testing.T) {
	c := newCinema(t)
	server, post := c.website()
	hold, paid := post("/booking-holds", `{"show": "eve", "seats": ["B1"]}`), make(chan string, 1)
	go func() {
		paid <- post("/booking-holds/"+field(hold, "id")+"/confirm", `{"card": "slow:2s", "quote": "`+field(hold, "quote")+`"}`)
	}()
	c.shows("#", "1", "bank")
	server.signal(syscall.SIGTERM)
	c.expect(<-paid, "status=sold")
	server.exits(exitDone)
}

func TestSimulateShowsItsProgressAndWantsTheFolderAlone(t *testing.T) {
	c := newCinema(t)
	if run := c.counter("Added 50 bookings", "simulate", "--bookings", "50"); run.wrote("25 of 50") != 1 {
		t.Errorf("there was no progress bar:\n%s", run.view())
	}
	c.serve()
	c.expect(c.start("simulate", "--bookings", "50", "--json").exits(exitRefused), "error=storage_failed")
}
