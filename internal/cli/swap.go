package cli

import (
	"boxoffice/domain"
	"boxoffice/domain/programme"
	"boxoffice/domain/seating"
	"boxoffice/internal/wire"
)

func showSwapCommand() command {
	return command{
		use: "swap SHOW SHOW", short: "Swap two shows' screens, with their bookings", answer: wire.Swapped{}, changes: true, previews: true,
		long: "Each keeps its time. Both are reseated as by \"show move\", or neither is.",
		run: func(c *call, args []string) error {
			swapped, err := c.office.Programme.Swap(c.request(), domain.ShowID(args[0]), domain.ShowID(args[1]))
			if err != nil {
				return err
			}
			return c.reply(wire.Swapped{Shows: wire.List(swapped.Shows, c.view().ShowMoved)}, func(p page) {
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
