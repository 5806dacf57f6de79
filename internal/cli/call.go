package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"boxoffice/domain"
	"boxoffice/domain/office"
	"boxoffice/internal/caller"
	"boxoffice/internal/formats/input"
	"boxoffice/internal/host"
	"boxoffice/internal/wire"
)

// The exit codes.
const (
	exitDone    = 0
	exitRefused = 1
	exitUsage   = 2
)

// exit ends a command that has already said all that it has to.
type exit int

func (e exit) Error() string { return fmt.Sprintf("exit status %d", int(e)) }

// call is one run of one command.
type call struct {
	caller.Caller
	ctx   context.Context
	flags struct {
		data, venue, key, till string
		json, dryRun           bool
	}
	given *pflag.FlagSet

	till    domain.Till // empty unless one was named
	stopped time.Time   // BOXOFFICE_NOW, or zero
	// replayed is when the answer under --key was first given; zero unless this is a repeat.
	replayed    time.Time
	opensDrawer bool          // the command has moved cash at its till
	newVenue    *domain.Venue // what setup has read

	// These are nil until the call is in the process that has the folder open.
	owner  *owner
	office *office.Office
}

// Run runs a command line and returns its exit code. When ctx ends, the command
// stops as soon as it safely can.
func Run(ctx context.Context, from caller.Caller) int {
	return (&call{Caller: from, ctx: ctx}).execute()
}

func (c *call) execute() (code int) {
	defer func() {
		// A fault in one command must not take the other tills down with it.
		if fault := recover(); fault != nil {
			code = exitRefused
			c.refuse(c.logFault(fault))
		}
	}()
	root := c.tree()
	root.SetArgs(wire.NotNull(c.Args)) // given nil, cobra reads os.Args
	ran, err := root.ExecuteC()
	if status, said := errors.AsType[exit](err); said || err == nil {
		return int(status)
	}
	code = exitRefused
	if _, wrong := errors.AsType[usageError](err); wrong || c.given == nil {
		code, err = exitUsage, usage("%s See \"%s --help\".", capitalUnlessNamed(err.Error()), ran.CommandPath())
		// Parsing may have stopped before it came to the flag.
		c.flags.json = c.flags.json || slices.Contains(c.Args, "--json")
	}
	c.refuse(err)
	return code
}

func (c *call) logFault(fault any) error {
	where := ""
	if c.owner != nil {
		c.owner.Log.Error("fault", "error", fault, "stack", string(debug.Stack()))
		where = " The details are in the log."
	}
	return domain.Refuse(domain.ErrFailed, "A fault in boxoffice stopped this command (%v).%s Run \"boxoffice check\".", fault, where)
}

func capitalUnlessNamed(message string) string {
	if strings.HasPrefix(message, "boxoffice") {
		return message
	}
	return domain.Capital(message)
}

func (c *call) refuse(err error) {
	refusal := wire.Refused(err)
	refusal.Message = cleanLines(refusal.Message)
	if !c.flags.json || wire.Write(c.Out, refusal) != nil {
		c.note(refusal.Message)
	}
}

// note tells a person something without disturbing standard output.
func (c *call) note(text string) { _, _ = fmt.Fprintln(c.Err, cleanLines(text)) }

// dispatch takes a command to where it runs.
func (c *call) dispatch(cmd command, args []string) error {
	if err := c.readSettings(cmd); err != nil {
		return err
	}
	if cmd.before != nil {
		if err := cmd.before(c, args); err != nil {
			return err
		}
	}
	switch {
	case cmd.place == alone || cmd.place == anywhere:
		return cmd.run(c, args)
	case c.owner != nil:
		return c.runInOwner(cmd, args)
	case c.onDatabase():
		return c.runOnDatabase(cmd, args)
	}
	return c.runWithOwner(cmd, args)
}

func (c *call) readSettings(cmd command) (err error) {
	for _, name := range append([]string{"data", "venue", "key", "till"}, cmd.filled...) {
		if c.given.Changed(name) && strings.TrimSpace(c.flag(name)) == "" {
			return usage("--%s is empty.", name)
		}
	}
	if c.Remote != nil && (cmd.place == alone || c.flags.data != "" || c.flags.venue != "") {
		return errOnServerOnly
	}
	if name := cmp.Or(c.flags.till, c.Getenv("BOXOFFICE_TILL")); name != "" {
		if c.till, err = domain.ParseTill(name); err != nil {
			return err
		}
	}
	if now := c.Getenv("BOXOFFICE_NOW"); now != "" && cmd.place != anywhere {
		if c.stopped, err = time.Parse(time.RFC3339, now); err != nil || !domain.InCalendar(c.stopped) {
			return domain.Refuse(domain.ErrInvalidInput, "BOXOFFICE_NOW is %s. Write an instant such as 2026-05-01T12:00:00Z, or unset it.", input.Quote(now))
		}
	}
	return nil
}

var errOnServerOnly = domain.Refuse(domain.ErrForbidden, "That can be done only on the server itself, not from a remote till.")

// path is the whole path of a file that the command line names.
func (c *call) path(name string) (string, error) {
	if c.Remote != nil {
		return "", caller.ErrRemotePath
	}
	return c.Files.Path(name)
}

// dataFolder is the folder that was asked for, whatever is in it.
func (c *call) dataFolder() (host.Folder, error) {
	if c.flags.venue != "" {
		return host.Folder{}, usage("--venue chooses among a database's venues, and a folder has only one. Check --data.")
	}
	return c.folderAt(c.data())
}

func (c *call) folderAt(dir string) (host.Folder, error) {
	if likeAddress.MatchString(dir) {
		return host.Folder{}, errBadAddress
	}
	if dir == "" {
		dir, err := host.DefaultDir(c.Getenv)
		return host.At(dir), err
	}
	dir, err := c.path(dir)
	return host.At(dir), err
}

// venueFolder is the data folder if it is in use, or else its sample cinema if
// someone has opened that. A mistyped folder has neither.
func (c *call) venueFolder() (host.Folder, error) {
	folder, err := c.dataFolder()
	switch {
	case err != nil || folder.Exists():
		return folder, err
	case folder.Sample().Exists():
		return folder.Sample(), nil
	}
	return folder, folder.NoVenue()
}

// request says who is asking. Whoever can open the data folder is a manager.
func (c *call) request() domain.Request {
	name, till := cmp.Or(c.Getenv("USER"), c.Getenv("USERNAME")), domain.DefaultTill
	if c.Remote != nil {
		name, till = string(c.Remote.Name), c.Remote.Name
	}
	req := domain.Request{Who: domain.FolderOwner(name), Till: cmp.Or(c.till, till), Key: c.Memo.Key, Preview: c.flags.dryRun, OpensDrawer: &c.opensDrawer}
	// Under the memo's key, nobody has seen the first answer, so it is no repeat to them.
	if c.flags.key != "" {
		req.Key, req.Replayed = domain.Key(c.flags.key), &c.replayed
	}
	return req
}

func (c *call) venue() *domain.Venue { return c.office.Venue() }

func (c *call) view() wire.View { return wire.View{Venue: c.venue(), Now: c.office.Clock.Now()} }
