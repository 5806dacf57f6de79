// Package boltfile keeps ordered records in one bbolt file, for the store and
// the practice bank. It adds three things to bbolt.
//
// A Queue commits all the jobs that are waiting at once.
//
// A commit appends its writes to a log beside the file, which takes one flush
// of the disk however many records it touches. The log's writes are also kept
// in memory, in an overlay that reads consult first, until they have been filed
// in bbolt in the background. Close files the rest and removes the log.
//
// bbolt trusts its pages: damage makes it panic, loop, or quietly lose
// records. So bbolt does all the filing, but reads go through tree, which
// checks every page on the way to an answer. A read costs in proportion to
// what it returns, and opening costs the same at any size.
package boltfile
