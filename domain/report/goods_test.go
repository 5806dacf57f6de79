package report_test

import (
	"encoding/json"
	"testing"
	"time"

	"boxoffice/domain"
	"boxoffice/domain/money"
	"boxoffice/domain/report"
	"boxoffice/domain/seating"
	"boxoffice/domain/selling"
	"boxoffice/internal/testing/officetest"
)

// kiosk taxes tickets and snacks at 20%, a book at nothing and coffee at 8.875%.
func kiosk(t *testing.T, options ...officetest.Option) *officetest.Office {
	return officetest.New(t, append(options, officetest.WithVenue(func(v *domain.Venue) {
		v.Tax = 20 * money.OnePercent
		v.Items = []domain.Item{
			{Name: "Popcorn", Price: 600}, {Name: "Cola", Price: 600},
			{Name: "Book", Price: 900, OwnTax: true}, {Name: "Coffee", Price: 302, OwnTax: true, Tax: 88_750},
		}
	}))...)
}

func sellWith(o *officetest.Office, payment selling.Payment, seat string, items ...string) *domain.Sale {
	basket := officetest.Seats(seat)
	basket.Items = items
	payment.Hold = must(o.Sales.Hold(officetest.Till1, officetest.Eve, basket)).ID
	return o.Pay(payment)
}

func handBack(o *officetest.Office, sale *domain.Sale, items ...string) selling.Refunded {
	return must(o.Refunds.Cancel(officetest.Till1, selling.Cancellation{Booking: sale.ID, Items: items}))
}

func TestTaxHasARowForEachRateAndItemsOneForEachItem(t *testing.T) {
	o := kiosk(t)
	sellWith(o, selling.Payment{Cash: 5000}, "A1", "Popcorn", "Popcorn", "Book", "Coffee")
	expect(t, run(o, "tax", week), "Percent|Gross|Net|Tax",
		"20%|$24.00|$20.00|$4.00", "8.875%|$3.02|$2.77|$0.25", "0%|$9.00|$9.00|$0.00", "Total|$36.02|$31.77|$4.25")
	expect(t, run(o, "items", week), "Item|Quantity|Gross", "Popcorn|2|$12.00", "Book|1|$9.00", "Coffee|1|$3.02", "Total|4|$24.02")
	const want = `[{"percent":20,"gross":2400,"net":2000,"tax":400},{"percent":8.875,"gross":302,"net":277,"tax":25},{"percent":0,"gross":900,"net":900,"tax":0}]`
	if got := string(must(json.Marshal(run(o, "tax", week)))); got != want {
		t.Errorf("got %s", got)
	}
}

func TestRefundsOfTheSameAmountEachGoToTheirOwnItemAndDay(t *testing.T) {
	o := kiosk(t)
	sale := sellWith(o, selling.Payment{Cash: 5000}, "A1", "Popcorn", "Cola")
	handBack(o, sale, "Cola")
	before := string(must(json.Marshal(run(o, "items", day(saleDay)))))
	o.Wait(24 * time.Hour)
	handBack(o, sale, "Popcorn")
	expect(t, run(o, "items", day(saleDay)), "Item|Quantity|Gross", "Popcorn|1|$6.00", "Cola|0|$0.00", "Total|1|$6.00")
	expect(t, run(o, "items", day(showDay)), "Item|Quantity|Gross", "Popcorn|-1|-$6.00", "Total|-1|-$6.00")
	if after := string(must(json.Marshal(run(o, "items", day(saleDay))))); after != before {
		t.Errorf("yesterday's report went from %s to %s", before, after)
	}
}

func TestARefundToTwoTendersCountsAsEachIsPaid(t *testing.T) {
	o := kiosk(t, officetest.WithCardMachine())
	basket := officetest.Seats("A1")
	basket.Items = []string{"Book"}
	hold := must(o.Sales.Hold(officetest.Till1, officetest.Eve, basket))
	must(o.Payments.Pay(officetest.Till1, selling.Payment{Hold: hold.ID, Cash: 700, Card: domain.MachineCard}))
	must(o.Payments.Settle(officetest.Till1, selling.Verdict{Hold: hold.ID, Approved: true}))
	onCard := handBack(o, hold.Sale).Parts[0]
	o.Wait(24 * time.Hour)
	must(o.Refunds.Confirm(officetest.Till1, onCard.ID, true))
	expect(t, run(o, "tax", day(saleDay)), "Percent|Gross|Tax", "20%|$8.00|$1.33", "0%|$6.00|$0.00", "Total|$14.00|$1.33")
	expect(t, run(o, "sales", day(saleDay)), "Gross|Tax", "$14.00|$1.33", "$14.00|$1.33")
	expect(t, run(o, "tax", week), "Percent|Gross|Tax", "20%|$0.00|$0.00", "0%|$0.00|$0.00", "Total|$0.00|$0.00")
}

func TestAClosingReportSplitsTicketsFromTheKioskAndNeverChanges(t *testing.T) {
	o := kiosk(t)
	sale := sellWith(o, selling.Payment{Cash: 5000}, "A1", "Popcorn", "Book")
	o.Sell(officetest.Eve, "A2", "A3")
	handBack(o, sale, "Book")
	if err := o.Shifts.NoSale(officetest.Till1, ""); err != nil {
		t.Fatal(err)
	}
	first := must(o.Shifts.Close(officetest.Till1, 1800))
	must(o.Refunds.Cancel(officetest.Till1, selling.Cancellation{Booking: sale.ID}))
	o.Wait(time.Minute)
	second := must(o.Shifts.Close(officetest.Till1, 0))

	if got := must(o.Shifts.CashUp(first)); got.Admissions != 3 || got.Tickets() != 3600 || got.Kiosk != 600 || got.NoSales != 1 {
		t.Errorf("the first shift has %+v", got)
	}
	if got := must(o.Shifts.CashUp(second)); got.Admissions != -1 || got.Tickets() != -1200 || got.Kiosk != -600 {
		t.Errorf("the second shift has %+v", got)
	}
}

func TestBookingsAreListedByTheDaySoldOrByShow(t *testing.T) {
	o := kiosk(t)
	evening := o.Sell(officetest.Eve, "A1", "A2")
	o.Wait(time.Minute)
	matinee := o.Sell(officetest.Mat, "P1")
	o.Hold(officetest.Eve, "A3")
	must(o.Refunds.Cancel(officetest.Till1, selling.Cancellation{Booking: evening.ID, Seats: []seating.Name{"A2"}}))
	const columns = "Booking|Seats|Tickets|Total|Refunded|Gross"
	row := string(evening.ID) + "|A1|1|$24.00|$12.00|$12.00"
	expect(t, run(o, "bookings", week), columns, row, string(matinee.ID)+"|P1|1|$13.50|$0.00|$13.50", "Total||2|$37.50|$12.00|$25.50")
	kind := must(report.Named("bookings"))
	expect(t, must(kind.OfShow("EVE").Run(o.Office, day(saleDay-9))), columns, row, "Total||1|$24.00|$12.00|$12.00")
	_, err := kind.OfShow("none").Run(o.Office, week)
	officetest.Refused(t, err, domain.ErrNoSuchShow)
}
