// Package domain is the box office's rules. It has no clock, disk or terminal
// of its own: Open is handed a Store, a Clock, a Gateway and a random source.
//
// Start with ShowSeats, the only thing that changes who has a seat, then read
// run in step.go, which every change goes through.
//
// # Steps
//
// A step checks the caller's rights, replays its idempotency key if it has
// seen it, takes its locks, reads the clock, and decides. What it decides goes
// into memory and into one Change, which is queued before the locks are let
// go, so the disk sees changes in the order in which they were decided. The
// step waits for the disk with no lock held, and only then answers. A step
// that is refused halfway is undone, and one that wrote nothing still waits
// for the changes that it read.
//
// A failed commit is treated as a crash: memory is thrown away, and the next
// step reopens the file and goes by what it holds.
//
// # Lock order
//
//  1. The request's idempotency key.
//  2. The gate. Ordinary steps share it. A change to the venue, the programme
//     or the roster takes it alone, and memory is read afresh afterwards.
//  3. Shows, in order of their stems.
//  4. What shows share: gift cards, coupons and shifts.
//
// The locks of the show table, the feed, the dice and the running bank calls
// are leaves: nothing else is taken while one is held. The bank is never
// called with any lock held.
package domain
