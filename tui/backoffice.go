package tui

import (
	"boxoffice/tui/backoffice"
	"boxoffice/tui/backoffice/desk"
	"boxoffice/tui/counter"
)

// links are the back-office screens that the selling screens lead to.
func (a *app) links() counter.Links {
	return counter.Links{Waitlist: a.back.Waitlist, SaleHistory: a.back.SaleHistory, SeatHistory: a.back.SeatHistory}
}

// furnishBackOffice comes after the selling screens, which it leads back to.
func (a *app) furnishBackOffice() {
	*a.back = backoffice.Office{
		Domain: a.Office, PrintClosing: a.PrintClosing, CreateVenue: a.CreateVenue,
		Desk: &desk.Desk{Shell: a.shell, OpenSale: a.desk.Open, OpenShow: a.desk.OpenShow, HandOver: a.desk.HandOver, SaveFile: a.SaveFile},
	}
	switch {
	case a.VenueFile != "":
		a.back.Welcome(a.VenueFile)
	case a.CreateVenue != nil:
		a.shell.Announce(a.shell.Theme.Info.Style, "This is a sample cinema. Press m and then n to set up your own.")
	}
}
