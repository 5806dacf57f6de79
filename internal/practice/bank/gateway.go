package bank

import (
	"cmp"
	"fmt"
	"time"

	"boxoffice/domain"
	"boxoffice/domain/money"
)

var (
	errUnreachable = domain.Refuse(domain.ErrBankUnreachable, "The bank cannot be reached.")
	errNoReply     = domain.Refuse(domain.ErrBankUnreachable, "The bank did not reply.")
)

func refuse(format string, args ...any) error {
	return fmt.Errorf("%w: %s", domain.ErrBankRefused, fmt.Sprintf(format, args...))
}

// Charge implements domain.Gateway. A charge that takes no time is answered before it returns.
func (b *Bank) Charge(request domain.Charge, answer func(domain.ChargeState, error)) {
	card, delay, err := parseCard(request.Card)
	silence := func(domain.ChargeState, error) { b.after(giveUpAfter, func() { answer("", errNoReply) }) }
	switch {
	case err != nil:
		answer("", refuse("there is no such card"))
		return
	case request.Amount <= 0:
		answer("", refuse("a charge must be for more than nothing"))
		return
	case card == Timeout:
		silence("", nil)
		return
	}
	conditions := b.Conditions()
	declined, lost := conditions.luck(request.Key)
	outcome := domain.Approved
	if declined || card == Decline {
		outcome = domain.Declined
	}
	delay = max(delay, conditions.Delay)

	var c charge
	var fresh bool
	tell := answer
	err = b.serve(func(l ledger) error {
		c = l.charge(request.Key)
		if c.State == domain.Unseen && card == Down {
			b.setService(l, service{b.Conditions(), b.clock.Now()})
			return errUnreachable
		}
		fresh = c.State == domain.Unseen
		if fresh {
			c = b.accept(l, request, outcome, delay)
			if lost || card == Lost {
				tell = silence
			}
		}
		return b.join(c, request, tell)
	})
	switch {
	case err != nil:
		answer("", err)
	case c.State != domain.Pending:
		tell(c.State, nil)
	case fresh:
		b.concludeAfter(delay, c.Key)
	}
}

// accept records a charge that the bank has not seen before.
func (b *Bank) accept(l ledger, request domain.Charge, outcome domain.ChargeState, delay time.Duration) charge {
	c := charge{Key: request.Key, Amount: request.Amount, Card: request.Card}
	if delay <= 0 {
		return l.move(c, outcome)
	}
	c.Outcome, c.Due = outcome, b.clock.Now().Add(delay)
	return l.move(c, domain.Pending)
}

// join lets a request share the fate of its key's charge, if it asks for the same thing.
func (b *Bank) join(c charge, request domain.Charge, tell reply) error {
	switch {
	case c.State == domain.Voided:
		return refuse("%s has been voided", c.Key)
	case c.Amount != request.Amount || c.Card != request.Card:
		return refuse("%s was used for another card or amount", c.Key)
	case c.State == domain.Pending:
		b.mu.Lock()
		defer b.mu.Unlock()
		b.callers[c.Key] = append(b.callers[c.Key], tell)
	}
	return nil
}

func (b *Bank) concludeAfter(delay time.Duration, key domain.PaymentKey) {
	b.after(delay, func() { _ = b.conclude(key, "") }) // the charge's callers hear of a failure
}

// conclude ends a charge that is still pending, by default as was planned, and answers its callers.
func (b *Bank) conclude(key domain.PaymentKey, outcome domain.ChargeState) error {
	var c charge
	err := b.update(func(l ledger) error {
		c = l.charge(key)
		if c.State == domain.Pending {
			c = l.move(c, cmp.Or(outcome, c.Outcome))
		}
		return nil
	})
	b.mu.Lock()
	callers := b.callers[key]
	delete(b.callers, key)
	b.mu.Unlock()
	state, failure := c.State, err
	if err != nil || !b.Reachable() {
		state, failure = "", cmp.Or(err, errUnreachable)
	}
	for _, tell := range callers {
		tell(state, failure)
	}
	return err
}

// Approve ends a waiting charge now. It leaves any other charge as it is.
func (b *Bank) Approve(key domain.PaymentKey) error { return b.conclude(key, domain.Approved) }

// Decline ends a waiting charge now. It leaves any other charge as it is.
func (b *Bank) Decline(key domain.PaymentKey) error { return b.conclude(key, domain.Declined) }

// Lookup implements domain.Gateway.
func (b *Bank) Lookup(key domain.PaymentKey) (domain.ChargeState, error) {
	return b.ask(func(l ledger) charge { return l.charge(key) })
}

// Void implements domain.Gateway.
func (b *Bank) Void(key domain.PaymentKey) (domain.ChargeState, error) {
	return b.ask(func(l ledger) charge {
		c := l.charge(key)
		if c.State == domain.Unseen || c.State == domain.Pending {
			return l.move(c, domain.Voided)
		}
		return c
	})
}

func (b *Bank) ask(about func(ledger) charge) (domain.ChargeState, error) {
	var c charge
	if err := b.serve(func(l ledger) error { c = about(l); return nil }); err != nil {
		return "", err
	}
	return c.State, nil
}

// Refund implements domain.Gateway.
func (b *Bank) Refund(key, of domain.PaymentKey, amount money.Amount) error {
	return b.serve(func(l ledger) error {
		c, wanted := l.charge(of), refund{of, amount}
		switch earlier := get(&l.Tx, refundTable+string(key), refund{}); {
		case amount <= 0:
			return refuse("a refund must be for more than nothing")
		case earlier == wanted:
			return nil
		case earlier != refund{}:
			return refuse("%s was used for another refund", key)
		case c.State != domain.Approved:
			return refuse("%s took no money", of)
		case amount > c.Amount-c.Refunded:
			return refuse("that is more than is left of %s", of)
		}
		c.Refunded += amount
		l.move(c, domain.Approved)
		l.put(refundTable+string(key), wanted)
		if _, lost := b.Conditions().luck(key); lost {
			return errNoReply
		}
		return nil
	})
}
