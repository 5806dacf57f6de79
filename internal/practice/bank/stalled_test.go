package bank_test

import (
	"testing"
	"time"

	"boxoffice/domain"
	"boxoffice/internal/clock"
	"boxoffice/internal/practice/bank"
	"boxoffice/storage/postgres"
	"boxoffice/storage/postgres/pgtest"
)

func TestALookupDoesNotWaitForAStalledProcess(t *testing.T) {
	ok := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	db, err := postgres.Connect(pgtest.New(t, "fsync=off").Database(t), postgres.Patience(3*time.Second))
	ok(err)
	defer db.Close()
	ok(db.MakeTables())
	ok(bank.MakeTables(db))
	b, err := bank.New(bank.InDatabase(db, "plaza"), clock.NewManual(noon))
	ok(err)
	b.Charge(domain.Charge{Key: "paid", Amount: 100, Card: bank.OK}, func(domain.ChargeState, error) {})

	stalled, err := db.Pool().Begin(t.Context())
	ok(err)
	defer stalled.Rollback(t.Context()) //nolint:errcheck // it wrote nothing
	_, err = stalled.Exec(t.Context(), `select pg_advisory_xact_lock(lock_number('plaza', 'charge', 'paid'))`)
	ok(err)
	if state, err := b.Lookup("paid"); state != domain.Approved {
		t.Errorf("the charge is %q (%v)", state, err)
	}
}
