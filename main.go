// Boxoffice is a cinema box office in the terminal. Run it with no arguments
// to open the counter, or with --help to list the commands.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	_ "time/tzdata" // the venue's zone must work on a machine that has no zone database

	"boxoffice/internal/caller"
	"boxoffice/internal/cli"
	_ "boxoffice/tui/earlyinit" // keeps a silent terminal from delaying the start
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop) // a second signal ends the program at once
	os.Exit(cli.Run(ctx, caller.Process(ctx)))
}
