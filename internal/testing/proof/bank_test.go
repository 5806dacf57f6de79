package proof

import (
	"testing"
	"time"

	"boxoffice/domain"
	"boxoffice/domain/money"
	"boxoffice/domain/selling"
	"boxoffice/internal/practice/bank"
	"boxoffice/internal/testing/officetest"
)

func TestALostReplyIsSoldOnce(t *testing.T) {
	o := officetest.New(t)
	hold := o.Hold(eve, "A1")
	err := payAndWait(o, till, selling.Payment{Hold: hold.ID, Card: bank.Lost}, 2*time.Second)
	officetest.Refused(t, err, domain.ErrPaymentUnknown)
	o.Wait(10 * time.Minute)
	wantSeat(t, o, domain.SeatPaying)
	_, err = o.Payments.Pay(till, selling.Payment{Hold: hold.ID, Card: bank.OK})
	officetest.Refused(t, err, domain.ErrPaymentInProgress)
	o.Reconcile()
	o.Reconcile()
	wantSeat(t, o, domain.SeatSold)
	wantBank(t, o, price, 0)
}

func TestAChargeThatNeverArrivedIsVoidedBeforeTheUnpin(t *testing.T) {
	o := officetest.New(t)
	var astray domain.Charge
	o.Gateway.OnCharge = func(charge domain.Charge, _ func(domain.ChargeState, error)) { astray = charge }
	err := payAndWait(o, till, selling.Payment{Hold: o.Hold(eve, "A1").ID, Card: bank.OK}, 30*time.Second)
	officetest.Refused(t, err, domain.ErrPaymentUnknown)
	o.Gateway.OnVoid = func(key domain.PaymentKey) (domain.ChargeState, error) {
		wantSeat(t, o, domain.SeatPaying)
		return o.Bank.Void(key)
	}
	o.Reconcile()
	wantSeat(t, o, domain.SeatHeld)
	o.Bank.Charge(astray, func(domain.ChargeState, error) {})
	wantBank(t, o, 0, 0)
}

func TestAVoidThatComesTooLateSells(t *testing.T) {
	o := officetest.New(t)
	o.Pay(selling.Payment{Hold: o.Hold(eve, "A1").ID, Card: "slow:1h"})
	o.Wait(15*time.Minute - time.Second)
	o.Reconcile()
	wantSeat(t, o, domain.SeatPaying)
	o.Wait(time.Second)
	o.Gateway.OnVoid = func(key domain.PaymentKey) (domain.ChargeState, error) {
		must(t, o.Bank.Approve(key))
		return o.Bank.Void(key)
	}
	o.Reconcile()
	wantSeat(t, o, domain.SeatSold)
	wantBank(t, o, price, 0)
}

func TestAChargeStillPendingAtThePinsDeadlineIsVoided(t *testing.T) {
	o := officetest.New(t)
	o.Pay(selling.Payment{Hold: o.Hold(eve, "A1").ID, Card: "slow:1h"})
	o.Wait(15 * time.Minute)
	o.Reconcile()
	o.Wait(time.Hour)
	wantSeat(t, o, domain.SeatFree)
	wantBank(t, o, 0, 0)
}

func TestTheReconcilerKeepsOffACallThatIsRunning(t *testing.T) {
	o := officetest.New(t)
	o.Gateway.OnCharge = func(charge domain.Charge, answer func(domain.ChargeState, error)) {
		o.Reconcile() // the bank has not seen the charge yet
		o.Bank.Charge(charge, answer)
	}
	o.Sell(eve, "A1")
	wantSeat(t, o, domain.SeatSold)
}

func TestAPayingCustomerKeepsTheSeatsAcrossTheDeadlineAndACrash(t *testing.T) {
	o := officetest.New(t)
	hold := o.Hold(eve, "A1")
	o.Wait(4*time.Minute + 50*time.Second)
	o.Pay(selling.Payment{Hold: hold.ID, Card: "slow:10m"})
	for range 9 {
		o.Wait(time.Minute)
		o.Restart()
		o.Reconcile()
		_, err := o.Sales.Hold(officetest.Till2, eve, officetest.Seats("A1"))
		officetest.Refused(t, err, domain.ErrSeatTaken)
	}
	o.Wait(time.Minute)
	o.Reconcile()
	wantSeat(t, o, domain.SeatSold)
}

func TestAStaleAnswerLeavesANewerPinAlone(t *testing.T) {
	o := officetest.New(t)
	hold := o.Hold(eve, "A1")
	var answerFirst func(domain.ChargeState, error)
	o.Gateway.OnCharge = func(charge domain.Charge, answer func(domain.ChargeState, error)) {
		answerFirst = answer
		o.Bank.Charge(charge, answer)
	}
	_, err := o.Payments.Pay(till, selling.Payment{Hold: hold.ID, Card: bank.Decline})
	officetest.Refused(t, err, domain.ErrPaymentDeclined)
	o.Gateway.OnCharge = nil
	o.Pay(selling.Payment{Hold: hold.ID, Card: bank.Slow})
	answerFirst(domain.Declined, nil)
	wantSeat(t, o, domain.SeatPaying)
	o.Wait(20 * time.Second)
	wantSeat(t, o, domain.SeatSold)
	wantBank(t, o, price, 0)
}

// stuck is a hold that the bank has charged, and then gone silent about for an hour.
func stuck(t *testing.T) (*officetest.Office, domain.Code) {
	o := officetest.New(t)
	hold := o.Pay(selling.Payment{Hold: o.Hold(eve, "A1").ID, Card: bank.Lost})
	must(t, o.Bank.SetConditions(bank.Conditions{Outage: true}))
	o.Wait(time.Hour)
	o.Reconcile()
	return o, hold.ID
}

func TestAnUnreachableBankLeavesThePinForAPerson(t *testing.T) {
	o, _ := stuck(t)
	wantSeat(t, o, domain.SeatPaying)
	wantConcerns(t, o, selling.BankSilent)
	o.Restart()
	wantSeat(t, o, domain.SeatPaying)
	wantConcerns(t, o, selling.BankSilent)
}

func TestMoneyForAFreedPinIsRefundedOnce(t *testing.T) {
	o, hold := stuck(t)
	_, err := o.Payments.FreePin(officetest.Manager, hold, "the customer has left")
	must(t, err)
	wantSeat(t, o, domain.SeatFree)
	must(t, o.Bank.SetConditions(bank.Conditions{LostReplies: money.Whole}))
	for range 3 {
		o.Reconcile()
	}
	wantSeat(t, o, domain.SeatFree)
	wantBank(t, o, price, price)
	wantConcerns(t, o)
	if sale := o.Sale(hold); sale.Booking != nil || sale.Open() {
		t.Errorf("the sale is %+v", sale)
	}
}

func TestARefundThatTheBankRefusesIsPaidOnceInCash(t *testing.T) {
	o := officetest.New(t)
	o.Gateway.OnRefund = func(_, _ domain.PaymentKey, _ money.Amount) error { return domain.ErrBankRefused }
	_, err := o.Refunds.Cancel(till, selling.Cancellation{Booking: o.Sell(eve, "A1").ID})
	must(t, err)
	o.Gateway.OnRefund = nil
	o.Reconcile()
	refund := wantConcerns(t, o, selling.RefundRefused)[0].Key
	_, err = o.Refunds.PayInCash(officetest.Manager, refund)
	must(t, err)
	_, err = o.Refunds.PayInCash(officetest.Manager, refund)
	officetest.Refused(t, err, domain.ErrRefundClaimed)
	o.Reconcile()
	wantBank(t, o, price, 0)
}
