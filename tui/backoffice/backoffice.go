// Package backoffice joins the screens that are not selling: the door, needs
// attention, the waitlist, history, and those of the manage menu. Each is in
// a package of its own below this one.
package backoffice

import (
	"boxoffice/domain"
	"boxoffice/domain/office"
	"boxoffice/domain/report"
	"boxoffice/domain/seating"
	"boxoffice/tui/backoffice/attention"
	"boxoffice/tui/backoffice/desk"
	"boxoffice/tui/backoffice/door"
	"boxoffice/tui/backoffice/firstrun"
	"boxoffice/tui/backoffice/history"
	"boxoffice/tui/backoffice/prices"
	"boxoffice/tui/backoffice/reports"
	"boxoffice/tui/backoffice/schedule"
	"boxoffice/tui/backoffice/shifts"
	"boxoffice/tui/backoffice/staff"
	"boxoffice/tui/backoffice/waitlist"
	"boxoffice/tui/kit"
)

// Office opens the back-office screens.
type Office struct {
	Desk         *desk.Desk
	Domain       *office.Office
	PrintClosing shifts.Printer  // nil hides printing
	CreateVenue  firstrun.Create // nil hides the first-run form
}

// Keys open the back office from any screen.
func (o *Office) Keys() []kit.Binding {
	return []kit.Binding{
		{Keys: "m", Label: "manage", Help: "the programme, cash-up, reports, history, staff and prices", Do: o.manage},
		{Keys: "d", Label: "door", Help: "check tickets in", Do: func() { o.Desk.Push(o.door()) }, When: notOn[*door.Screen](o)},
		{Keys: "!", Label: "attention", Help: "what needs attention", Do: func() { o.Desk.Push(o.attention()) }, When: notOn[*attention.Screen](o), Quiet: true},
	}
}

func notOn[S kit.Screen](o *Office) func() bool {
	return func() bool {
		_, on := o.Desk.Top().(S)
		return !on
	}
}

func (o *Office) manage() {
	// The menu's screens stand side by side, so esc from any of them leads back to selling.
	open := func(screen kit.Screen) func() { return func() { o.Desk.Home(screen) } }
	options := []kit.Option{
		{Key: "p", Label: "Programme", Detail: "add, move, cancel; block seats", Do: open(o.week())},
		{Key: "c", Label: "Cash-up", Detail: "float, cash in and out, count", Do: open(o.shifts())},
		{Key: "r", Label: "Reports", Detail: "takings, films, occupancy", Do: o.openReports},
		{Key: "h", Label: "History", Detail: "who did what today", Do: open(o.history(history.Subject{Day: o.Desk.Today()}))},
		{Key: "a", Label: "Needs attention", Detail: "open payments and refunds", Do: open(o.attention())},
		{Key: "s", Label: "Staff", Detail: "clerks, managers, PINs", Do: open(o.staff())},
		{Key: "v", Label: "Prices", Detail: "seats, ticket types, items", Do: open(o.prices())},
	}
	if o.CreateVenue != nil {
		options = append(options, kit.Option{Key: "n", Label: "Your own cinema", Detail: "set it up in four answers", Do: func() { firstrun.Open(o.Desk, o.CreateVenue) }})
	}
	o.Desk.Choose("Manage", options)
}

// Welcome opens the empty programme of a venue just made from the file at path.
func (o *Office) Welcome(path string) {
	week := o.week()
	week.Welcome = o.Desk.Venue().Name + " is ready. Its seating plans and prices are in " + domain.CleanText(path)
	o.Desk.Push(week)
}

// Waitlist opens a show's waitlist.
func (o *Office) Waitlist(show domain.Show) { o.Desk.Push(o.waitlist(show.ID)) }

// SaleHistory opens the history of a hold or a booking.
func (o *Office) SaleHistory(code domain.Code) { o.Desk.Push(o.history(history.Subject{Sale: code})) }

