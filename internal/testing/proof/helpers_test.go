package proof

import (
	"testing"
	"time"

	"boxoffice/domain"
	"boxoffice/domain/money"
	"boxoffice/domain/selling"
	"boxoffice/internal/testing/officetest"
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

func wantConcerns(t *testing.T, o *officetest.Office, want ...selling.ConcernKind) []selling.Concern {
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
func payAndWait(o *officetest.Office, req domain.Request, payment selling.Payment, wait time.Duration) error {
	send := o.Gateway.OnCharge
	if send == nil {
		send = o.Bank.Charge
	}
	defer func() { o.Gateway.OnCharge = nil }()
	o.Gateway.OnCharge = func(charge domain.Charge, answer func(domain.ChargeState, error)) {
		send(charge, answer)
		o.Wait(wait)
	}
	_, err := o.Payments.Pay(req, payment)
	return err
}
