// Package simulation has only tests. They drive a real box office with seeded
// random work and faults, and check every reply against a plain model that has
// no locks, no disk and no bank.
//
// Each step picks an action, which may edit the venue under sold tickets, and a
// clerk, manager or token to take it. The model knows a seat by its place and a
// show by the wall clock. It lists the refusals that apply, and the
// office must give one of them or, if there are none, succeed. What the office
// does by itself (settling, expiring, offering, refunding) the model learns
// from the changes that reach the disk, and first checks that it was allowed.
// Then the two are compared. At the end the faults stop, and nothing may stay open.
//
//	go test ./internal/testing/proof/simulation -run Simulation -steps 1000000
//	go test ./internal/testing/proof/simulation -run Simulation -seed 17 -v
package simulation
