package httpapi

import (
	"net/http"
	"strings"

	"boxoffice/domain"
)

// asksPerCall scales a token's limit to its asks, which cost next to nothing.
// By default a full queue can ask at the pace that it is told to.
const asksPerCall = 10

// joinsAtOnce keeps small the commits that joins share with sales, which keep the
// show locked for as long as they take.
const joinsAtOnce = 8

// lane has an allowance of its own for each token. A crowd that joins and asks
// must not use up the calls with which those inside hold and pay.
type lane int

const (
	sellingLane lane = iota
	joiningLane
	askingLane
)

func laneOf(r *http.Request) lane {
	switch {
	case strings.HasSuffix(r.Pattern, "/queue"):
		return joiningLane
	case strings.HasSuffix(r.Pattern, "/queue/{place}"):
		return askingLane
	}
	return sellingLane
}

func (a *api) join(c *call, _ struct{}) (any, error) {
	place, err := a.Rooms.Join(c.domain, c.show())
	if err != nil {
		return nil, err
	}
	c.header.Set("Location", c.URL.EscapedPath()+"/"+string(place.ID))
	return a.view().Place(place), nil
}

// ask needs no guard against guesses: a place's secret is as long as a gift card's.
func (a *api) ask(c *call) (any, error) {
	place, err := a.Rooms.Ask(c.domain.Who, c.show(), domain.PlaceID(c.PathValue("place")))
	if err != nil {
		return nil, err
	}
	return a.view().Place(place), nil
}
