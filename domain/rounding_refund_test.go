package domain_test

import (
	"sync"
	"testing"
	"time"

	"boxoffice/domain"
	"boxoffice/domain/money"
	"boxoffice/domain/seating"
	"boxoffice/domain/selling"
	"boxoffice/internal/practice/bank"
	"boxoffice/internal/testing/officetest"
)

// rounding is a venue with no coin under 0.05, where every seat costs 12.33 and comes back in full.
func rounding(t *testing.T) *officetest.Office {
	return officetest.New(t, officetest.WithVenue(func(v *domain.Venue) {
		v.Rules.CashRounding, v.Tariff.Classes[seating.Regular], v.Tariff.Matinee.Off = 5, 1233, 0
		v.Rules.Refunds[1].Notice, v.Rules.Refunds[1].Share = 0, money.Whole
	}))
}

func cashHanded(refunded selling.Refunded) (cash money.Amount) {
	for _, part := range refunded.AllParts() {
		if part.To == domain.ByCash {
			cash += part.Handed()
		}
	}
	return cash
}

func drawerIsAsItBegan(t *testing.T, o *officetest.Office) {
	t.Helper()
	if totals := o.Check().Totals; totals.Cash != 0 || totals.Rounding != 0 {
		t.Errorf("the drawer has %d, and %d of rounding", totals.Cash, totals.Rounding)
	}
}

func TestCashBesideACardComesBackAsItWasTaken(t *testing.T) {
	o := rounding(t)
	sale := o.Pay(selling.Payment{Hold: o.Hold(eve, "A1").ID, Cash: 1002, Card: bank.OK})
	equal(t, "handed back", cashHanded(cancel(o, sale.ID)), 1002)
	drawerIsAsItBegan(t, o)
}

func TestCashBesideADeclinedCardComesBackAsItWasTaken(t *testing.T) {
	o := rounding(t)
	hold := o.Hold(eve, "A1").ID
	refused(t, errorOf(o.Payments.Pay(till1, selling.Payment{Hold: hold, Cash: 1002, Card: bank.Decline})), domain.ErrPaymentDeclined)
	o.Wait(time.Hour)
	must(o.Refunds.PayOut(till1, o.Sale(hold).Refunds[0].ID))
	drawerIsAsItBegan(t, o)
}

func TestRefundsOneSeatAtATimeAddUpToTheCashTaken(t *testing.T) {
	o := rounding(t)
	sale := o.Pay(selling.Payment{Hold: o.Hold(eve, "A1", "A2", "A3").ID, Cash: 3700})
	for seat, want := range []money.Amount{1235, 1230, 1235} {
		equal(t, "handed back", cashHanded(cancel(o, sale.ID, sale.Seats()[seat])), want)
	}
	drawerIsAsItBegan(t, o)
}

func TestCashHandedBackAfterADeclineIsNoPartOfALaterRefund(t *testing.T) {
	o := rounding(t)
	hold := o.Hold(eve, "A1").ID
	if _, err := o.Payments.Pay(till1, selling.Payment{Hold: hold, Cash: 501, Card: bank.Decline}); err == nil {
		t.Fatal("the card paid")
	}
	must(o.Refunds.PayOut(till1, domain.PaymentKey(hold+"-R1")))
	o.Pay(selling.Payment{Hold: hold, Cash: 1002, Card: bank.OK})
	equal(t, "handed back", cashHanded(cancel(o, hold)), 1002)
	drawerIsAsItBegan(t, o)
}

func TestBookingsPaidTogetherAndRefundedApartAddUpToTheCashTaken(t *testing.T) {
	for _, payment := range []selling.Payment{{Cash: 2465}, {Cash: 2002, Card: bank.OK}} {
		o := rounding(t)
		payment.Hold, payment.With = o.Hold(eve, "A1").ID, []domain.Code{o.Hold(mat, "A1").ID}
		o.Pay(payment)
		if first := cashHanded(cancel(o, payment.With[0])); first%5 != 0 {
			t.Errorf("no coins make the first refund, of %d", first)
		}
		cancel(o, payment.Hold)
		drawerIsAsItBegan(t, o)
	}
}

func TestBookingsPaidTogetherAndRefundedAtOnceAddUpToTheCashTaken(t *testing.T) {
	o := rounding(t)
	first, second := o.Hold(eve, "A1").ID, o.Hold(mat, "A1").ID
	o.Pay(selling.Payment{Hold: first, With: []domain.Code{second}, Cash: 2465})
	var tills sync.WaitGroup
	for _, booking := range []domain.Code{first, second} {
		decided := make(chan struct{})
		o.Disk.FailWhen(officetest.Stalled, func(*domain.Change) bool { close(decided); return true })
		tills.Go(func() { cancel(o, booking) })
		<-decided
	}
	o.Disk.Mend()
	tills.Wait()
	drawerIsAsItBegan(t, o)
}

func TestCashComesBackAsItWasTakenAfterAnExchange(t *testing.T) {
	o := rounding(t)
	old := o.Pay(selling.Payment{Hold: o.Hold(mat, "A1").ID, Cash: 1235})
	sale := o.Pay(selling.Payment{Hold: o.Hold(eve, "A1", "A2").ID, Exchange: old.ID, Cash: 1235})
	equal(t, "handed back", cashHanded(cancel(o, sale.ID)), 2470)
	drawerIsAsItBegan(t, o)
}

func TestCashIsStillRoundedOncePartOfItHasGoneToAGiftCard(t *testing.T) {
	o := rounding(t)
	sale := o.Pay(selling.Payment{Hold: o.Hold(eve, "A1", "A2").ID, Cash: 2465})
	must(o.Refunds.Cancel(till1, selling.Cancellation{Booking: sale.ID, Seats: names("A1"), ToGift: selling.NewGiftCard}))
	equal(t, "handed back", cashHanded(cancel(o, sale.ID)), 1235)
}
