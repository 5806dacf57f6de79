// Package selling is holds, payments, refunds, exchanges and the waitlist,
// and the reconciler that finishes what they leave open.
//
// Start with hold.go, pay.go and cancel.go. Each locks a show in a step, asks
// its ShowSeats for the seats, and then moves the money to match.
package selling

import (
	"sync/atomic"

	"boxoffice/domain"
	"boxoffice/domain/internal/step"
)

// Services are the parts of one office that sell. All are safe for concurrent use.
type Services struct {
	Sales      Sales
	Payments   Payments
	Refunds    Refunds
	Reconciler Reconciler
	Waitlist   Waitlist
	Gifts      Gifts
}

// core is what they share: the steps, and the line to the bank.
type core struct {
	*step.Runner
	gateway         domain.Gateway
	calls           bankCalls
	bankUnreachable atomic.Bool // as of the last question put to it
}

// New makes them. stop ends all waiting for the bank; those payments stay pinned.
func New(steps *step.Runner, gateway domain.Gateway) (services Services, stop func()) {
	c := &core{Runner: steps, gateway: gateway, calls: bankCalls{byKey: map[domain.PaymentKey]*bankCall{}}}
	return Services{Sales{c}, Payments{c}, Refunds{c}, Reconciler{c}, Waitlist{c}, Gifts{c}}, c.calls.abandon
}
