// Package chain has the tests of real boxoffice processes on a real PostgreSQL.
// They start their own, and are skipped where it is not installed. The long
// ones need flags:
//
//	go test ./internal/testing/proof/chain -kills 300 -long -timeout 30m
package chain
