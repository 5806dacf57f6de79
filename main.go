// Boxoffice is a cinema box office in the terminal. Run it with no arguments
// to open the counter, or with --help to list the commands.
package main

import "boxoffice/internal/cli"

func main() { cli.Main() }
