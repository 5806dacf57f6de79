package proof

import (
	"strings"
	"testing"
	"time"

	"boxoffice/domain"
	"boxoffice/domain/money"
	"boxoffice/internal/bank"
	"boxoffice/internal/officetest"
)

const (
	eve   = officetest.Eve
	price = money.Amount(1200)
)

var till = officetest.Till1

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantSeat(t *testing.T, o *officetest.Office, want domain.SeatState) {
	t.Helper()
	if got := o.Seat(eve, "A1"); got != want {
		t.Fatalf("A1 is %s, want %s", got, want)
	}
}

// wantBank checks all that the bank has charged and refunded.
func wantBank(t *testing.T, o *officetest.Office, charged, refunded money.Amount) {
	t.Helper()
	var got domain.LedgerEntry
	for _, entry := range o.Ledger() {
		if entry.State == domain.Approved {
			got.Amount, got.Refunded = got.Amount+entry.Amount, got.Refunded+entry.Refunded
		}
	}
	if got.Amount != charged || got.Refunded != refunded {
		t.Fatalf("the bank's ledger is %+v, want %d charged and %d refunded", o.Ledger(), charged, refunded)
	}
}

func wantConcerns(t *testing.T, o *officetest.Office, want ...domain.ConcernKind) []domain.Concern {
	t.Helper()
	concerns, err := o.Reconciler.Attention()
	must(t, err)
	for i := range max(len(concerns), len(want)) {
		if len(concerns) != len(want) || concerns[i].Kind != want[i] {
			t.Fatalf("needs attention: %+v, want %s", concerns, want)
		}
	}
	return concerns
}

// payAndWait pays as a clerk does, and lets time pass once the charge has been sent.
func payAndWait(o *officetest.Office, req domain.Request, payment domain.Payment, wait time.Duration) (domain.Receipt, error) {
	send := o.Gateway.OnCharge
	if send == nil {
		send = o.Bank.Charge
	}
	defer func() { o.Gateway.OnCharge = nil }()
	o.Gateway.OnCharge = func(charge domain.Charge, answer func(domain.ChargeState, error)) {
		send(charge, answer)
		o.Wait(wait)
	}
	return o.Payments.Pay(req, payment)
}

func TestALostReplyIsSoldOnce(t *testing.T) {
	o := officetest.New(t)
	hold := o.Hold(eve, "A1")
	_, err := payAndWait(o, till, domain.Payment{Hold: hold.ID, Card: bank.Lost}, 2*time.Second)
	officetest.Refused(t, err, domain.ErrPaymentUnknown)
	o.Wait(10 * time.Minute)
	wantSeat(t, o, domain.Paying)
	_, err = o.Payments.Pay(till, domain.Payment{Hold: hold.ID, Card: bank.OK})
	officetest.Refused(t, err, domain.ErrPaymentInProgress)
	o.Reconcile()
	o.Reconcile()
	wantSeat(t, o, domain.Taken)
	wantBank(t, o, price, 0)
}

func TestAChargeThatNeverArrivedIsVoidedBeforeTheUnpin(t *testing.T) {
	o := officetest.New(t)
	var astray domain.Charge
	o.Gateway.OnCharge = func(charge domain.Charge, _ func(domain.ChargeState, error)) { astray = charge }
	_, err := payAndWait(o, till, domain.Payment{Hold: o.Hold(eve, "A1").ID, Card: bank.OK}, 30*time.Second)
	officetest.Refused(t, err, domain.ErrPaymentUnknown)
	o.Gateway.OnVoid = func(key domain.PaymentKey) (domain.ChargeState, error) {
		wantSeat(t, o, domain.Paying)
		return o.Bank.Void(key)
	}
	o.Reconcile()
	wantSeat(t, o, domain.Held)
	o.Bank.Charge(astray, func(domain.ChargeState, error) {})
	wantBank(t, o, 0, 0)
}

