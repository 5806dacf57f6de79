package cli

import (
	"cmp"

	"github.com/spf13/pflag"

	"boxoffice/domain"
	"boxoffice/internal/wire"
)

func showQueueCommand() command {
	var size int
	var off bool
	return command{
		use: "queue SHOW", short: "Put a waiting room before a show, for kiosks and websites", answer: wire.Room{}, changes: true,
		long:    "Their buyers are let in by order of arrival. The counter never waits. With neither flag, it says how the queue stands.",
		example: "boxoffice show queue eve --size 20\nboxoffice show queue eve\nboxoffice show queue eve --off",
		flags: func(f *pflag.FlagSet) {
			f.IntVar(&size, "size", 0, "the `number` of buyers inside at once")
			f.BoolVar(&off, "off", false, "take the waiting room away")
		},
		before: func(c *call, _ []string) error { return c.either("size", "off") },
		run: func(c *call, args []string) (err error) {
			show, rooms := domain.ShowID(args[0]), c.office.Rooms
			if off {
				_, err = rooms.Close(c.request(), show)
			} else if c.given.Changed("size") {
				_, err = rooms.Open(c.request(), show, size)
			}
			room, unread := rooms.State(show)
			if err := cmp.Or(err, unread); err != nil {
				return err
			}
			title := c.venue().Title(room.Show)
			if room.Show.RoomSize == 0 {
				return c.say(wire.RoomOf(room), "%s has no waiting room.", title)
			}
			return c.say(wire.RoomOf(room), "%s lets in %s at once: %d inside, %d waiting.", title, domain.Count(room.Show.RoomSize, "buyer"), room.Inside, room.Waiting)
		},
	}
}
