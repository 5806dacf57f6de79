package officetest

import (
	"boxoffice/domain"
	"boxoffice/domain/money"
)

// Gateway passes each call on to the practice bank, unless the test has set a
// function to take its place. That function may call Office.Bank itself. Set
// one only while no step is running.
type Gateway struct {
	OnCharge func(domain.Charge, func(domain.ChargeState, error))
	OnLookup func(domain.PaymentKey) (domain.ChargeState, error)
	OnVoid   func(domain.PaymentKey) (domain.ChargeState, error)
	OnRefund func(key, charge domain.PaymentKey, amount money.Amount) error

	bank domain.Gateway
}

// CheckCard implements domain.Gateway.
func (g *Gateway) CheckCard(card domain.Card) error { return g.bank.CheckCard(card) }

// Charge implements domain.Gateway.
func (g *Gateway) Charge(charge domain.Charge, answer func(domain.ChargeState, error)) {
	if g.OnCharge != nil {
		g.OnCharge(charge, answer)
		return
	}
	g.bank.Charge(charge, answer)
}

// Lookup implements domain.Gateway.
func (g *Gateway) Lookup(key domain.PaymentKey) (domain.ChargeState, error) {
	if g.OnLookup != nil {
		return g.OnLookup(key)
	}
	return g.bank.Lookup(key)
}

// Void implements domain.Gateway.
func (g *Gateway) Void(key domain.PaymentKey) (domain.ChargeState, error) {
	if g.OnVoid != nil {
		return g.OnVoid(key)
	}
	return g.bank.Void(key)
}

// Refund implements domain.Gateway.
func (g *Gateway) Refund(key, charge domain.PaymentKey, amount money.Amount) error {
	if g.OnRefund != nil {
		return g.OnRefund(key, charge, amount)
	}
	return g.bank.Refund(key, charge, amount)
}
