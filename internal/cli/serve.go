package cli

import (
	"cmp"
	"context"
	"log/slog"
	"strings"
	"sync"

	"github.com/spf13/pflag"

	"boxoffice/domain"
	"boxoffice/domain/office"
	"boxoffice/internal/host"
	"boxoffice/internal/server"
	"boxoffice/internal/server/sshd"
	"boxoffice/internal/wire"
)

func serveCommand() command {
	var sshAddress string
	var http httpFlags
	return command{
		use: "serve", short: "Run with no screen, for other counters and for the HTTP API", answer: wire.Serving{}, lasts: true, firstStep: true, filled: []string{"ssh", "http"},
		long: "Nothing listens on the network unless a flag asks for it. It runs until it is interrupted or terminated. " +
			"On a database it serves every venue, unless --venue names one.",
		example: "boxoffice serve --ssh :2222 --http 127.0.0.1:8080",
		flags: func(f *pflag.FlagSet) {
			f.StringVar(&sshAddress, "ssh", "", "let registered tills in with ssh at this `address`, such as :2222")
			http.bind(f)
		},
		before: func(c *call, _ []string) error {
			if c.Remote != nil {
				return errOnServerOnly
			}
			return http.check(c)
		},
		run:       func(c *call, _ []string) error { return c.serve(servedBy(c.owner), sshAddress, &http) },
		runForAll: func(c *call, chain *host.Chain) error { return c.serve(servedChain(chain), sshAddress, &http) },
	}
}

// served is one venue, or all of a database's.
type served struct {
	venues   server.Venues
	from     string
	log      *slog.Logger
	hostKey  sshd.HostKeyStore
	handlers sshd.Handlers
}

func servedBy(o *owner) served {
	return served{o.Host, o.Place.String(), o.Log, o.Place.HostKey, func(*office.Office) sshd.Handler { return o.handle }}
}

func servedChain(chain *host.Chain) served {
	return served{chain, "the database " + chain.String(), chain.Log, chain.HostKey, func(venue *office.Office) sshd.Handler {
		return (&owner{Host: chain.HostOf(venue)}).handle
	}}
}

func (s served) names() string {
	var names []string
	for _, each := range s.venues.Offices() {
		if venue := each.Venue(); venue != nil && each.Staff.Roster().Move.State == domain.Here {
			names = append(names, venue.Name)
		}
	}
	return cmp.Or(strings.Join(names, ", "), "no venue yet")
}

func (c *call) serve(what served, sshAddress string, http *httpFlags) (err error) {
	ctx, stop := context.WithCancel(c.ctx)
	var tills sync.WaitGroup
	defer tills.Wait()
	defer stop()
	serving := wire.Serving{Venue: what.names(), Data: what.from}
	if sshAddress != "" {
		network, err := sshd.ListenSSH(sshAddress, what.hostKey, what.venues, what.log)
		if err != nil {
			return err
		}
		serving.SSH, serving.HostKey = network.Address(), network.Fingerprint
		tills.Go(func() { network.Serve(ctx, what.handlers) })
	}
	run := func(ctx context.Context) error { <-ctx.Done(); return nil }
	if http.addr != "" {
		if serving.HTTP, run, err = http.listen(c, what); err != nil {
			return err
		}
	}
	if err = c.reply(serving, func(p page) { p.serving(serving) }); err != nil {
		stop()
	}
	return cmp.Or(err, run(ctx))
}

func (p page) serving(s wire.Serving) {
	p.line("Serving %s from %s.", s.Venue, s.Data)
	if s.SSH != "" {
		p.line("SSH on %s, with the host key %s", s.SSH, s.HostKey)
	}
	if s.HTTP != "" {
		p.line("HTTP on %s", s.HTTP)
	}
}
