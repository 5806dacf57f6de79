package simulation

import (
	"flag"
	"fmt"
	"testing"

	"boxoffice/internal/testing/officetest"
	"boxoffice/storage/postgres/pgtest"
)

var postgresSeeds = flag.Uint64("postgres-seeds", 2, "how many seeds to simulate on PostgreSQL")

// Each step goes to any of three offices, whose memories the other two have made stale.
func TestSimulationOverThreeOfficesOnPostgreSQL(t *testing.T) {
	store := pgtest.Venues(t)
	for seed := uint64(2); seed < 2+*postgresSeeds; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			w := newWorld(t, seed, map[string]int{}, officetest.OnSharedStore(3, store(t.Name())))
			for w.steps < stepsPerSeed/5 {
				w.office.Use(w.random.IntN(3))
				w.step()
			}
			w.heal()
			w.checkBooks()
		})
	}
}
