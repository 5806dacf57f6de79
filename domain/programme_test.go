package domain_test

import (
	"testing"
	"time"
	_ "time/tzdata"

	"boxoffice/domain"
	"boxoffice/domain/programme"
	"boxoffice/domain/selling"
	"boxoffice/internal/practice/bank"
	"boxoffice/internal/testing/officetest"
)

func eveAt(start time.Time) []domain.ShowDraft {
	return []domain.ShowDraft{officetest.Show(eve, officetest.Screen, start)}
}

func TestSetupAndImportAgainNeverDisturbASale(t *testing.T) {
	o := officetest.New(t)
	o.Sell(eve, "A1")
	equal(t, "changes", len(must(o.Setup.Apply(manager, officetest.Venue()))), 0)
	equal(t, "unchanged", must(o.Programme.Import(manager, eveAt(officetest.EveStart))).Unchanged, 1)

	smaller := officetest.Venue()
	smaller.Screens[0].Plan = officetest.Plan("P PP")
	refusedSaying(t, errorOf(o.Setup.Apply(manager, smaller)), domain.ErrSeatsInUse, "A1")
	refusedSaying(t, errorOf(o.Programme.Import(manager, eveAt(officetest.EveStart.Add(time.Hour)))), domain.ErrSeatsInUse, "show move")
	refused(t, errorOf(o.Programme.Remove(manager, eve)), domain.ErrSeatsInUse)
	realMoney := officetest.Venue()
	realMoney.Gateway = domain.CardMachine
	refusedSaying(t, errorOf(o.Setup.Apply(manager, realMoney)), domain.ErrInvalidInput, "practice")
	equal(t, "A1", o.Seat(eve, "A1"), domain.SeatSold)

	o.Wait(48 * time.Hour)
	equal(t, "changes once the show is over", must(o.Setup.Apply(manager, smaller)), []string{"screen One: 2 seats, was 5 seats"})
	equal(t, "sold", countsAtEve(o).Sold, 1)
}

func TestAnImportWithNoIDsRepeatsAndNamesClashes(t *testing.T) {
	o := officetest.New(t, officetest.WithShows())
	row := func(n int, start time.Time, cancelled bool) domain.ShowDraft {
		draft := officetest.Show("", "one", start)
		draft.Row, draft.Cancelled = n, cancelled
		return draft
	}
	drafts := []domain.ShowDraft{row(2, officetest.EveStart, true), row(3, officetest.EveStart, false), row(4, officetest.EveStart.Add(time.Hour), true)}
	equal(t, "added", must(o.Programme.Import(manager, drafts)).Added, 2)
	equal(t, "unchanged", must(o.Programme.Import(manager, drafts)).Unchanged, 2)
	drafts = append(drafts, row(5, officetest.MatStart, false), row(6, officetest.EveStart.Add(154*time.Minute), false))
	refusedSaying(t, errorOf(o.Programme.Import(manager, drafts)), domain.ErrShowClash, "row 3", "row 6")
	equal(t, "shows", len(must(o.Programme.Between(time.Time{}, time.Time{}))), 2)
}

func TestALateShowBelongsToTheDayBefore(t *testing.T) {
	o := officetest.New(t)
	o.AddShows(officetest.Show("late", officetest.Screen, time.Date(2026, time.May, 3, 0, 30, 0, 0, time.UTC)))
	day := must(o.Programme.Day(domain.DateOf(officetest.EveStart)))
	equal(t, "the last of the day", day[len(day)-1].ID, "late")
	equal(t, "price", o.Hold("late", "A1").Quote.Total(), 1200)
}

func TestWallClockTimesSurviveAClockChange(t *testing.T) {
	london := must(time.LoadLocation("Europe/London"))
	o := officetest.New(t, officetest.WithVenue(func(v *domain.Venue) { v.Zone = london }),
		officetest.WithShows(eveAt(time.Date(2027, time.March, 24, 19, 30, 0, 0, london))...))
	week := must(domain.ParseDay("2027-03-22"))
	must(o.Programme.CopyWeek(manager, week, week+7))
	equal(t, "the copy", o.Venue().When(must(o.Programme.Day(week + 9))[0].Start), "Wed 31 Mar 19:30")
	refusedSaying(t, errorOf(o.Venue().WallClock(week+6, 90*time.Minute)), domain.ErrInvalidInput, "forward")
	refusedSaying(t, errorOf(o.Venue().WallClock(must(domain.ParseDay("2027-10-31")), 90*time.Minute)), domain.ErrInvalidInput, "ambiguous")
}

func TestSeatsAreInHallOrder(t *testing.T) {
	o := officetest.New(t, officetest.WithPlan(officetest.Hall(27, 10)))
	equal(t, "seats", o.Hold(eve, "aa1", "B1", "A10", "A2").Seats(), names("A2", "A10", "B1", "AA1"))
}

