package cli

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	mathrand "math/rand/v2"
	"sync"
	"time"

	"boxoffice/domain"
	"boxoffice/internal/caller"
	"boxoffice/internal/host"
	"boxoffice/internal/server/sshd"
	"boxoffice/storage/bolt"
)

// A folder may be open in a process that takes no calls: one that is starting
// or leaving, a restore, a simulation. A call mentions that, and then gives up.
const (
	mentionWaitAfter = 10 * time.Second
	giveUpAfter      = 30 * time.Second
)

// errAgain sends a call round again, to whoever owns the folder by then.
const errAgain = exit(sshd.Again)

// runWithOwner runs a command in the process that has the data file open: another, if
// there is one, or else this one.
func (c *call) runWithOwner(cmd command, args []string) error {
	folder, err := c.folderFor(cmd)
	if err != nil {
		return err
	}
	c.Remember = func(memo caller.Memo) { c.Memo = memo }
	mention := sync.OnceFunc(func() { c.note("Waiting for another boxoffice that has " + folder.Dir + " open.") })
	for since := time.Now(); c.ctx.Err() == nil; {
		if c.Memo.VenueFile != "" {
			folder = host.At(folder.Real)
		}
		err := c.attach(cmd, folder)
		if errors.Is(err, sshd.ErrNoOwner) {
			err = c.own(cmd, args, folder)
		}
		switch waited := time.Since(since); {
		case errors.Is(err, sshd.ErrCutOff), errors.Is(err, errAgain):
			c.Memo.Resent, since = true, time.Now()
		case !errors.Is(err, bolt.ErrInUse):
			return err
		case waited > giveUpAfter:
			return c.unfinished(domain.ErrStorage, "Another boxoffice has "+folder.Dir+" open and does not answer. Let it finish, or close it.")
		case waited > mentionWaitAfter:
			mention()
		}
		time.Sleep(time.Millisecond + mathrand.N(10*time.Millisecond)) // so that rivals fall out of step
	}
	if cmd.lasts {
		return nil
	}
	return c.unfinished(domain.ErrFailed, "Interrupted.")
}

func (c *call) unfinished(code domain.ErrorCode, why string) error {
	if key := c.request().Key; c.Memo.Resent {
		return domain.Refuse(code, "%s The command may have been carried out: to be sure, repeat it with --key %s.", why, key)
	}
	return domain.Refuse(code, "%s Nothing has been done.", why)
}

func (c *call) folderFor(cmd command) (host.Folder, error) {
	if cmd.place == inOffice {
		folder, err := c.venueFolder()
		if errors.Is(err, domain.ErrNoVenue) && cmd.firstStep && c.data() == "" { // a folder that was named may be mistyped
			folder, err = folder.Sample(), nil
		}
		if folder.IsSample() {
			c.note("This is the sample cinema: " + folder.Real + " has no venue of its own yet.")
		}
		return folder, err
	}
	folder, err := c.dataFolder()
	if cmd.place == inOfficeOrSample && !folder.Exists() {
		folder = folder.Sample()
	}
	return folder, err
}

// attach sends the call to the folder's owner, under a key that makes it safe to send again.
func (c *call) attach(cmd command, folder host.Folder) error {
	kind := sshd.Command
	switch {
	case cmd.place == inOfficeOrSample:
		kind = sshd.Counter
	case cmd.lasts:
		kind = sshd.Service
	}
	from := c.Caller
	from.Memo.Key = cmp.Or(c.Memo.Key, domain.Key(rand.Text()))
	code, err := sshd.Attach(c.ctx, folder.Dir, kind, from)
	if errors.Is(err, sshd.ErrCutOff) {
		c.Memo.Key = from.Memo.Key
	}
	return cmp.Or[error](err, exit(code))
}

// owner is an open venue, and those who share it.
type owner struct {
	*host.Host
	server *sshd.Server // nil on a database, which every process opens for itself
}

// handle runs the call of another process, or of a remote till.
func (o *owner) handle(ctx context.Context, from caller.Caller) int {
	return (&call{Caller: from, ctx: ctx, owner: o}).execute()
}

// own opens the folder, and serves the others for as long as the command runs.
func (c *call) own(cmd command, args []string, folder host.Folder) error {
	opened, err := host.Open(folder, c.stopped)
	if err != nil {
		return err
	}
	o := &owner{Host: opened}
	o.server = sshd.NewServer(o.handle)
	if err := o.SetUpSample(c.Getenv("TZ")); err != nil {
		return cmp.Or(err, o.Close())
	}
	if err := o.server.Listen(folder.Dir); err != nil {
		o.Log.Error("no other counter or command can join", "error", err)
	}
	c.owner = o
	if cmd.lasts {
		o.server.Stay()
	} else {
		// Closing the office is what ends a wait for the bank.
		defer context.AfterFunc(c.ctx, func() { o.server.Leave(); o.Office.Close() })()
	}
	err = c.runInOwner(cmd, args)
	// A sale must not wait for years of history to be copied.
	if err == nil && cmd.changes && !c.flags.dryRun && c.ctx.Err() == nil && (cmd.unhurried || o.IsSmall()) {
		o.BackUp()
	}
	o.leave()
	c.owner, c.office = nil, nil
	return err
}

// leave lets the folder go. All that anyone was told is on disk already, so it
// is as safe as being killed to go without a report that is still being read.
func (o *owner) leave() {
	o.StopBackground()
	o.server.Leave()
	o.Office.Close()
	if !o.server.Wait() {
		return
	}
	if err := o.Close(); err != nil {
		o.Log.Error("closing", "error", err)
	}
}

func (c *call) runInOwner(cmd command, args []string) error {
	c.office = c.owner.Office
	otherClock := c.Remote == nil && !c.stopped.Equal(c.owner.Stopped)
	switch {
	case (cmd.lasts || otherClock) && c.Remote == nil && c.owner.server != nil && !c.owner.server.Stays():
		return errAgain
	case otherClock:
		return cmp.Or(host.CheckClock(c.venue(), c.stopped), domain.Refuse(domain.ErrInvalidInput,
			"BOXOFFICE_NOW is %s here, but %s in the boxoffice that has this folder open. Make them the same, or close that one.",
			clockSetting(c.stopped), clockSetting(c.owner.Stopped)))
	case c.venue() == nil && cmd.place != inNewOffice:
		return c.owner.Place.NoVenue()
	case cmd.lasts:
		c.owner.StartBackground()
	default:
		c.owner.Reconcile()
	}
	defer c.openDrawerForCash()
	return cmd.run(c, args)
}

func clockSetting(stopped time.Time) string {
	if stopped.IsZero() {
		return "not set"
	}
	return stopped.Format(time.RFC3339)
}
