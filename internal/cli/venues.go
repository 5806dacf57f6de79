package cli

import (
	"boxoffice/domain"
	"boxoffice/internal/wire"
	"boxoffice/storage/postgres"
)

func venuesCommand() command {
	return command{
		use: "venues", short: "List a database's venues", answer: []wire.Venue{}, place: alone,
		example: "boxoffice venues --data postgres://db.example/boxoffice",
		run: func(c *call, _ []string) error {
			if !c.onDatabase() {
				return domain.Refuse(domain.ErrInvalidInput, "A folder has only its one venue. Name a database, with --data postgres://USER@HOST/DATABASE.")
			}
			db, err := c.connect(c.data())
			if err != nil {
				return err
			}
			defer db.Close()
			listed, err := db.Venues()
			if err != nil {
				return err
			}
			venues := domain.Map(listed, func(venue postgres.Listing) wire.Venue {
				return wire.Venue{Name: venue.Name, Title: venue.Title, Status: venueStatuses[venue.Move.State]}
			})
			return replyList(c, venues, `The database has no venue. "boxoffice setup" makes one.`, []string{"Name", "Title", "Status"}, func(v wire.Venue) []string {
				return []string{v.Name, v.Title, v.Status}
			})
		},
	}
}

var venueStatuses = map[domain.MoveState]string{domain.Here: "open", domain.Arriving: "arriving", domain.Left: "retired"}
