package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	_ "time/tzdata" // the venue's zone must work on a machine that has no zone database

	"boxoffice/internal/caller"
	_ "boxoffice/tui/earlyinit" // keeps a silent terminal from delaying the start
)

// Main runs this process's command line, and exits.
func Main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, func() {
		signal.Ignore(syscall.SIGHUP)               // a closing terminal and its shell each send one
		signal.Reset(os.Interrupt, syscall.SIGTERM) // a second one ends the program at once
	})
	code := Run(ctx, caller.Process(ctx))
	stop()
	os.Exit(code)
}
