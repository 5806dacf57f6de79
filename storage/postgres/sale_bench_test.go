package postgres_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"testing"
	"time"

	"boxoffice/domain"
	"boxoffice/domain/report"
	"boxoffice/internal/clock"
	"boxoffice/internal/headroom"
	"boxoffice/internal/testing/officetest"
	"boxoffice/storage/postgres"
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

// BenchmarkPostgresThreeProcesses shares 63 clerks among three processes, which all sell the same shows.
func BenchmarkPostgresThreeProcesses(b *testing.B) {
	cluster := pgtest.New(b)
	for _, shows := range []int{16, 1} {
		b.Run(fmt.Sprint("shows=", shows), func(b *testing.B) {
			part := share{Address: cluster.Database(b), Trade: fullTrade(21, shows), Sales: b.N}
			c := part.Trade.Open(b, connect(b, part.Address).Store("bench"), clock.System{})
			c.AddShows(b, b.N)
			c.Office.Close()
			part.Shows = c.IDs
			var sellers []*exec.Cmd
			b.ResetTimer()
			for part.First = range processes {
				order, err := json.Marshal(part)
				check(b, err)
				seller := exec.Command(os.Args[0], "-test.run=^$", "-test.bench=^BenchmarkPostgresShare$", "-test.benchtime=1x", "-share")
				seller.Stdin, seller.Stdout = bytes.NewReader(order), new(bytes.Buffer)
				check(b, seller.Start())
				sellers = append(sellers, seller)
			}
			for _, seller := range sellers {
				if err := seller.Wait(); err != nil {
					b.Error(err, seller.Stdout)
				}
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "sales/s")
		})
	}
}

const processes = 3

// share is one process's part of the sales.
type share struct {
	Address      string
	Trade        salebench.Trade
	Shows        []domain.ShowID
	First, Sales int
}

var isShare = flag.Bool("share", false, "be one of BenchmarkPostgresThreeProcesses' processes")

func BenchmarkPostgresShare(b *testing.B) {
	if !*isShare {
		b.Skip("only BenchmarkPostgresThreeProcesses runs this")
	}
	headroom.Reserve() // as the program does
	var part share
	check(b, json.NewDecoder(os.Stdin).Decode(&part))
	db, err := postgres.Connect(part.Address)
	check(b, err)
	defer db.Close()
	c := part.Trade.Open(b, db.Store("bench"), clock.System{})
	defer c.Office.Close()
	c.IDs = part.Shows
	c.Sell(b, part.First, part.Sales, processes)
}

var history = flag.Int("history", 10_000, "how many bookings BenchmarkPostgresAfterHistory starts with")

// BenchmarkPostgresAfterHistory compares a small database with a large one, when
// run with two values of -history. Every week has the same trade.
func BenchmarkPostgresAfterHistory(b *testing.B) {
	const salesAWeek = 4800
	address := pgtest.New(b, "fsync=off").URL("postgres")
	now := clock.NewManual(officetest.Noon)
	c := salebench.Trade{Clerks: 64, Shows: 16, Named: true}.Open(b, connect(b, address).Store("bench"), now)
	defer c.Office.Close()
	for sold := 0; sold < *history; sold += salesAWeek {
		now.Advance(7 * 24 * time.Hour)
		c.Customers = sold
		c.AddShows(b, salesAWeek)
		c.Sell(b, 0, min(salesAWeek, *history-sold), 1)
	}
	pgtest.Exec(b, address, "vacuum analyze") // as autovacuum would have, over the years
	b.Run("start", func(b *testing.B) {
		for b.Loop() {
			db, err := postgres.Connect(address)
			check(b, err)
			c.Open(b, db.Store("bench"), now).Office.Close()
			db.Close()
		}
	})
	c.Find(b)
	monday := domain.DateOf(officetest.Noon) + 7
	for _, name := range []string{"sales", "films"} {
		b.Run("week-of-"+name, func(b *testing.B) {
			kind, err := report.Named(name)
			for check(b, err); b.Loop(); {
				_, err := kind.Run(c.Office, report.Period{From: monday, To: monday + 6})
				check(b, err)
			}
		})
	}
}