func TestCancellingAShowRefundsEveryone(t *testing.T) {
	o := officetest.New(t)
	o.Clock.Set(officetest.EveStart)
	must(o.Door.Admit(till1, ticketOf(o.Sell(eve, "A1")), eve))
	o.Pay(selling.Payment{Hold: o.Hold(eve, "A2").ID, Cash: 1200})
	o.Pay(selling.Payment{Hold: o.Hold(eve, "A3").ID, Card: bank.Slow})
	o.Hold(eve, "P1")
	waitFor(o, "Pair", 2)

	succeeds(t, o.Bank.SetConditions(bank.Conditions{Outage: true}))
	result := must(o.Programme.Cancel(manager, eve, "projector"))
	equal(t, "bookings, holds, paying, by hand", []int{result.Bookings, result.Holds, result.Paying, len(result.ByHand)}, []int{2, 2, 1, 1})
	equal(t, "refund", result.Refund, 2400)
	o.Restart()
	succeeds(t, o.Bank.SetConditions(bank.Conditions{}))
	o.Wait(time.Minute)
	o.Reconcile()
	for _, charge := range o.Ledger() {
		equal(t, "refunded of "+string(charge.Key), charge.Refunded, charge.Amount)
	}
	equal(t, "waitlist", waitlist(o), nil)
	equal(t, "still owed", must(o.Reconciler.Attention())[0].Refund.To, domain.ByCash)

	must(o.Programme.Import(manager, eveAt(officetest.EveStart)))
	refusedSaying(t, errorOf(o.Sales.Hold(till1, eve, seats("A1"))), domain.ErrSalesClosed, "cancelled")
}

func TestMovingAShowKeepsPartiesTogether(t *testing.T) {
	o := officetest.New(t, officetest.WithVenue(func(v *domain.Venue) {
		v.Screens = append(v.Screens, domain.Screen{Name: "Two", Plan: officetest.Plan("A ooo\nB oo")}, domain.Screen{Name: "Tiny", Plan: officetest.Plan("A oo")})
	}))
	o.Sell(eve, "A1", "A2")
	pair := o.Hold(eve, "P1", "P2")
	o.Pay(selling.Payment{Hold: pair.ID, Card: bank.Slow})
	refused(t, errorOf(o.Programme.Move(manager, programme.Move{Show: eve, Screen: "Two"})), domain.ErrPaymentInProgress)
	o.Wait(time.Minute)
	refused(t, errorOf(o.Programme.Move(manager, programme.Move{Show: eve, Screen: "Tiny"})), domain.ErrNotEnoughSeats)
	refused(t, errorOf(o.Programme.Move(manager, programme.Move{Show: eve, Start: officetest.MatStart.Add(time.Hour)})), domain.ErrShowClash)
	refusedSaying(t, errorOf(o.Programme.Move(manager, programme.Move{Show: eve, Start: officetest.EveStart.AddDate(-1, 0, 0)})), domain.ErrInvalidInput, "over already")

	preview, before := manager, must(o.Programme.SeatMap(eve))
	preview.Preview = true
	must(o.Programme.Move(preview, programme.Move{Show: eve, Screen: "Two"}))
	equal(t, "the seat map after a preview", must(o.Programme.SeatMap(eve)), before)

	moved := must(o.Programme.Move(manager, programme.Move{Show: eve, Screen: "two"}))
	equal(t, "who moved", moved.Reseated, []programme.Reseated{{Sale: pair.ID, From: names("P1", "P2"), To: names("B1", "B2")}})
	equal(t, "B1", o.Seat(eve, "B1"), domain.SeatSold)
	equal(t, "free", countsAtEve(o).Free, 1)
}

func TestBlockingListsTheTicketsAffected(t *testing.T) {
	o := officetest.New(t)
	sale, hold := o.Sell(eve, "A1"), o.Hold(mat, "A1")
	block := programme.Block{Screen: officetest.Screen, Seats: names("a1"), Reason: "torn"}
	o.Pay(selling.Payment{Hold: hold.ID, Card: bank.Slow})
	refused(t, errorOf(o.Programme.Block(manager, block)), domain.ErrPaymentInProgress)
	succeeds(t, o.Bank.Decline(must(o.Bank.Waiting())[0].Key))

	equal(t, "affected", len(must(o.Programme.Block(manager, block))), 2)
	must(o.Setup.Apply(manager, officetest.Venue()))
	equal(t, "the held seat", o.Seat(mat, "A1"), domain.SeatBlocked)
	equal(t, "the sold seat", o.Seat(eve, "A1"), domain.SeatSold)
	cancel(o, sale.ID)
	refusedSaying(t, errorOf(o.Sales.Hold(till1, eve, seats("A1"))), domain.ErrSeatTaken, "blocked")

	block.Free = true
	must(o.Programme.Block(manager, block))
	must(o.Programme.Block(manager, programme.Block{Show: mat, Seats: names("A1")}))
	equal(t, "blocked for one show", []domain.SeatState{o.Seat(mat, "A1"), o.Seat(eve, "A1")}, []domain.SeatState{domain.SeatBlocked, domain.SeatFree})
}
