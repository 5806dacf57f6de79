package postgres_test

import (
	"testing"

	"boxoffice/domain"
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

var connect = pgtest.Connect

// Each test has its own venue in one database, so each also shows that it sees nothing of the others.
func TestStoreContract(t *testing.T) {
	db := connect(t, pgtest.Database(t))
	storetest.Run(t, func(t *testing.T) storetest.Subject {
		return storetest.Subject{Open: func() domain.Store { return db.Store(t.Name()) }, Restart: func() {}}
	})
}
