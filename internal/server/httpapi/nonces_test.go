package httpapi_test

import (
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"boxoffice/domain"
	"boxoffice/internal/server/httpapi"
	"boxoffice/internal/testing/officetest"
)

const holdA1 = `{"show": "eve", "seats": ["A1"]}`

// nonced has a new nonce, by a clock that is so far ahead.
func (c client) nonced(ahead time.Duration) client {
	c.nonce = fmt.Sprint(c.Clock.Now().Add(ahead).Unix(), ".", rand.Text())
	return c
}

func (c client) afterRestart() client {
	c.stop()
	c.Restart()
	c.site = serve(c.t, c.Office, must(httpapi.Listen("127.0.0.1:0", nil)), httpapi.DefaultLimits)
	return c
}

func TestAReplayIsRefusedAndARetryIsAnswered(t *testing.T) {
	first := newSite(t).seller().keyed("k").nonced(0)
	hold := first.do("POST /booking-holds", holdA1).is(201).sale()
	first = first.afterRestart()
	first.do("POST /booking-holds", holdA1).refused(409, domain.ErrNonceRefused)
	first.keyed("other").do("DELETE /booking-holds/"+hold.ID, "").refused(409, domain.ErrNonceRefused)
	first.get("/booking-holds/"+hold.ID).is(200, `"status":"held"`)

	retry := first.nonced(0)
	retry.do("POST /booking-holds", holdA1).is(201, hold.ID, `"replayed":true`)
	retry.do("POST /booking-holds", holdA1).refused(409, domain.ErrNonceRefused)
}

func TestAReplayIsRefusedWhateverTheFirstOutcome(t *testing.T) {
	s := newSite(t)
	web, taken := s.seller(), s.Hold("eve", "A1")
	booking := web.buy("P1")
	tries := []struct {
		call, body string
		ahead      time.Duration
		status     int
		client     client
	}{
		{call: "POST /booking-holds", body: holdA1, status: 409},
		{call: "POST /booking-holds", body: `{"show": "mat", "best": 1}`, ahead: 6 * time.Minute, status: 409},
		{call: "POST /booking-holds", body: `{"misspelt": 1}`, status: 400},
		{call: "POST /booking-holds", body: strings.Repeat(" ", 65<<10), status: 413},
		{call: "POST /bookings/" + booking.ID + "/cancel", body: `{"dry_run": true}`, status: 200},
		{call: "POST /bookings/" + booking.ID + "/check-in", status: 403},
	}
	for i, try := range tries {
		tries[i].client = web.nonced(try.ahead)
		tries[i].client.do(try.call, "%s", try.body).is(try.status)
	}
	must(s.Sales.Release(officetest.Manager, taken.ID))
	s.Wait(2 * time.Minute)
	web = web.afterRestart()
	for _, try := range tries {
		web.nonce = try.client.nonce
		web.do(try.call, "%s", try.body).refused(409, domain.ErrNonceRefused)
	}
	web.get("/booking-holds").is(200, "[]")
}

func TestACallOverTheRateLimitSpendsItsNonce(t *testing.T) {
	web := serve(t, officetest.New(t), must(httpapi.Listen("127.0.0.1:0", nil)), httpapi.Limits{PerMinute: 1}).seller().nonced(0)
	web.get("/shows").is(200)
	web.do("POST /booking-holds", holdA1).is(429)
	web.afterRestart().do("POST /booking-holds", holdA1).refused(409, domain.ErrNonceRefused)
}

func TestANonceMustBeWellFormedFreshAndSentIfRequired(t *testing.T) {
	web := newSite(t).token(domain.Token{Name: "web", RequireNonce: true}).afterRestart()
	web.get("/shows").is(200)
	now, random := officetest.Noon.Unix(), rand.Text()
	for _, web.nonce = range []string{
		"", random, fmt.Sprint(now, ".short"), fmt.Sprint(now*1000, ".", random), "-1." + random,
		web.nonced(5 * time.Minute).nonce, web.nonced(-5 * time.Minute).nonce,
	} {
		web.do("POST /booking-holds", holdA1).refused(409, domain.ErrNonceRefused)
	}
	web.nonced(-299*time.Second).do("POST /booking-holds", holdA1).is(201)
}

func TestANonceCostsAChangeNoCommitAndIsDroppedWhenOld(t *testing.T) {
	s := newSite(t)
	web := s.seller()
	var commits atomic.Int32
	s.Disk.Watch(func(*domain.Change) { commits.Add(1) })
	web.buy("A1")
	without := commits.Swap(0)
	web.nonced(0).post(web.nonced(0).hold("A2"), "confirm", `"card": "ok"`).is(200)
	if with := commits.Load(); with != without {
		t.Errorf("a sale took %d commits with nonces, and %d without", with, without)
	}
	s.Wait(11 * time.Minute)
	web.nonced(0).hold("A3")
	if err := s.Read(func(records domain.Records) error {
		if kept := slices.Collect(records.Nonces()); len(kept) != 1 {
			return fmt.Errorf("these nonces are kept: %v", kept)
		}
		return nil
	}); err != nil {
		t.Error(err)
	}
}

func TestACommitThatFailsButIsWrittenStillInvitesARetry(t *testing.T) {
	s := newSite(t)
	web := s.seller().keyed("k")
	s.Disk.Fail(officetest.WrittenButFailed, domain.EventHeld)
	web.nonced(0).do("POST /booking-holds", holdA1).refused(503, domain.ErrStorage)
	s.Disk.Mend()
	web.nonced(0).do("POST /booking-holds", holdA1).is(201, `"replayed":true`)
}
