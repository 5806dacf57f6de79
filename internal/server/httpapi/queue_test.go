package httpapi_test

import (
	"net/http"
	"testing"

	"boxoffice/domain"
	"boxoffice/internal/server/httpapi"
	"boxoffice/internal/testing/officetest"
)

func (c client) join() string {
	c.t.Helper()
	return c.do("POST /shows/eve/queue", "").is(http.StatusCreated).sale().ID
}

func TestABuyerWaitsIsAdmittedAndBuys(t *testing.T) {
	s := newSite(t)
	web := s.seller()
	web.do("POST /shows/eve/queue", "").refused(http.StatusConflict, domain.ErrNoWaitingRoom)
	must(s.Rooms.Open(officetest.Manager, "eve", 1))
	s.door().do("POST /shows/eve/queue", "").refused(http.StatusForbidden, domain.ErrForbidden)

	first, second := web.join(), web.keyed("b").join()
	web.keyed("b").do("POST /shows/eve/queue", "").is(http.StatusCreated, second, `"status":"waiting","position":1`, `"replayed":true`)
	web.do("POST /booking-holds", `{"show": "eve", "best": 1}`).refused(http.StatusConflict, domain.ErrWaitingRoom)
	web.do("POST /booking-holds", `{"show": "eve", "best": 1, "place": %q}`, second).refused(http.StatusConflict, domain.ErrWaitingRoom)
	hold := web.do("POST /booking-holds", `{"show": "eve", "best": 1, "place": %q}`, first).is(http.StatusCreated).sale()
	web.post(hold, "confirm", `"card": "ok"`).is(http.StatusOK)
	web.get("/shows/eve/queue/"+first).is(http.StatusOK, `"status":"done"`)
	web.get("/shows/EVE/queue/"+second).is(http.StatusOK, `"status":"admitted"`, `"expires":"2026-05-01T12:05:00Z"`)
	s.token(domain.Token{Name: "other"}).get("/shows/eve/queue/"+second).refused(http.StatusNotFound, domain.ErrNotFound)
}

func TestACrowdAtTheDoorLeavesTheTokenItsCalls(t *testing.T) {
	s := serve(t, officetest.New(t), must(httpapi.Listen("127.0.0.1:0", nil)), httpapi.Limits{PerMinute: 5})
	must(s.Rooms.Open(officetest.Manager, "eve", 1))
	web := s.seller()
	first := web.join()
	for range 4 {
		web.join()
	}
	web.do("POST /shows/eve/queue", "").refused(http.StatusTooManyRequests, "rate_limited")
	for range 40 { // more than a guesser of codes is allowed
		web.get("/shows/eve/queue/nonsense").refused(http.StatusNotFound, domain.ErrNotFound)
	}
	web.get("/shows/eve/queue/"+first).is(http.StatusOK, `"status":"admitted"`)
	hold := web.do("POST /booking-holds", `{"show": "eve", "best": 1, "place": %q}`, first).is(http.StatusCreated).sale()
	web.get("/booking-holds/" + hold.ID).is(http.StatusOK)
}
