package proof

import (
	"testing"
	"time"

	"boxoffice/domain"
	"boxoffice/internal/bank"
	"boxoffice/internal/officetest"
)

func TestAReplayedPayReportsTheSaleThatTheReconcilerMade(t *testing.T) {
	o := officetest.New(t)
	req, payment := officetest.Keyed(till, "k"), domain.Payment{Hold: o.Hold(eve, "A1").ID, Card: bank.Lost}
	for range 2 {
		err := payAndWait(o, req, payment, 2*time.Second)
		officetest.Refused(t, err, domain.ErrPaymentUnknown)
	}
	o.Restart()
	o.Reconcile()
	receipt, err := o.Payments.Pay(req, payment)
	if err != nil || receipt.Booking == nil || receipt.ID != payment.Hold {
		t.Fatalf("got %+v, %v", receipt, err)
	}
	wantBank(t, o, price, 0)
}

func TestOneKeyIsOneHold(t *testing.T) {
	o, req := officetest.New(t), officetest.Keyed(till, "k")
	first, err := o.Sales.Hold(req, eve, officetest.Seats("A1"))
	must(t, err)
	o.Restart()
	if again, err := o.Sales.Hold(req, eve, officetest.Seats("A1")); err != nil || again.ID != first.ID {
		t.Fatalf("got %+v, %v", again, err)
	}
	_, err = o.Sales.Hold(req, eve, officetest.Seats("A2"))
	officetest.Refused(t, err, domain.ErrKeyConflict)
}

func TestOneKeyIsOneCancellation(t *testing.T) {
	o, req := officetest.New(t), officetest.Keyed(till, "k")
	order := domain.Cancellation{Booking: o.Sell(eve, "A1").ID, Reason: "ill"}
	for range 2 {
		if refunded, err := o.Refunds.Cancel(req, order); err != nil || refunded.Amount != price {
			t.Fatalf("got %+v, %v", refunded, err)
		}
	}
	order.Reason = "late"
	_, err := o.Refunds.Cancel(req, order)
	officetest.Refused(t, err, domain.ErrKeyConflict)
	wantBank(t, o, price, price)
}

func TestAPreviewOfACardPaymentIsNotAnUnknownOutcome(t *testing.T) {
	o := officetest.New(t)
	_, err := o.Payments.Pay(domain.Request{Preview: true}, domain.Payment{Hold: o.Hold(eve, "A1").ID, Card: bank.OK})
	must(t, err)
	wantSeat(t, o, domain.Held)
	wantBank(t, o, 0, 0)
}
