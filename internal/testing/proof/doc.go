// Package proof has only tests: those that try to break the five promises with
// faults, races and crashes. docs/guarantees.md says which shows what.
package proof
