package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"boxoffice/domain"
	"boxoffice/internal/formats/input"
	"boxoffice/internal/host"
	"boxoffice/storage/postgres"
)

// command describes one command, or with subcommands a group of them.
type command struct {
	// use is the name and the arguments, which are counted by it:
	// "hold SHOW [SEAT...]" needs one, and takes any number.
	use     string
	short   string
	long    string // if short does not say it all
	example string
	flags   func(*pflag.FlagSet)
	needs   []string // the flags that must be given
	// filled flags may not be empty, so that an unset shell variable does not pass for leaving one out.
	filled []string
	answer any // a value of the type that --json prints, for the manual

	place     place
	changes   bool // it writes to the data, so the day's backup follows it
	unhurried bool // that backup may take its time
	previews  bool // it takes --dry-run
	lasts     bool // it runs until it is stopped
	// firstStep lets it make the sample cinema, so that it works on a machine where
	// boxoffice has never run. Most commands, such as backup, would only mislead on that.
	firstStep bool

	// before runs in the caller's own process, before any folder is touched.
	before func(c *call, args []string) error
	run    func(c *call, args []string) error
	// runForAll runs instead, on a database, if no venue is named.
	runForAll   func(c *call, chain *host.Chain) error
	subcommands []command
}

// place is where a command runs.
type place int

const (
	// inOffice is in whichever process has the folder open, once it has a venue.
	// On a database, this and the next two are in the caller's own.
	inOffice place = iota
	// inNewOffice is the same, but makes the folder if need be.
	inNewOffice
	// inOfficeOrSample makes the sample cinema if the folder has no venue.
	inOfficeOrSample
	// alone is in the caller's own process with nothing opened: c.office is nil.
	// A remote till may not run such a command.
	alone
	// anywhere needs no data at all.
	anywhere
)

// usageError is a command line that is wrong whatever the data holds.
type usageError string

func (u usageError) Error() string { return string(u) }

func (usageError) Unwrap() error { return domain.ErrInvalidInput }

func usage(format string, args ...any) error { return usageError(fmt.Sprintf(format, args...)) }

// tree builds the cobra commands for one call.
func (c *call) tree() *cobra.Command {
	root := c.build(counterCommand())
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(explainFlag)
	root.SetOut(c.Out)
	root.SetErr(c.Err)
	flags := root.PersistentFlags()
	flags.StringVar(&c.flags.data, "data", "", "the data `folder`, or a postgres:// address (or BOXOFFICE_DATA)")
	flags.StringVar(&c.flags.venue, "venue", "", "the `name` of one of a database's venues (or BOXOFFICE_VENUE)")
	flags.BoolVar(&c.flags.json, "json", false, "print one JSON value")
	flags.StringVar(&c.flags.key, "key", "", "an idempotency `key`: repeating a change under it does nothing more")
	flags.StringVar(&c.flags.till, "till", "", "the `name` of the till that acts (or BOXOFFICE_TILL)")
	for _, section := range sections() {
		root.AddGroup(&cobra.Group{ID: section.title, Title: section.title + ":"})
		for _, each := range section.commands {
			built := c.build(each)
			built.GroupID = section.title
			root.AddCommand(built)
		}
	}
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		// Left alone, it answers an unknown shell with its help, which would then be run as a script.
		completion.Args, completion.Run = command{}.checkGroup, func(*cobra.Command, []string) {}
	}
	return root
}

func explainFlag(_ *cobra.Command, err error) error {
	if wrong, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		takes := "a whole number"
		if wrong.GetFlag().Value.Type() == "bool" {
			takes = "true or false"
		}
		return usage("--%s takes %s, not %s.", wrong.GetFlag().Name, takes, input.Quote(wrong.GetValue()))
	}
	return usage("%s.", domain.Capital(err.Error()))
}

func (c *call) build(cmd command) *cobra.Command {
	built := &cobra.Command{
		Use: cmd.use, Short: cmd.short, Long: strings.TrimSpace(cmd.short + ".\n\n" + cmd.long), Example: indent(cmd.example),
		Args: cmd.checkLine, SuggestionsMinimumDistance: 2,
		RunE: func(built *cobra.Command, args []string) error {
			c.given = built.Flags()
			return c.dispatch(cmd, args)
		},
	}
	if !strings.Contains(cmd.use, "FILE") && !strings.Contains(cmd.use, "SCRIPT") {
		built.ValidArgsFunction = cobra.NoFileCompletions
	}
	built.Flags().SortFlags = false
	if cmd.flags != nil {
		cmd.flags(built.Flags())
	}
	if cmd.previews {
		built.Flags().BoolVar(&c.flags.dryRun, "dry-run", false, "say what would happen, and change nothing")
	}
	for _, sub := range cmd.subcommands {
		built.AddCommand(c.build(sub))
	}
	return built
}

// checkLine counts the arguments and looks for the flags that are needed.
func (cmd command) checkLine(built *cobra.Command, args []string) error {
	if slices.ContainsFunc(args, postgres.IsAddress) {
		return usage("A database's address goes after --data or, for copy, --to.")
	}
	if built.HasSubCommands() {
		return cmd.checkGroup(built, args)
	}
	names := strings.Fields(cmd.use)[1:]
	if len(args) < len(names) && !strings.HasPrefix(names[len(args)], "[") {
		return usage("%s is missing. The form is: %s.", strings.TrimSuffix(names[len(args)], "..."), form(built))
	}
	if len(args) > len(names) && !strings.Contains(cmd.use, "...") {
		return usage("%s is one argument too many. The form is: %s.", input.Quote(args[len(names)]), form(built))
	}
	for _, name := range cmd.needs {
		// A reason is for the journal, which a dry run does not reach.
		if given := built.Flags().Changed; !given(name) && (name != "reason" || !given("dry-run")) {
			_, purpose := pflag.UnquoteUsage(built.Flags().Lookup(name))
			return usage("--%s is needed: %s.", name, purpose)
		}
	}
	return nil
}

func form(built *cobra.Command) string { return built.Parent().CommandPath() + " " + built.Use }

func (cmd command) checkGroup(built *cobra.Command, args []string) error {
	if len(args) == 0 && cmd.run != nil {
		return nil
	}
	if len(args) == 0 {
		return usage("Say which: %s.", domain.JoinNames(built.Commands(), (*cobra.Command).Name))
	}
	unknown := fmt.Sprintf("%s has no command %s.", built.CommandPath(), input.Quote(args[0]))
	if near := built.SuggestionsFor(args[0]); len(near) > 0 && args[0] != "" {
		return usage("%s Did you mean %s?", unknown, strings.Join(near, " or "))
	}
	return usageError(unknown)
}
