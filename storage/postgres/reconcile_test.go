package postgres_test

import (
	"testing"

	"boxoffice/domain/selling"
	"boxoffice/storage/postgres/pgtest"
)

func TestAQuickPassSettlesOnlyWhatNoOtherProcessHasLocked(t *testing.T) {
	db := connect(t, pgtest.Database(t))
	o, other := cinema(t, db, "regal")
	locked, free := o.Hold(eve, "A1").ID, o.Hold(mat, "A1").ID
	for _, payment := range []selling.Payment{{Hold: locked, Card: "lost"}, {Hold: free, Card: "lost"}} {
		_, err := o.Payments.Start(till, payment)
		check(t, err)
	}
	o.Wait(selling.BankPatience)
	check(t, other.Refresh())

	release := lockEve(t, db)
	check(t, other.Reconciler.RunQuickly())
	release()
	if o.Sale(locked).Booking != nil || o.Sale(free).Booking == nil {
		t.Fatalf("the locked show has %+v, and the free one %+v", o.Sale(locked).Booking, o.Sale(free).Booking)
	}
	if check(t, other.Reconciler.RunQuickly()); o.Sale(locked).Booking == nil {
		t.Error("the next pass did not finish the sale")
	}
}
