package domain_test

import (
	"testing"
	"time"

	"boxoffice/domain"
	"boxoffice/domain/programme"
	"boxoffice/internal/testing/officetest"
)

func TestAReservationsOwnDeadlineSurvivesAMove(t *testing.T) {
	t.Parallel()
	// Each is counted from the show's first start.
	for name, c := range map[string]struct{ until, start, want time.Duration }{
		"put off with the show":          {-5 * time.Minute, time.Hour, 55 * time.Minute},
		"brought forward with the show":  {-5 * time.Minute, -time.Hour, -65 * time.Minute},
		"left if it is still in time":    {-24 * time.Hour, -time.Hour, -24 * time.Hour},
		"never less than a hold's while": {-30 * time.Hour, -31 * time.Hour, -31*time.Hour + 5*time.Minute},
	} {
		t.Run(name, func(t *testing.T) {
			o := officetest.New(t)
			basket := seats("A1")
			basket.Customer.Name, basket.Reserve, basket.Until = "School", true, officetest.EveStart.Add(c.until)
			held := must(o.Sales.Hold(till1, eve, basket))
			o.Restart()
			must(o.Programme.Move(manager, programme.Move{Show: eve, Start: officetest.EveStart.Add(c.start)}))
			equal(t, "the deadline", o.Sale(held.ID).Deadline.Sub(officetest.EveStart), c.want)
		})
	}
}

func TestALateSaleIsAManagersUntilTheShowEnds(t *testing.T) {
	t.Parallel()
	o := officetest.New(t)
	succeeds(t, o.Staff.Put(manager, "Duty manager", domain.Manager, "2222"))
	succeeds(t, o.Staff.Put(manager, "Clerk", domain.Clerk, "1111"))
	clerk := domain.Request{Who: must(o.Staff.SignIn("Till 1", "1111"))}
	late := seats("A1")
	late.Late = true
	must(o.Sales.Hold(clerk, eve, late)) // it is not late yet
	o.Wait(officetest.EveStart.Add(time.Hour).Sub(officetest.Noon))
	refused(t, errorOf(o.Sales.Hold(manager, eve, seats("A1"))), domain.ErrSalesClosed)
	refused(t, errorOf(o.Sales.Hold(clerk, eve, late)), domain.ErrManagerRequired)
	held := must(o.Sales.Hold(manager, eve, late))
	must(o.Sales.Change(clerk, held.ID, late))
	late.Seats = seats("A1", "A2").Seats
	refused(t, errorOf(o.Sales.Change(clerk, held.ID, late)), domain.ErrManagerRequired)
	refused(t, errorOf(o.Sales.Hold(manager, mat, late)), domain.ErrSalesClosed)
}
