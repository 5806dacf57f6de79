package cli

import (
	"cmp"
	"context"

	"boxoffice/internal/host"
)

type owner struct{ *host.Host }

func (c *call) reach(cmd command, args []string) error {
	folder, err := c.dataFolder()
	switch {
	case err != nil:
	case cmd.place == inOffice:
		folder, err = c.venueFolder()
	case cmd.place == inOfficeOrSample && !folder.Exists():
		folder = folder.Sample()
	}
	if err != nil {
		return err
	}
	h, err := host.Open(folder, c.stopped)
	if err != nil {
		return err
	}
	c.owner, c.office = &owner{h}, h.Office
	c.Remember = nil
	if err = h.Furnish(c.Getenv("TZ")); err == nil && cmd.place != inNewOffice && c.venue() == nil {
		err = folder.NoVenue()
	}
	if err == nil {
		if cmd.lasts {
			h.Tend()
		} else {
			defer context.AfterFunc(c.ctx, h.Office.Close)()
			h.Reconcile()
		}
		err = cmd.run(c, args)
	}
	return cmp.Or(err, h.Close())
}
