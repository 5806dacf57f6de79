package httpapi

import (
	"errors"
	"log/slog"
	"net/http"
	"sync"

	"boxoffice/domain"
	"boxoffice/domain/office"
	"boxoffice/internal/server"
)

// router hands each call to the api of its token's venue.
type router struct {
	venues    server.Venues
	limits    Limits
	log       *slog.Logger
	strangers *strangers
	stopped   <-chan struct{} // ends the hubs
	nowhere   *api            // answers those who belong to no venue

	mu   sync.Mutex
	apis map[*office.Office]*api
}

func newRouter(venues server.Venues, limits Limits, log *slog.Logger, strangers *strangers, stopped <-chan struct{}) *router {
	nobody := services{Authenticate: func(string) (domain.Actor, domain.Token, error) {
		return domain.Actor{}, domain.Token{}, domain.Refuse(domain.ErrSignInRequired, "That token is not known, or has been revoked.")
	}}
	rt := &router{venues: venues, limits: limits, log: log, strangers: strangers, apis: map[*office.Office]*api{}, stopped: stopped}
	rt.nowhere = newAPI(nobody, nil, limits, log)
	rt.nowhere.Handle(healthPath, rt.nowhere.dispatch(methods{http.MethodGet: rt.health}))
	return rt
}

func (rt *router) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	secret, sent := bearer(r)
	if !sent || r.URL.Path == healthPath {
		rt.nowhere.ServeHTTP(w, r)
		return
	}
	venue, err := server.Find(rt.venues, func(o *office.Office) bool { return o.Tokens.Knows(secret) })
	switch {
	case err != nil:
		rt.nowhere.refuse(w, err)
	case venue == nil:
		rt.nowhere.ServeHTTP(w, r)
	default:
		rt.strangers.recognise(r)
		rt.apiOf(venue).ServeHTTP(w, r)
	}
}

func (rt *router) apiOf(venue *office.Office) *api {
	rt.mu.Lock()
	defer rt.mu.Unlock()
	if rt.apis[venue] == nil {
		hub := newHub(venue.Feed, venue.Programme.SeatMap)
		go hub.run(rt.stopped)
		rt.apis[venue] = newAPI(servicesOf(venue), hub, rt.limits, rt.log)
	}
	return rt.apis[venue]
}

const healthPath = "/healthz"

func (rt *router) health(w http.ResponseWriter, _ *http.Request) {
	if err := rt.venues.Healthy(); err != nil {
		// Whatever the cause, a load balancer should try another server.
		rt.nowhere.refuse(w, errors.Join(domain.ErrStorage, err))
		return
	}
	writeJSON(w, http.StatusOK, map[string]string{"status": "ok"})
}
