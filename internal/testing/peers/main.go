// Command peers prints how many sales a second boxoffice makes, beside the stores
// that a team would otherwise pick. From the top of the repository:
//
//	go run -C internal/testing/peers . -rounds 5
//
// A sale holds two seats, pins and sells, and each step is on disk before its
// reply. Each request stores its answer under a random idempotency key, and the
// booking is indexed by its customer's name. Plain bbolt does neither.
//
// It needs PostgreSQL and Redis installed, and starts servers of its own on Unix
// sockets. All the data goes in TMPDIR, which must be on the disk to be measured.
// It is a module of its own so that boxoffice does not depend on Redis's client.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"
)

var (
	rounds = flag.Int("rounds", 3, "how many times to run each; the table has the medians")
	runFor = flag.Duration("time", 1500*time.Millisecond, "how long each run sells for")

	clerkCounts = []int{1, 8, 64}
)

// A contender starts from nothing, and gives its sales a second.
type contender struct {
	name    string
	measure func(ctx context.Context, clerks int) (float64, error)
}

const (
	onBolt     = "boxoffice"
	onPostgres = "boxoffice on PostgreSQL"
	postgres   = "PostgreSQL"
	redis      = "Redis"
	plainBolt  = "Plain bbolt"
)

var ratios = [][2]string{{onBolt, redis}, {onBolt, postgres}, {onBolt, plainBolt}, {onPostgres, postgres}}

func main() {
	log.SetFlags(0)
	if flag.Parse(); *rounds < 1 || *runFor <= 0 || flag.NArg() > 0 {
		log.Fatal("It takes only -rounds and -time, each above 0.")
	}
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	programs, err := findServers()
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "peers")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	contenders, err := buildBenchmarks(ctx, dir)
	if err != nil {
		return err
	}
	contenders = append(contenders, peer(redis, programs.openRedis), peer(postgres, programs.openPostgres), peer(plainBolt, openBolt))
	all := results{}
	for round := range *rounds {
		for _, clerks := range clerkCounts {
			for _, c := range contenders {
				rate, err := c.measure(ctx, clerks)
				if err != nil {
					return fmt.Errorf("%s: %w", c.name, err)
				}
				log.Printf("round %d, %2d clerks: %6.0f %s", round+1, clerks, rate, c.name)
				all[cell{c.name, clerks}] = append(all[cell{c.name, clerks}], rate)
			}
		}
	}
	all.print(os.Stdout, contenders)
	return nil
}

type cell struct {
	name   string
	clerks int
}

type results map[cell][]float64

func (r results) median(name string, clerks int) float64 {
	rates := slices.Sorted(slices.Values(r[cell{name, clerks}]))
	return (rates[(len(rates)-1)/2] + rates[len(rates)/2]) / 2
}

// print writes a table in Markdown.
func (r results) print(w io.Writer, contenders []contender) {
	row := func(name, format string, figure func(clerks int) float64) {
		fmt.Fprintf(w, "| %-36s |", name)
		for _, clerks := range clerkCounts {
			fmt.Fprintf(w, " %7s |", fmt.Sprintf(format, figure(clerks)))
		}
		fmt.Fprintln(w)
	}
	row("Sales a second, with so many clerks", "%.0f", func(clerks int) float64 { return float64(clerks) })
	fmt.Fprintf(w, "|%s|%s\n", strings.Repeat("-", 38), strings.Repeat("--------:|", len(clerkCounts)))
	for _, c := range contenders {
		row(c.name, "%.0f", func(clerks int) float64 { return r.median(c.name, clerks) })
	}
	for _, pair := range ratios {
		row(pair[0]+" / "+pair[1], "%.2fx", func(clerks int) float64 { return r.median(pair[0], clerks) / r.median(pair[1], clerks) })
	}
}
