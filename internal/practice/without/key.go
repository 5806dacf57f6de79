package without

import (
	"fmt"

	"boxoffice/domain"
	"boxoffice/internal/practice/bank"
)

// Gateway is the line to the bank. It changes nothing until a safeguard is missing.
type Gateway struct {
	domain.Gateway
	Missing Missing

	retries int
}

// Charge implements domain.Gateway. Without keys, silence is met with a Retry.
func (g *Gateway) Charge(charge domain.Charge, answer func(domain.ChargeState, error)) {
	g.Gateway.Charge(charge, func(state domain.ChargeState, err error) {
		if g.Missing[Key] && domain.CodeOf(err) == domain.ErrBankUnreachable {
			g.Retry(charge, answer)
		} else {
			answer(state, err)
		}
	})
}

// Retry sends a charge again under a new name, so the bank cannot tell it from
// a new one. This time the network works.
func (g *Gateway) Retry(charge domain.Charge, answer func(domain.ChargeState, error)) {
	g.retries++
	charge.Key = domain.PaymentKey(fmt.Sprint(charge.Key.Sale(), "-r", g.retries))
	if charge.Card == bank.Lost {
		charge.Card = bank.OK
	}
	g.Gateway.Charge(charge, answer)
}