// SeatHistory opens the history of a seat or, with none, of the show.
func (o *Office) SeatHistory(show domain.Show, seat seating.Name) {
	o.Desk.Push(o.history(history.Subject{Show: show, Seat: seat}))
}

// Sections is the back office's part of the key reference.
func (o *Office) Sections() []kit.Section {
	d, menu := o.Desk, o.reports(domain.Request{})
	sheet := func(name string) []kit.Binding {
		kind, _ := report.Named(name) // the names below are fixed
		return menu.Sheet(kind).Keys()
	}
	return []kit.Section{
		{Title: "The door", Keys: o.door().Keys()},
		{Title: "The door's list of tickets", Keys: door.NewGuests(d, o.Domain.Door, o.Domain.Programme, "").Keys()},
		{Title: "Needs attention", Keys: o.attention().Keys()},
		{Title: "A waitlist", Keys: o.waitlist("").Keys()},
		{Title: "The week's programme", Keys: o.week().Keys()},
		{Title: "Blocking seats", Keys: schedule.NewBlocks(d, o.Domain.Programme, domain.Show{}).Keys()},
		{Title: "Shifts", Keys: o.shifts().Keys()},
		{Title: "A closing report", Keys: shifts.NewClosing(d, nil, domain.Shift{}, false).Keys()},
		{Title: "The list of reports", Keys: menu.Keys()},
		{Title: "A report", Keys: sheet("sales")},
		{Title: "The seat heat map", Keys: sheet("seats")},
		{Title: "History", Keys: o.history(history.Subject{}).Keys()},
		{Title: "Staff", Keys: o.staff().Keys()},
		{Title: "Prices", Keys: o.prices().Keys()},
	}
}

func (o *Office) door() *door.Screen { return door.New(o.Desk, o.Domain.Door, o.Domain.Programme) }

func (o *Office) attention() *attention.Screen {
	return attention.New(o.Desk, o.Domain.Reconciler, o.Domain.Payments, o.Domain.Refunds)
}

func (o *Office) waitlist(show domain.ShowID) *waitlist.Screen {
	return waitlist.New(o.Desk, o.Domain.Waitlist, o.Domain.Programme, show)
}

func (o *Office) history(subject history.Subject) *history.Screen {
	return history.New(o.Desk, o.Domain.History, o.Domain.Feed, subject)
}

func (o *Office) week() *schedule.Week {
	return schedule.New(o.Desk, o.Domain.Programme, schedule.Links{
		Waitlist: o.Waitlist,
		History:  func(show domain.Show) { o.SeatHistory(show, "") },
		Owed:     func(show domain.Show) { o.Desk.Push(o.attention().For(show)) },
	})
}

func (o *Office) shifts() *shifts.Screen { return shifts.New(o.Desk, o.Domain.Shifts, o.PrintClosing) }

func (o *Office) staff() *staff.Screen { return staff.New(o.Desk, o.Domain.Staff) }

func (o *Office) prices() *prices.Screen { return prices.New(o.Desk, o.Domain.Setup) }

func (o *Office) openReports() {
	kit.Do(o.Desk.Shell, func(req domain.Request) (domain.Request, error) { return req, o.Domain.Staff.MayReadReports(req) },
		func(granted domain.Request) { o.Desk.Home(o.reports(granted)) })
}

// reports keeps the approval with which they were opened, for as long as the same person is signed in.
func (o *Office) reports(granted domain.Request) *reports.Menu {
	return reports.New(o.Desk, reports.Source{
		Permit: func(req domain.Request) error {
			if req.Who == granted.Who {
				req.Approver = granted.Approver
			}
			return o.Domain.Staff.MayReadReports(req)
		},
		Table:    func(r report.Report, days report.Period) (report.Table, error) { return r.Run(o.Domain, days) },
		HeatMaps: func(days report.Period) ([]report.HeatMap, error) { return report.HeatMaps(o.Domain, days) },
	})
}
