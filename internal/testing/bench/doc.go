// Package bench times the real binary from outside, as its users meet it. Each
// benchmark runs two things turn about and reports their ratio, so that a noisy
// machine slows both alike. docs/performance.md has the commands and figures.
package bench
