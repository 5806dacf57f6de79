package cli

import (
	"github.com/spf13/pflag"

	"boxoffice/domain"
	"boxoffice/domain/programme"
	"boxoffice/domain/seating"
	"boxoffice/internal/formats/when"
	"boxoffice/internal/wire"
)

func showMoveCommand() command {
	var screen, start string
	return command{
		use: "move SHOW", short: "Move a show, with its bookings, to another screen or time", answer: wire.ShowMoved{}, changes: true, previews: true,
		long: "Parties are reseated together where that can be done. Prices and ticket codes stay.",
		flags: func(f *pflag.FlagSet) {
			f.StringVar(&screen, "screen", "", "the new `screen`")
			f.StringVar(&start, "start", "", "the new `start`, such as \"2026-05-02 19:30\", or only a time")
		},
		before: func(*call, []string) error {
			if screen == "" && start == "" {
				return usage("Say where it goes, with --screen, --start or both.")
			}
			return nil
		},
		run: func(c *call, args []string) error {
			show, err := c.office.Programme.Show(domain.ShowID(args[0]))
			move := programme.Move{Show: show.ID, Screen: domain.ScreenName(screen)}
			if err == nil && start != "" {
				move.Start, err = when.ParseStart(start, c.venue(), c.venue().DayOf(show.Start), c.today())
			}
			if err != nil {
				return err
			}
			moved, err := c.office.Programme.Move(c.request(), move)
			if err != nil {
				return err
			}
			return c.reply(c.view().ShowMoved(moved), func(p page) { p.moved(moved) })
		},
	}
}

func showSwapCommand() command {
	return command{
		use: "swap SHOW SHOW", short: "Swap two shows' screens, with their bookings", answer: wire.Swapped{}, changes: true, previews: true,
		long: "Each keeps its time. Both are reseated as by \"show move\", or neither is.",
		run: func(c *call, args []string) error {
			swapped, err := c.office.Programme.Swap(c.request(), domain.ShowID(args[0]), domain.ShowID(args[1]))
			if err != nil {
				return err
			}
			return c.reply(wire.Swapped{Shows: domain.Map(swapped.Shows, c.view().ShowMoved)}, func(p page) {
				p.moved(swapped.Shows[0])
				p.line("")
				p.moved(swapped.Shows[1])
			})
		},
	}
}

func (p page) moved(moved programme.ShowMoved) {
	p.line("It is now %s, with %s.", p.venue.Title(moved.Show), domain.Count(moved.Parties, "sale"))
	list(p, moved.Reseated, "Nobody's seats have changed.", []string{"Sale", "Name", "Phone", "From", "To", "Note"}, func(r programme.Reseated) []string {
		return []string{string(r.Sale), r.Customer.Name, r.Customer.Phone, seating.Summary(r.From), seating.Summary(r.To), textIf(r.Split, "not together")}
	})
}
