package officetest_test

import (
	"testing"

	"boxoffice/domain"
	"boxoffice/internal/testing/officetest"
)

func TestOnlyAWrittenChangeOutlivesItsFailedCommit(t *testing.T) {
	for fault, want := range map[officetest.Fault]domain.SeatState{officetest.NotWritten: domain.SeatFree, officetest.WrittenButFailed: domain.SeatHeld} {
		o := officetest.New(t)
		o.Disk.Fail(fault, domain.EventHeld)
		_, err := o.Sales.Hold(officetest.Till1, officetest.Eve, officetest.Seats("A1"))
		officetest.Refused(t, err, domain.ErrStorage)
		_, err = o.Sales.Hold(officetest.Till1, officetest.Eve, officetest.Seats("A2"))
		officetest.Refused(t, err, domain.ErrStorage)
		o.Disk.Mend()
		o.Sell(officetest.Eve, "A2")
		o.Restart()
		if a1, a2 := o.Seat(officetest.Eve, "A1"), o.Seat(officetest.Eve, "A2"); a1 != want || a2 != domain.SeatSold {
			t.Errorf("after fault %d, A1 is %s and A2 is %s; want %s and sold", fault, a1, a2, want)
		}
	}
}
