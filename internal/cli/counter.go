package cli

import (
	"cmp"

	"github.com/spf13/pflag"

	"boxoffice/domain"
	"boxoffice/internal/bank"
	"boxoffice/internal/printing"
	"boxoffice/internal/wire"
	"boxoffice/tui"
)

// counterCommand is the root: boxoffice with no command.
func counterCommand() command {
	var version bool
	return command{
		use: "boxoffice", short: "A cinema box office in the terminal", place: inOfficeOrSample, lasts: true,
		long:  "With no command it opens the counter: of your venue or, until one is set up, of a sample cinema.",
		flags: func(f *pflag.FlagSet) { f.BoolVar(&version, "version", false, "print the version") },
		before: func(c *call, _ []string) error {
			switch {
			case version:
				return cmp.Or[error](c.replyVersion(), exit(exitDone))
			case c.Terminal == nil:
				return domain.Refuse(domain.ErrInvalidInput, "The counter needs a terminal, and this is not one.%s \"boxoffice --help\" lists the commands, which need none.",
					when(c.Remote != nil, ` Connect with "ssh -t".`))
			}
			return nil
		},
		run: func(c *call, _ []string) error { return tui.Run(c.ctx, c.counterConfig(c.till), *c.Terminal) },
	}
}

func (c *call) counterConfig(till domain.Till) tui.Config {
	dir := c.owner.Folder.Dir
	return tui.Config{
		Office: c.office, Till: till,
		Cards:      wire.List(bank.Cards(), func(card bank.TestCard) tui.TestCard { return tui.TestCard(card) }),
		HasPrinter: func(till domain.Till) bool { return c.office.Tills.Get(till).Printer != "" },
		Print: func(req domain.Request, booking domain.Code) (string, error) {
			printed, err := printing.Print(c.ctx, c.office, req, booking, dir)
			return printed.String(), err
		},
		PrintClosing: func(till domain.Till, shift domain.Shift, reprint bool) (string, error) {
			return printing.PrintClosing(c.ctx, c.office, till, shift, reprint, dir)
		},
	}
}
