package cli

import "slices"

// startsSample reports whether a command may make the sample cinema, so that it
// works on a machine where boxoffice has never run. A folder that was named may
// be mistyped, and most commands, such as backup, would only mislead on the sample.
func (c *call) startsSample(cmd command) bool {
	if c.flags.data != "" || c.Getenv("BOXOFFICE_DATA") != "" {
		return false
	}
	firstSteps := []command{showsCommand(), holdCommand(), tokenAddCommand(), serveCommand()}
	return slices.ContainsFunc(firstSteps, func(step command) bool { return step.short == cmd.short })
}
