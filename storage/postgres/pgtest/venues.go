package pgtest

import (
	"testing"

	"boxoffice/domain"
	"boxoffice/storage/postgres"
)

// Connect opens a database as one more process would, and makes its tables.
func Connect(t testing.TB, address string, options ...postgres.Option) *postgres.DB {
	t.Helper()
	db, err := postgres.Connect(address, options...)
	must(t, err)
	t.Cleanup(db.Close)
	must(t, db.MakeTables())
	return db
}

// Venues starts a cluster for one test. For a venue's name it gives a way to
// open stores that share nothing but the database.
func Venues(t testing.TB) func(name string) func() domain.SharedStore {
	t.Helper()
	db := Connect(t, New(t, "fsync=off").URL("postgres"))
	return func(name string) func() domain.SharedStore {
		return func() domain.SharedStore { return db.Store(name) }
	}
}
