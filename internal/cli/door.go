package cli

import (
	"strconv"

	"github.com/spf13/pflag"

	"boxoffice/domain"
	"boxoffice/domain/seating"
	"boxoffice/internal/wire"
)

func admitCommand() command {
	var shows []string
	return command{
		use: "admit TICKET", short: "Check a ticket in, or all of a booking", answer: wire.Checked{}, changes: true,
		flags: func(f *pflag.FlagSet) {
			f.StringArrayVar(&shows, "show", nil, "refuse tickets for any other `show`; repeat it for more")
		},
		run: func(c *call, args []string) error {
			only := wire.List(shows, func(id string) domain.ShowID { return domain.ShowID(id) })
			checked, err := c.office.Door.Admit(c.request(), domain.ParseCode[domain.TicketCode](args[0]), only...)
			return c.replyChecked("Admitted", checked, err)
		},
	}
}

func noShowCommand() command {
	var reason string
	return command{
		use: "no-show TICKET", short: "Record that a ticket, or all of a booking, did not come", answer: wire.Checked{}, changes: true,
		flags: func(f *pflag.FlagSet) { f.StringVar(&reason, "reason", "", "the `reason`, for the journal") },
		run: func(c *call, args []string) error {
			checked, err := c.office.Door.MarkNoShow(c.request(), domain.ParseCode[domain.TicketCode](args[0]), reason)
			return c.replyChecked("No-show", checked, err)
		},
	}
}

func (c *call) replyChecked(verb string, checked domain.Checked, err error) error {
	if err != nil {
		return err
	}
	seats := wire.List(checked.Tickets, func(t domain.SoldLine) seating.Name { return t.Seat })
	return c.say(c.view().Checked(checked), "%s: %s for %s.", verb, seating.Summary(seats), c.venue().Title(checked.Showing))
}

func attendanceCommand() command {
	return command{
		use: "attendance SHOW", short: "Count who has come to a show", answer: wire.Attendance{},
		run: func(c *call, args []string) error {
			n, err := c.office.Door.Attendance(domain.ShowID(args[0]))
			if err != nil {
				return err
			}
			return c.say(wire.Attendance(n), "%d expected, %d admitted, %d completed, %d no-show.", n.Expected, n.Admitted, n.Completed, n.NoShow)
		},
	}
}

func waitlistCommand() command {
	return command{use: "waitlist", short: "Queue parties for seats that come back", subcommands: []command{waitlistAddCommand(), {
		use: "list SHOW", short: "List a show's waitlist, first come first", answer: []wire.Party{},
		run: func(c *call, args []string) error {
			line, err := c.office.Waitlist.List(domain.ShowID(args[0]))
			if err != nil {
				return err
			}
			parties := wire.List(line, c.view().Party)
			return c.reply(parties, func(p page) {
				list(p, parties, "Nobody is waiting.", []string{"Party", "Name", "Phone", ">Seats", "Status", "Hold"}, func(w wire.Party) []string {
					return []string{string(w.ID), w.Name, w.Phone, strconv.Itoa(w.Seats), string(w.Status), string(w.Hold)}
				})
			})
		},
	}, {
		use: "remove PARTY", short: "Take a party off its waitlist", answer: wire.Party{}, changes: true,
		run: func(c *call, args []string) error {
			party, err := c.office.Waitlist.Remove(c.request(), saleCode(args[0]))
			if err != nil {
				return err
			}
			return c.say(c.view().Party(party), "%s is off the waitlist.", party.Customer.Name)
		},
	}}}
}

func waitlistAddCommand() command {
	var party domain.Party
	return command{
		use: "add SHOW N", short: "Put a party of N on a show's waitlist", answer: wire.Party{}, changes: true, needs: []string{"name"},
		flags: func(f *pflag.FlagSet) {
			f.StringVar(&party.Customer.Name, "name", "", "the party's `name`")
			f.StringVar(&party.Customer.Phone, "phone", "", "the `number` to call with an offer")
			f.BoolVar(&party.Accessible, "wheelchair", false, "they need a wheelchair place")
		},
		before: func(_ *call, args []string) (err error) {
			party.Size, err = number("N", args[1])
			return err
		},
		run: func(c *call, args []string) error {
			added, err := c.office.Waitlist.Add(c.request(), domain.ShowID(args[0]), party)
			switch {
			case err != nil:
				return err
			case added.Status == domain.Offered:
				return c.say(c.view().Party(added), "There is room now: hold %s is in the name of %s.", added.Hold, added.Customer.Name)
			}
			return c.say(c.view().Party(added), "%s is waiting for %s, as party %s.", added.Customer.Name, domain.Count(added.Size, "seat"), added.ID)
		},
	}
}

func historyCommand() command {
	return command{
		use: "history [BOOKING]", short: "Say who did what to a booking, a show, a seat or on a day", answer: []wire.Entry{},
		example: "boxoffice history K7QM4XPD\nboxoffice history --show eve --seat A1\nboxoffice history --date 2026-05-02",
		flags: func(f *pflag.FlagSet) {
			f.String("show", "", "all that happened to this `show`")
			f.String("seat", "", "with --show: only this `seat`")
			f.String("date", "", "all that happened on this business `day` (default today)")
		},
		before: func(c *call, args []string) error {
			if given := c.given.Changed; len(args) > 0 && (given("show") || given("date")) || given("seat") && !given("show") {
				return usage("Give a booking, or --show with or without --seat, or --date.")
			}
			return c.either("show", "date")
		},
		run: func(c *call, args []string) error {
			journal, err := c.journal(args)
			if err != nil {
				return err
			}
			entries := wire.List(journal, c.view().Entry)
			return c.reply(entries, func(p page) {
				list(p, entries, "Nothing has happened.", []string{"When", "Till", "Who", "Sale", "What"}, func(e wire.Entry) []string {
					who := e.Who + when(e.Approver != "", ", approved by "+e.Approver)
					return []string{e.At.Format("2006-01-02 15:04:05"), string(e.Till), who, when(len(args) == 0, string(e.Sale)), e.Text}
				})
			})
		},
	}
}

func (c *call) journal(args []string) ([]domain.Entry, error) {
	if len(args) > 0 {
		return c.office.History.Sale(c.bookingCode(args[0]))
	}
	if c.given.Changed("show") {
		return c.office.History.Seat(domain.ShowID(c.flag("show")), seating.Name(c.flag("seat")))
	}
	day, err := c.day("date", c.today())
	if err != nil {
		return nil, err
	}
	return c.office.History.Day(day)
}
