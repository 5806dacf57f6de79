package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"

	"boxoffice/domain"
	"boxoffice/internal/host"
	"boxoffice/internal/practice/simulate"
	"boxoffice/internal/wire"
	"boxoffice/storage/bolt"
)

func simulateCommand() command {
	var job simulate.Job
	return command{
		use: "simulate", short: "Fill a practice venue with past trading, through the real rules",
		answer: wire.Simulation{}, place: alone, needs: []string{"bookings"},
		long:    "It adds as many days as the bookings need, ending yesterday. Every counter and server must be closed.",
		example: "boxoffice simulate --bookings 10000 --seed 7",
		flags: func(f *pflag.FlagSet) {
			f.IntVar(&job.Bookings, "bookings", 0, "the `number` of bookings to add")
			f.Uint64Var(&job.Seed, "seed", 1, "the same `number` gives the same trading")
		},
		run: func(c *call, _ []string) error {
			done, err := c.simulate(job)
			if err != nil {
				return err
			}
			added := fmt.Sprintf("%s for %s, from %s to %s", domain.Count(done.Bookings, "booking"), domain.Count(done.Shows, "show"), done.From, done.To)
			if done.Bookings < job.Bookings {
				return domain.Refuse(domain.ErrFailed, "Interrupted after %s. They are kept.", added)
			}
			return c.say(wire.Simulation(done), "Added %s.", added)
		},
	}
}

func (c *call) simulate(job simulate.Job) (simulate.Result, error) {
	folder, err := c.venueFolder()
	if err != nil {
		return simulate.Result{}, err
	}
	job.Now, job.Key = host.Clock(c.stopped).Now(), domain.Key(c.flags.key)
	if c.Terminal != nil {
		bar := &progressBar{out: c.Terminal.Out, total: job.Bookings}
		defer bar.clear()
		job.Progress = bar.show
	}
	done, err := simulate.Run(c.ctx, folder.Dir, job)
	if errors.Is(err, bolt.ErrInUse) {
		err = domain.Refuse(domain.ErrStorage, "%s is open, and a simulation has to set its clock back. Close every counter and server on it, then try again.", folder.Dir)
	}
	return done, err
}

// progressBar redraws one line, a thousand times at most.
type progressBar struct {
	out          io.Writer
	total, shown int
}

func (b *progressBar) show(done int) {
	const width = 24
	if step := 1 + int(999*int64(done)/int64(b.total)); step != b.shown {
		b.shown = step
		full := width * done / b.total
		_, _ = fmt.Fprintf(b.out, "\r%s%s %3d%%  %d of %d", strings.Repeat("█", full), strings.Repeat("░", width-full), 100*done/b.total, done, b.total)
	}
}

func (b *progressBar) clear() {
	if b.shown > 0 {
		_, _ = io.WriteString(b.out, "\r\x1b[K")
	}
}