func TestAVoidThatComesTooLateSells(t *testing.T) {
	o := officetest.New(t)
	o.Pay(domain.Payment{Hold: o.Hold(eve, "A1").ID, Card: "slow:1h"})
	o.Wait(15*time.Minute - time.Second)
	o.Reconcile()
	wantSeat(t, o, domain.Paying)
	o.Wait(time.Second)
	o.Gateway.OnVoid = func(key domain.PaymentKey) (domain.ChargeState, error) {
		must(t, o.Bank.Approve(key))
		return o.Bank.Void(key)
	}
	o.Reconcile()
	wantSeat(t, o, domain.Taken)
	wantBank(t, o, price, 0)
}

func TestAChargeStillPendingAtThePinsDeadlineIsVoided(t *testing.T) {
	o := officetest.New(t)
	o.Pay(domain.Payment{Hold: o.Hold(eve, "A1").ID, Card: "slow:1h"})
	o.Wait(15 * time.Minute)
	o.Reconcile()
	o.Wait(time.Hour)
	wantSeat(t, o, domain.Free)
	wantBank(t, o, 0, 0)
}

func TestTheReconcilerKeepsOffACallThatIsRunning(t *testing.T) {
	o := officetest.New(t)
	o.Gateway.OnCharge = func(charge domain.Charge, answer func(domain.ChargeState, error)) {
		o.Reconcile() // the bank has not seen the charge yet
		o.Bank.Charge(charge, answer)
	}
	o.Sell(eve, "A1")
	wantSeat(t, o, domain.Taken)
}

func TestAPayingCustomerKeepsTheSeatsAcrossTheDeadlineAndACrash(t *testing.T) {
	o := officetest.New(t)
	hold := o.Hold(eve, "A1")
	o.Wait(4*time.Minute + 50*time.Second)
	o.Pay(domain.Payment{Hold: hold.ID, Card: "slow:10m"})
	for range 9 {
		o.Wait(time.Minute)
		o.Restart()
		o.Reconcile()
		_, err := o.Sales.Hold(officetest.Till2, eve, officetest.Seats("A1"))
		officetest.Refused(t, err, domain.ErrSeatTaken)
	}
	o.Wait(time.Minute)
	o.Reconcile()
	wantSeat(t, o, domain.Taken)
}

// Every commit of a sale and its cancellation is in turn the last before a
// crash, both written and not.
func TestACrashAtAnyCommitEndsSoldOnceOrRefundedOnce(t *testing.T) {
	type outcome struct {
		seat              domain.SeatState
		charged, refunded money.Amount
	}
	for name, c := range map[string]struct {
		fault officetest.Fault
		at    domain.Event
		want  outcome
	}{
		"before the pin":                   {officetest.NotWritten, domain.EventPinned, outcome{domain.Held, 0, 0}},
		"after the pin":                    {officetest.WrittenButFailed, domain.EventPinned, outcome{domain.Held, 0, 0}},
		"after the charge":                 {officetest.NotWritten, domain.EventSold, outcome{domain.Taken, price, 0}},
		"after the sale":                   {officetest.WrittenButFailed, domain.EventSold, outcome{domain.Taken, price, 0}},
		"before the cancel":                {officetest.NotWritten, domain.EventCancelled, outcome{domain.Taken, price, 0}},
		"after the cancel":                 {officetest.WrittenButFailed, domain.EventCancelled, outcome{domain.Free, price, price}},
		"after the bank's refund":          {officetest.NotWritten, domain.EventRefunded, outcome{domain.Free, price, price}},
		"after the refund has been marked": {officetest.WrittenButFailed, domain.EventRefunded, outcome{domain.Free, price, price}},
	} {
		t.Run(name, func(t *testing.T) {
			o := officetest.New(t)
			hold := o.Hold(eve, "A1")
			o.Disk.Fail(c.fault, c.at)
			if _, err := o.Payments.Pay(till, domain.Payment{Hold: hold.ID, Card: bank.OK}); err == nil {
				_, _ = o.Refunds.Cancel(till, domain.Cancellation{Booking: hold.ID}) // a crash answers nobody
			}
			o.Restart()
			o.Reconcile()
			wantSeat(t, o, c.want.seat)
			wantBank(t, o, c.want.charged, c.want.refunded)
			if report := o.Check(); report.OpenPayments+report.OpenRefunds > 0 {
				t.Errorf("something is still open: %+v", report)
			}
		})
	}
}

