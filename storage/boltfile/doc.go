// Package boltfile keeps ordered records in one bbolt file, for the store and
// the practice bank. It adds three things to bbolt.
//
// A Queue commits all the jobs that are waiting in one transaction.
//
// A commit appends its writes to a small bucket, the log, so it dirties the
// same few pages however many records it touches and however large the file
// is. The log's writes are also kept in memory, in an overlay that reads
// consult first. When the log is full, they are filed in the records bucket
// and it starts again.
//
// bbolt trusts its pages: damage makes it panic, loop, or quietly lose
// records. So bbolt does all the writing, but reads go through tree, which
// checks every page on the way to an answer. A read costs in proportion to
// what it returns, and opening costs the same at any size.
package boltfile
