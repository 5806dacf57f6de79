package postgres_test

import (
	"testing"

	"boxoffice/domain"
	"boxoffice/storage/postgres"
	"boxoffice/storage/postgres/pgtest"
	"boxoffice/storage/storetest"
)

func TestMain(m *testing.M) {
	defer pgtest.Close()
	m.Run()
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// connect opens a database as one more process would, and makes its tables.
func connect(t testing.TB, address string, options ...postgres.Option) *postgres.DB {
	t.Helper()
	db, err := postgres.Connect(address, options...)
	check(t, err)
	t.Cleanup(db.Close)
	check(t, db.MakeTables())
	return db
}

// Each test has its own venue in one database, so each also shows that it sees nothing of the others.
func TestStoreContract(t *testing.T) {
	db := connect(t, pgtest.Database(t))
	storetest.Run(t, func(t *testing.T) storetest.Subject {
		return storetest.Subject{Open: func() domain.Store { return db.Store(t.Name()) }, Restart: func() {}}
	})
}