func TestAStaleAnswerLeavesANewerPinAlone(t *testing.T) {
	o := officetest.New(t)
	hold := o.Hold(eve, "A1")
	var answerFirst func(domain.ChargeState, error)
	o.Gateway.OnCharge = func(charge domain.Charge, answer func(domain.ChargeState, error)) {
		answerFirst = answer
		o.Bank.Charge(charge, answer)
	}
	_, err := o.Payments.Pay(till, domain.Payment{Hold: hold.ID, Card: bank.Decline})
	officetest.Refused(t, err, domain.ErrPaymentDeclined)
	o.Gateway.OnCharge = nil
	o.Pay(domain.Payment{Hold: hold.ID, Card: bank.Slow})
	answerFirst(domain.Declined, nil)
	wantSeat(t, o, domain.Paying)
	o.Wait(20 * time.Second)
	wantSeat(t, o, domain.Taken)
	wantBank(t, o, price, 0)
}

// stuck is a hold that the bank has charged, and then gone silent about for an hour.
func stuck(t *testing.T) (*officetest.Office, domain.Code) {
	o := officetest.New(t)
	hold := o.Pay(domain.Payment{Hold: o.Hold(eve, "A1").ID, Card: bank.Lost})
	must(t, o.Bank.SetConditions(bank.Conditions{Outage: true}))
	o.Wait(time.Hour)
	o.Reconcile()
	return o, hold.ID
}

func TestAnUnreachableBankLeavesThePinForAPerson(t *testing.T) {
	o, _ := stuck(t)
	wantSeat(t, o, domain.Paying)
	wantConcerns(t, o, domain.BankSilent)
	o.Restart()
	wantSeat(t, o, domain.Paying)
	wantConcerns(t, o, domain.BankSilent)
}

func TestMoneyForAFreedPinIsRefundedOnce(t *testing.T) {
	o, hold := stuck(t)
	_, err := o.Payments.FreePin(officetest.Manager, hold, "the customer has left")
	must(t, err)
	wantSeat(t, o, domain.Free)
	must(t, o.Bank.SetConditions(bank.Conditions{LostReplies: money.Whole}))
	for range 3 {
		o.Reconcile()
	}
	wantSeat(t, o, domain.Free)
	wantBank(t, o, price, price)
	wantConcerns(t, o)
	if sale := o.Sale(hold); sale.Booking != nil || sale.Open() {
		t.Errorf("the sale is %+v", sale)
	}
}

func TestARefundThatTheBankRefusesIsPaidOnceInCash(t *testing.T) {
	o := officetest.New(t)
	o.Gateway.OnRefund = func(_, _ domain.PaymentKey, _ money.Amount) error { return domain.ErrBankRefused }
	_, err := o.Refunds.Cancel(till, domain.Cancellation{Booking: o.Sell(eve, "A1").ID})
	must(t, err)
	o.Gateway.OnRefund = nil
	o.Reconcile()
	refund := wantConcerns(t, o, domain.RefundRefused)[0].Key
	_, err = o.Refunds.PayInCash(officetest.Manager, refund)
	must(t, err)
	_, err = o.Refunds.PayInCash(officetest.Manager, refund)
	officetest.Refused(t, err, domain.ErrRefundClaimed)
	o.Reconcile()
	wantBank(t, o, price, 0)
}

func TestAFullDiskAtThePinKeepsTheBankOutOfIt(t *testing.T) {
	o := officetest.New(t)
	payment := domain.Payment{Hold: o.Hold(eve, "A1").ID, Card: bank.OK}
	o.Disk.Fail(officetest.NotWritten)
	_, err := o.Payments.Pay(till, payment)
	officetest.Refused(t, err, domain.ErrStorage)
	if ledger := o.Ledger(); len(ledger) > 0 {
		t.Fatalf("the bank saw %+v", ledger)
	}
	o.Disk.Mend()
	o.Pay(payment)
	wantSeat(t, o, domain.Taken)
}

