package postgres_test

import (
	"fmt"
	"testing"

	"boxoffice/storage/postgres/pgtest"
	"boxoffice/storage/salebench"
)

func fullTrade(clerks, shows int) salebench.Trade {
	return salebench.Trade{Clerks: clerks, Shows: shows, Named: true, Keyed: true}
}

// BenchmarkPostgresSale holds two seats, pins and sells, with keys and names,
// over 16 shows. PostgreSQL has its default settings, so each step is on disk before its reply.
func BenchmarkPostgresSale(b *testing.B) { benchmarkSale(b, 16) }

// BenchmarkPostgresSaleOneShow has every clerk on one show until it sells out.
func BenchmarkPostgresSaleOneShow(b *testing.B) { benchmarkSale(b, 1) }

func benchmarkSale(b *testing.B, shows int) {
	cluster := pgtest.New(b)
	for _, clerks := range []int{1, 8, 64} {
		b.Run(fmt.Sprint("clerks=", clerks), func(b *testing.B) {
			fullTrade(clerks, shows).Measure(b, connect(b, cluster.Database(b)).Store("bench"))
		})
	}
}
