package domain_test

import (
	"testing"
	"time"

	"boxoffice/domain"
	"boxoffice/domain/selling"
	"boxoffice/internal/practice/bank"
	"boxoffice/internal/testing/officetest"
)

const lateInTheHold = 4*time.Minute + 50*time.Second

func TestSlowPaymentKeepsTheSeats(t *testing.T) {
	o := officetest.New(t)
	hold := o.Hold(eve, "A1")
	o.Wait(lateInTheHold)
	o.Pay(selling.Payment{Hold: hold.ID, Card: "slow:10m"})
	for range 10 {
		refused(t, errorOf(o.Sales.Hold(till2, eve, seats("A1"))), domain.ErrSeatTaken)
		refused(t, errorOf(o.Payments.Start(till2, selling.Payment{Hold: hold.ID, Card: bank.OK})), domain.ErrPaymentInProgress)
		refused(t, errorOf(o.Sales.Release(till1, hold.ID)), domain.ErrPaymentInProgress)
		refused(t, errorOf(o.Sales.Change(till1, hold.ID, seats("A2"))), domain.ErrPaymentInProgress)
		o.Wait(time.Minute)
		o.Reconcile()
	}
	equal(t, "A1", o.Seat(eve, "A1"), domain.SeatSold)
	equal(t, "charges", len(o.Ledger()), 1)
}

func TestAGoodCardAfterADeclineHasItsOwnKey(t *testing.T) {
	o := officetest.New(t)
	hold := o.Hold(eve, "A1")
	o.Wait(4 * time.Minute)
	refused(t, errorOf(o.Payments.Pay(till1, selling.Payment{Hold: hold.ID, Card: bank.Decline})), domain.ErrPaymentDeclined)
	equal(t, "deadline", o.Sale(hold.ID).Deadline, hold.Deadline)
	o.Wait(30 * time.Second)
	equal(t, "end", o.Pay(selling.Payment{Hold: hold.ID, Card: bank.OK}).End, domain.HoldSold)
	ledger := o.Ledger()
	equal(t, "charges", []domain.ChargeState{ledger[0].State, ledger[1].State}, []domain.ChargeState{domain.Declined, domain.Approved})
}

func TestADeclinePastTheDeadlineFreesTheSeats(t *testing.T) {
	o := officetest.New(t)
	hold := o.Hold(eve, "A1")
	o.Wait(lateInTheHold)
	o.Pay(selling.Payment{Hold: hold.ID, Card: "slow:10m"})
	o.Wait(40 * time.Second)
	equal(t, "A1 before the answer", o.Seat(eve, "A1"), domain.SeatPaying)
	succeeds(t, o.Bank.Decline(o.Ledger()[0].Key))
	equal(t, "A1", o.Seat(eve, "A1"), domain.SeatFree)
}

func TestPayingASoldHoldReturnsTheSameBooking(t *testing.T) {
	o := officetest.New(t)
	sale := o.Sell(eve, "A1")
	again := must(o.Payments.Pay(till2, selling.Payment{Hold: sale.ID, Cash: 2000}))
	equal(t, "already paid", again.AlreadyPaid, true)
	equal(t, "booking", again.Booking, sale.Booking)
	equal(t, "charges", len(o.Ledger()), 1)
	equal(t, "Till 2's drawer", shiftAt(o, "Till 2").Expected(), 0)
}

func TestPayStopsWaitingAfterThirtySeconds(t *testing.T) {
	o := officetest.New(t)
	hold := o.Hold(eve, "A1")
	charging, answer := make(chan struct{}), make(chan error)
	o.Gateway.OnCharge = func(domain.Charge, func(domain.ChargeState, error)) { close(charging) }
	go func() { answer <- errorOf(o.Payments.Pay(till1, selling.Payment{Hold: hold.ID, Card: bank.OK})) }()
	<-charging
	o.Wait(30 * time.Second)
	refusedSaying(t, <-answer, domain.ErrPaymentUnknown, "Do not take payment again")
	equal(t, "A1", o.Seat(eve, "A1"), domain.SeatPaying)
}

func TestABadPaymentPinsNothing(t *testing.T) {
	o := officetest.New(t)
	hold := o.Hold(eve, "A1")
	for code, payment := range map[domain.ErrorCode]selling.Payment{
		domain.ErrShortPayment:   {Hold: hold.ID, Cash: 1199},
		domain.ErrInvalidInput:   {Hold: hold.ID, Card: "4111111111111111"},
		domain.ErrNoSuchGiftCard: {Hold: hold.ID, Gifts: []domain.GiftCode{"NOPE"}, Card: bank.OK},
		domain.ErrQuoteChanged:   {Hold: hold.ID, Seal: o.Hold(eve, "A2").Seal(), Card: bank.OK},
		domain.ErrNoSuchHold:     {Hold: "X", Card: bank.OK},
	} {
		refused(t, errorOf(o.Payments.Pay(till1, payment)), code)
	}
	equal(t, "attempts", len(o.Sale(hold.ID).Attempts), 0)
}

func TestOnlyAPersonSettlesTheCardMachine(t *testing.T) {
	o := officetest.New(t, officetest.WithCardMachine())
	hold := o.Hold(eve, "A1")
	refused(t, errorOf(o.Payments.Pay(till1, selling.Payment{Hold: hold.ID, Card: bank.OK})), domain.ErrInvalidInput)
	machine := selling.Payment{Hold: hold.ID, Card: domain.MachineCard}
	must(o.Payments.Pay(till1, machine))
	must(o.Payments.Settle(till1, selling.Verdict{Hold: hold.ID}))
	must(o.Payments.Pay(till1, machine))
	o.Wait(time.Hour)
	o.Restart()
	o.Reconcile()
	equal(t, "concern", must(o.Reconciler.Attention())[0].Kind, selling.MachinePayment)

	must(o.Payments.Settle(till2, selling.Verdict{Hold: hold.ID, Attempt: 1}))
	equal(t, "A1 after a stale decline", o.Seat(eve, "A1"), domain.SeatPaying)
	must(o.Payments.Settle(till2, selling.Verdict{Hold: hold.ID, Approved: true}))
	equal(t, "A1", o.Seat(eve, "A1"), domain.SeatSold)
	refused(t, errorOf(o.Payments.Settle(till1, selling.Verdict{Hold: hold.ID})), domain.ErrNothingToSettle)

	refund := cancel(o, hold.ID).Parts[0]
	refused(t, errorOf(o.Refunds.PayOut(till2, refund.ID)), domain.ErrRefundClaimed)
	must(o.Refunds.Confirm(till1, refund.ID, true))
	equal(t, "concerns", len(must(o.Reconciler.Attention())), 0)
	equal(t, "charges at the practice bank", len(o.Ledger()), 0)
}
