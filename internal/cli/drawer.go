package cli

import (
	"github.com/spf13/pflag"

	"boxoffice/domain"
	"boxoffice/internal/printing"
	"boxoffice/internal/wire"
)

func noSaleCommand() command {
	return command{
		use: "no-sale", short: "Open the drawer with no sale, as to give change", answer: wire.NoSale{}, changes: true,
		long:  "It goes in the journal, and is counted on the closing report. The drawer opens through the till's receipt printer.",
		flags: func(f *pflag.FlagSet) { f.String("reason", "", "the `reason` that it is opened") },
		run: func(c *call, _ []string) error {
			req := c.request()
			if err := c.office.Shifts.NoSale(req, c.flag("reason")); err != nil {
				return err
			}
			return c.say(wire.NoSale{Till: req.Till}, "No sale is recorded at %s.", req.Till)
		},
	}
}

func (c *call) openDrawerAt(till domain.Till) error {
	return printing.OpenDrawer(c.ctx, c.office, till)
}

// openDrawerIf only warns of a failure, since the money is on record by now.
func (c *call) openDrawerIf(needed *bool) {
	if !*needed {
		return
	}
	if err := c.openDrawerAt(c.request().Till); err != nil {
		c.note(err.Error())
	}
}
