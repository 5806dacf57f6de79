package host

import (
	"cmp"
	"sync"

	"boxoffice/domain"
	"boxoffice/domain/money"
	"boxoffice/internal/clock"
	"boxoffice/internal/practice/bank"
)

// practiceBank opens the bank's books when it is first needed. So a real venue
// never has any, and a venue that is set up while running needs no restart.
type practiceBank struct {
	books func() (bank.Books, error)
	// allowed keeps the ledger of a venue that is being copied as it is.
	allowed func() error

	mu     sync.Mutex
	bank   *bank.Bank
	closed bool
}

func (p *practiceBank) open() (*bank.Bank, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return nil, domain.Refuse(domain.ErrBankUnreachable, "The box office is closing.")
	}
	if err := p.allowed(); err != nil || p.bank != nil {
		return p.bank, err
	}
	books, err := p.books()
	if err == nil {
		p.bank, err = bank.New(books, clock.System{})
	}
	return p.bank, err
}

func (p *practiceBank) close() error {
	p.mu.Lock()
	opened := p.bank
	p.bank, p.closed = nil, true
	p.mu.Unlock()
	if opened == nil {
		return nil
	}
	return opened.Close()
}

// CheckCard comes before the pin, so a bank that cannot be used stops a payment there.
func (p *practiceBank) CheckCard(card domain.Card) error {
	opened, err := p.open()
	if err != nil {
		return err
	}
	return cmp.Or(opened.InPlace(), opened.CheckCard(card))
}

func (p *practiceBank) Charge(charge domain.Charge, answer func(domain.ChargeState, error)) {
	if opened, err := p.open(); err != nil {
		answer(domain.Pending, err)
	} else {
		opened.Charge(charge, answer)
	}
}

func (p *practiceBank) Lookup(key domain.PaymentKey) (domain.ChargeState, error) {
	opened, err := p.open()
	if err != nil {
		return "", err
	}
	return opened.Lookup(key)
}

func (p *practiceBank) Void(key domain.PaymentKey) (domain.ChargeState, error) {
	opened, err := p.open()
	if err != nil {
		return "", err
	}
	return opened.Void(key)
}

func (p *practiceBank) Refund(key, charge domain.PaymentKey, amount money.Amount) error {
	opened, err := p.open()
	if err != nil {
		return err
	}
	return opened.Refund(key, charge, amount)
}