func TestAFullDiskAtTheSaleIsMadeGoodWithNoSecondCharge(t *testing.T) {
	o := officetest.New(t)
	payment := domain.Payment{Hold: o.Hold(eve, "A1").ID, Card: bank.OK}
	o.Disk.Fail(officetest.NotWritten, domain.EventSold)
	_, err := o.Payments.Pay(till, payment)
	officetest.Refused(t, err, domain.ErrPaymentUnknown)
	officetest.Refused(t, o.Reconciler.Run(), domain.ErrStorage)
	_, err = o.Payments.Pay(till, payment)
	officetest.Refused(t, err, domain.ErrPaymentInProgress)
	o.Disk.Mend()
	o.Reconcile()
	wantSeat(t, o, domain.Taken)
	wantBank(t, o, price, 0)
}

func TestAFullDiskAfterTheCardMachineApprovesSaysNotToChargeAgain(t *testing.T) {
	o := officetest.New(t, officetest.WithCardMachine())
	verdict := domain.Verdict{Hold: o.Pay(domain.Payment{Hold: o.Hold(eve, "A1").ID, Card: domain.MachineCard}).ID, Approved: true}
	o.Disk.Fail(officetest.NotWritten)
	_, err := o.Payments.Settle(till, verdict)
	officetest.Refused(t, err, domain.ErrPaymentUnknown)
	o.Restart()
	wantConcerns(t, o, domain.MachinePayment)
	_, err = o.Payments.Settle(till, verdict)
	must(t, err)
	wantSeat(t, o, domain.Taken)
}

// A commit that failed may still be there, and then the next try says "already paid".
func TestAFullDiskAtACashSaleSaysToKeepTheCash(t *testing.T) {
	o := officetest.New(t)
	payment := domain.Payment{Hold: o.Hold(eve, "A1").ID, Cash: price}
	o.Disk.Fail(officetest.WrittenButFailed)
	_, err := o.Payments.Pay(till, payment)
	if officetest.Refused(t, err, domain.ErrStorage); !strings.Contains(err.Error(), "keep the cash") {
		t.Errorf("the clerk is told: %v", err)
	}
}

func TestAStepThatPanicsLeavesNothingInMemory(t *testing.T) {
	o := officetest.New(t)
	o.Disk.FailWhen(officetest.NotWritten, func(*domain.Change) bool { panic("a bug") })
	func() {
		defer func() { _ = recover() }() // as a server does for each request
		o.Hold(eve, "A1")
	}()
	o.Disk.Mend()
	wantSeat(t, o, domain.Free)
}

func TestNobodyHearsOfAChangeBeforeItIsOnDisk(t *testing.T) {
	for name, c := range map[string]struct {
		at      domain.Event
		charged money.Amount
		want    domain.ErrorCode
	}{
		"the bank, of a pin":   {domain.EventPinned, 0, domain.ErrStorage},
		"the clerk, of a sale": {domain.EventSold, price, domain.ErrPaymentUnknown},
	} {
		t.Run(name, func(t *testing.T) {
			o := officetest.New(t)
			payment, office := domain.Payment{Hold: o.Hold(eve, "A1").ID, Card: bank.OK}, o.Office
			stalled, answers := o.Disk.Fail(officetest.Stalled, c.at), make(chan error)
			pay := func() {
				_, err := office.Payments.Pay(till, payment)
				answers <- err
			}
			go pay()
			<-stalled
			o.Restart()
			officetest.Refused(t, <-answers, c.want)
			wantBank(t, o, c.charged, 0)
		})
	}
}

func TestAReplayedPayReportsTheSaleThatTheReconcilerMade(t *testing.T) {
	o := officetest.New(t)
	req, payment := officetest.Keyed(till, "k"), domain.Payment{Hold: o.Hold(eve, "A1").ID, Card: bank.Lost}
	for range 2 {
		_, err := payAndWait(o, req, payment, 2*time.Second)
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

// The exchanged ticket keeps its discount, so a void must not give the coupon back.
func TestASaleCannotBeVoidedOnceATicketIsExchanged(t *testing.T) {
	o := officetest.New(t)
	sold := o.Sell(eve, "A1", "A2")
	_, err := o.Payments.Pay(officetest.Till2, domain.Payment{Hold: o.Hold(eve, "A3").ID, Exchange: sold.ID, ExchangeSeats: sold.Seats()[:1]})
	must(t, err)
	_, err = o.Refunds.Cancel(till, domain.Cancellation{Booking: sold.ID, Grounds: domain.Void})
	officetest.Refused(t, err, domain.ErrCannotVoid)
}
