package cli

import (
	"cmp"
	"context"
	"sync"

	"github.com/spf13/pflag"

	"boxoffice/internal/server/sshd"
	"boxoffice/internal/wire"
)

func serveCommand() command {
	var sshAddress string
	var http httpFlags
	return command{
		use: "serve", short: "Run with no screen, for other counters and for the HTTP API", answer: wire.Serving{}, lasts: true,
		long:    "Nothing listens on the network unless a flag asks for it. It runs until it is interrupted or terminated.",
		example: "boxoffice serve --ssh :2222 --http 127.0.0.1:8080",
		flags: func(f *pflag.FlagSet) {
			f.StringVar(&sshAddress, "ssh", "", "let registered tills in with ssh at this `address`, such as :2222")
			http.bind(f)
		},
		before: func(c *call, _ []string) error {
			switch {
			case c.Remote != nil:
				return errOnServerOnly
			case c.given.Changed("ssh") && sshAddress == "":
				return usage("--ssh is empty.")
			}
			return http.check(c)
		},
		run: func(c *call, _ []string) error { return c.serve(sshAddress, &http) },
	}
}

func (c *call) serve(sshAddress string, http *httpFlags) (err error) {
	ctx, stop := context.WithCancel(c.ctx)
	var tills sync.WaitGroup
	defer tills.Wait()
	defer stop()
	serving := wire.Serving{Venue: c.venue().Name, Data: c.owner.Folder.Dir}
	if sshAddress != "" {
		network, err := sshd.ListenSSH(sshAddress, serving.Data, c.office, c.owner.Log)
		if err != nil {
			return err
		}
		serving.SSH, serving.HostKey = network.Address(), network.Fingerprint
		tills.Go(func() { network.Serve(ctx, c.owner.handle) })
	}
	run := func(ctx context.Context) error { <-ctx.Done(); return nil }
	if http.addr != "" {
		if serving.HTTP, run, err = http.listen(c); err != nil {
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
