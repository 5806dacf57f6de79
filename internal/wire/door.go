package wire

import (
	"time"

	"boxoffice/domain"
	"boxoffice/domain/admission"
	"boxoffice/domain/seating"
)

// DoorBooking is as much of a booking as a door needs: what is printed on its tickets.
type DoorBooking struct {
	ID      domain.Code       `json:"id"`
	Show    domain.ShowID     `json:"show"`
	Title   string            `json:"title"`
	Screen  domain.ScreenName `json:"screen"`
	Start   time.Time         `json:"start"`
	Seats   []seating.Name    `json:"seats"`
	Status  domain.LineStatus `json:"status"`
	Tickets []Ticket          `json:"tickets"`
}

// DoorBooking describes a booking to a door token.
func (v View) DoorBooking(found domain.Found) DoorBooking {
	show := found.Showing
	return DoorBooking{
		ID: found.ID, Show: show.ID, Title: show.Title, Screen: show.Screen, Start: v.Time(show.Start),
		Seats: NotNull(found.Seats()), Status: found.Booking.Status(), Tickets: v.tickets(found.Tickets(), show),
	}
}

// Checked is the tickets that one scan admitted, or marked as no-shows.
type Checked struct {
	Booking domain.Code       `json:"booking"`
	Show    domain.ShowID     `json:"show"`
	Title   string            `json:"title"`
	Screen  domain.ScreenName `json:"screen"`
	Start   time.Time         `json:"start"`
	Status  domain.LineStatus `json:"status"`
	Tickets []Ticket          `json:"tickets"`
}

// Checked describes a scan.
func (v View) Checked(checked admission.Checked) Checked {
	show := checked.Showing
	scan := Checked{
		Booking: checked.ID, Show: show.ID, Title: show.Title, Screen: show.Screen, Start: v.Time(show.Start),
		Tickets: v.tickets(checked.Tickets, show),
	}
	if len(scan.Tickets) > 0 {
		scan.Status = scan.Tickets[0].Status
	}
	return scan
}

// Attendance counts a show's tickets.
type Attendance struct {
	Expected  int `json:"expected"`
	Admitted  int `json:"admitted"`
	Completed int `json:"completed"`
	NoShow    int `json:"no_show"`
}
