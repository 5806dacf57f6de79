package simulate

import (
	"boxoffice/domain"
	"boxoffice/domain/money"
	"boxoffice/storage/bolt"
)

// bulk is a store that does not make a step wait for its commit, since nobody
// is being told of it. Changes gather until something could notice: a read, or
// a call to the bank. So a killed run leaves what a killed counter would.
type bulk struct {
	bolt.Writer
	gathered []*domain.Change
	failure  error
}

// maxGathered bounds the memory that waiting changes take.
const maxGathered = 1000

// Submit implements bolt.Writer.
func (b *bulk) Submit(change *domain.Change) domain.Commit {
	b.gathered = append(b.gathered, change)
	if len(b.gathered) >= maxGathered {
		_ = b.flush() // Wait reports it
	}
	return b
}

// Wait implements domain.Commit.
func (b *bulk) Wait() error { return b.failure }

// Read implements bolt.Writer.
func (b *bulk) Read(view func(domain.Records) error) error {
	if err := b.flush(); err != nil {
		return err
	}
	return b.Writer.Read(view)
}

func (b *bulk) flush() error {
	if len(b.gathered) == 0 || b.failure != nil {
		return b.failure
	}
	var last domain.Commit
	for _, change := range b.gathered {
		last = b.Writer.Submit(change)
	}
	b.gathered, b.failure = b.gathered[:0], last.Wait()
	return b.failure
}

// afterFlush is a bank that hears of nothing before it is in the store.
type afterFlush struct {
	domain.Gateway
	store *bulk
}

// Charge implements domain.Gateway.
func (g afterFlush) Charge(charge domain.Charge, answer func(domain.ChargeState, error)) {
	if err := g.store.flush(); err != nil {
		answer("", err)
		return
	}
	g.Gateway.Charge(charge, answer)
}

// Refund implements domain.Gateway.
func (g afterFlush) Refund(key, charge domain.PaymentKey, amount money.Amount) error {
	if err := g.store.flush(); err != nil {
		return err
	}
	return g.Gateway.Refund(key, charge, amount)
}
