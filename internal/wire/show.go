package wire

import (
	"time"

	"boxoffice/domain"
	"boxoffice/domain/money"
	"boxoffice/domain/pricing"
	"boxoffice/domain/seating"
)

// Show is a film on a screen at a time.
type Show struct {
	ID          domain.ShowID     `json:"id"`
	Title       string            `json:"title"`
	Screen      domain.ScreenName `json:"screen"`
	Start       time.Time         `json:"start"`
	End         time.Time         `json:"end"`
	Day         domain.Day        `json:"day"`
	Rating      string            `json:"rating"`
	Distributor string            `json:"distributor"`
	OnSale      bool              `json:"on_sale"`
	Cancelled   bool              `json:"cancelled"`

	PriceCard pricing.CardName   `json:"price_card"`
	Format    pricing.FormatName `json:"format"`
	Rental    float64            `json:"rental_percent"`
}

// Show describes a show.
func (v View) Show(show domain.Show) Show {
	return Show{
		ID: show.ID, Title: show.Title, Screen: show.Screen, Start: v.Time(show.Start), End: v.Time(show.End),
		Day: v.Venue.DayOf(show.Start), Rating: show.Rating, Distributor: show.Distributor,
		OnSale: show.OnSale(v.Now, v.Venue.Rules), Cancelled: show.Cancelled,
		PriceCard: show.PriceCard, Format: show.Format, Rental: float64(show.Rental) / float64(money.OnePercent),
	}
}

// Listing is a line of the programme.
type Listing struct {
	Show
	Capacity int `json:"capacity"`
	Free     int `json:"free"`
	Held     int `json:"held"`
	Sold     int `json:"sold"`
	Blocked  int `json:"blocked"`
	Waiting  int `json:"waiting"`

	Holders Holders `json:"holders,omitzero"` // not over HTTP
}

// Holders says who has a show's unpaid seats: tokens or, if none are free, everyone.
type Holders struct {
	Seats     int       `json:"seats"`
	Names     []string  `json:"names"`
	FirstFree time.Time `json:"first_free,omitzero"` // left out if all are being paid for
}

// Listing describes a show and how full it is.
func (v View) Listing(l domain.Listing) Listing {
	listing := Listing{
		Show: v.Show(l.Show), Capacity: l.Capacity, Free: l.Free, Held: l.Held, Sold: l.Sold,
		Blocked: l.Counts.Blocked, Waiting: l.Waiting,
	}
	if h := l.Holders; h.Seats > 0 {
		listing.Holders = Holders{Seats: h.Seats, Names: h.Names, FirstFree: v.Time(h.FirstFree)}
	}
	return listing
}

// Seat is one seat of a show. It does not say whose it is.
type Seat struct {
	Seat   seating.Name     `json:"seat"`
	Class  seating.Class    `json:"class"`
	State  domain.SeatState `json:"state"`
	Zone   string           `json:"zone,omitempty"`
	Kind   seating.Kind     `json:"kind,omitempty"`
	Line   int              `json:"line"`
	Column int              `json:"column"`
}

// SeatOf describes a seat of a plan.
func SeatOf(seat seating.Seat, state domain.SeatState) Seat {
	return Seat{Seat: seat.Name, Class: seat.Class, State: state, Zone: seat.Zone, Kind: seat.Kind, Line: seat.Line, Column: seat.Column}
}

// Seats lists a map's seats in hall order.
func Seats(seatMap domain.SeatMap) []Seat {
	seats := make([]Seat, len(seatMap.Seats))
	for i, view := range seatMap.Seats {
		seats[i] = SeatOf(seatMap.Plan.Seats[i], view.State)
	}
	return seats
}
