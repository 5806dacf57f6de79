package bolt_test

import (
	"flag"
	"fmt"
	"testing"

	"boxoffice/internal/clock"
	"boxoffice/storage/bolt"
	"boxoffice/storage/salebench"
)

const showsOnSale = 16

// BenchmarkSale holds two seats, pins and sells, each step on disk before its
// reply, with the clerks spread over 16 shows.
func BenchmarkSale(b *testing.B) {
	for _, clerks := range []int{1, 8, 64} {
		b.Run(fmt.Sprint("clerks=", clerks), func(b *testing.B) { measure(b, b.TempDir(), salebench.Trade{Clerks: clerks, Shows: showsOnSale}) })
	}
}

// BenchmarkSaleOneShow has every clerk on one show until it sells out.
func BenchmarkSaleOneShow(b *testing.B) {
	b.Run("clerks=64", func(b *testing.B) { measure(b, b.TempDir(), salebench.Trade{Clerks: 64, Shows: 1}) })
}

// BenchmarkFullSale adds a customer to each sale and an idempotency key to each request.
func BenchmarkFullSale(b *testing.B) {
	for _, clerks := range []int{1, 8, 64} {
		b.Run(fmt.Sprint("clerks=", clerks), func(b *testing.B) {
			measure(b, b.TempDir(), salebench.Trade{Clerks: clerks, Shows: showsOnSale, Named: true, Keyed: true})
		})
	}
}

var history = flag.Int("history", 10_000, "how many bookings BenchmarkAfterHistory starts with")

// BenchmarkAfterHistory compares a small file with a large one, when run with two values of -history.
func BenchmarkAfterHistory(b *testing.B) {
	dir := b.TempDir()
	inCinema(b, dir, func(c *salebench.Cinema) {
		c.AddShows(b, *history)
		c.Sell(b, 0, *history, 1)
	}, bolt.NoSync)
	b.Run("sale", func(b *testing.B) { measure(b, dir, salebench.Trade{Clerks: 1, Shows: showsOnSale}) })
	b.Run("start", func(b *testing.B) {
		for b.Loop() {
			inCinema(b, dir, func(*salebench.Cinema) {})
		}
	})
	inCinema(b, dir, func(c *salebench.Cinema) { c.Find(b) })
}

func measure(b *testing.B, dir string, trade salebench.Trade) {
	store, err := bolt.Open(dir)
	check(b, err)
	trade.Measure(b, store)
	check(b, store.Close())
}

func inCinema(b *testing.B, dir string, work func(*salebench.Cinema), options ...bolt.Option) {
	store, err := bolt.Open(dir, options...)
	check(b, err)
	c := salebench.Trade{Clerks: 64, Shows: showsOnSale, Named: true}.Open(b, store, clock.System{})
	work(c)
	c.Office.Close()
	check(b, store.Close())
}

func check(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}
