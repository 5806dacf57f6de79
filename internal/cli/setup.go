package cli

import (
	"cmp"
	"slices"

	"github.com/spf13/pflag"

	"boxoffice/domain"
	"boxoffice/internal/formats/venuefile"
	"boxoffice/internal/host"
	"boxoffice/internal/wire"
)

func setupCommand() command {
	var example bool
	var venue *domain.Venue
	var notices []string
	return command{
		use: "setup [FILE]", short: "Create or update the venue from its TOML file", answer: wire.Setup{}, place: inNewOffice, previews: true,
		long:    "It says what changes, and never disturbs a sale. FILE may be - for standard input.",
		example: "boxoffice setup --example > venue.toml\nboxoffice setup venue.toml",
		flags:   func(f *pflag.FlagSet) { f.BoolVar(&example, "example", false, "print a commented file to start from") },
		// The file is read first, so that a broken one leaves no new folder behind.
		before: func(c *call, args []string) (err error) {
			switch {
			case example == (len(args) > 0):
				return usage("Name the venue file, or give --example to see one.")
			case example:
				return cmp.Or[error](c.verbatim(venuefile.Example), exit(exitDone))
			}
			if venue, notices, err = venuefile.Read(args[0], c.Files.Open); err != nil {
				return err
			}
			if err := host.CheckClock(venue, c.stopped); err != nil {
				return err
			}
			if folder, err := c.dataFolder(); err == nil && c.owner == nil && c.flags.dryRun && !folder.Exists() {
				return cmp.Or[error](c.replySetup(venue, []string{venue.Name + " created in " + folder.Dir}, notices), exit(exitDone))
			}
			return nil
		},
		run: func(c *call, _ []string) error {
			if err := host.CheckClock(venue, c.owner.Stopped); err != nil {
				return err
			}
			changes, err := c.office.Setup.Apply(c.request(), venue)
			if err != nil {
				return err
			}
			return c.replySetup(venue, changes, notices)
		},
	}
}

func (c *call) replySetup(venue *domain.Venue, changes, notices []string) error {
	setup := wire.SetupOf(venue, changes, notices)
	return c.reply(setup, func(p page) {
		if len(changes) == 0 {
			p.line("Nothing has changed.")
		}
		for _, sentence := range slices.Concat(changes, notices) {
			p.line("%s", sentence)
		}
		if venue.Practice() {
			p.line("This is a practice venue: its bank and its money are make-believe.")
		}
	})
}
