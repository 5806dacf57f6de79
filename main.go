// Boxoffice is a cinema box office in the terminal. Run it with no arguments
// to open the counter, or with --help to list the commands.
package main

import (
	"boxoffice/internal/cli"
	"boxoffice/internal/headroom"
)

func main() {
	headroom.Reserve()
	cli.Main()
}
