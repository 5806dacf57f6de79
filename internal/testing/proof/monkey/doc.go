// Package monkey tests the real counter from outside. Two tills press random
// keys, scan, scroll, paste, double their enters and crash. A model of each
// drawer follows only what the screens say, and must end equal to the cash-up.
//
//	go test ./internal/testing/proof/monkey -keys 1000000 -timeout 1h
//	go test ./internal/testing/proof/monkey -seed 7
package monkey
