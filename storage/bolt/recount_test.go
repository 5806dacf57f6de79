package bolt

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"boxoffice/domain"
	"boxoffice/domain/money"
	"boxoffice/storage/boltfile"
)

func TestABookingRefundedInFullUnderFormat1FreesItsCoupon(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, FileName)
	must(t, os.WriteFile(path, contents(t, samplePath(1)), 0o600))
	old, err := boltfile.Open(path, dataFile(path, func() string { return "" }), NoSync)
	must(t, err)
	err = old.Update(func(tx *boltfile.WriteTx) {
		w := newWriter()
		w.WriteTx = tx
		book := func(code domain.Code, coupon domain.CouponCode, status domain.LineStatus, refunded money.Amount) {
			line := domain.SoldLine{Line: domain.Line{Kind: domain.TicketLine, Price: 1000}, Status: status, Refunded: refunded}
			sales.put(w, &domain.Sale{
				Hold:    domain.Hold{ID: code, End: domain.HoldSold, Quote: domain.Quote{Coupon: coupon}},
				Booking: &domain.Booking{Lines: []domain.SoldLine{line}},
			})
		}
		book("AAAAAAA1", "ONCE", domain.Cancelled, 1000)
		book("AAAAAAA2", "MANY", domain.Cancelled, 1000)
		book("AAAAAAA3", "MANY", domain.Cancelled, 500)
		book("AAAAAAA4", "MANY", domain.LineSold, 0)
		couponUses.putAll(w, []domain.CouponUse{{Code: "ONCE", Used: 1}, {Code: "MANY", Used: 3, Reserved: 1}})
	})
	must(t, errors.Join(err, old.Close()))

	must(t, openStore(t, dir).Read(func(r domain.Records) error {
		got := slices.Collect(r.CouponUses())
		for _, want := range []domain.CouponUse{{Code: "ONCE"}, {Code: "MANY", Used: 2, Reserved: 1}} {
			if !slices.Contains(got, want) {
				t.Errorf("got %+v, want %+v among them", got, want)
			}
		}
		return nil
	}))
}
