package bank

import (
	"encoding/json"
	"iter"
	"time"

	"boxoffice/domain"
	"boxoffice/domain/money"
	"boxoffice/storage/boltfile"
)

// The file's tables. Their records are JSON.
const (
	chargeTable  = "C"
	refundTable  = "R"
	serviceKey   = "S"
	pendingIndex = "p"
)

type charge struct {
	Key      domain.PaymentKey `json:"-"`
	State    domain.ChargeState
	Amount   money.Amount `json:",omitzero"`
	Card     domain.Card  `json:",omitzero"` // empty if the void arrived first
	Refunded money.Amount `json:",omitzero"`
	// A pending charge becomes Outcome at Due.
	Outcome domain.ChargeState `json:",omitzero"`
	Due     time.Time          `json:",omitzero"`
}

func (c charge) entry() domain.LedgerEntry {
	return domain.LedgerEntry{Key: c.Key, State: c.State, Amount: c.Amount, Refunded: c.Refunded}
}

type refund struct {
	Charge domain.PaymentKey
	Amount money.Amount
}

func decode[T any](tx *boltfile.Tx, data []byte, record T) T {
	if err := json.Unmarshal(data, &record); err != nil {
		tx.Damaged("a record cannot be read (%v)", err)
	}
	return record
}

// get returns blank, with whatever is stored under key read into it.
func get[T any](tx *boltfile.Tx, key string, blank T) T {
	if data, found := tx.Get(key); found {
		return decode(tx, data, blank)
	}
	return blank
}

func getCharge(tx *boltfile.Tx, key domain.PaymentKey) charge {
	return get(tx, chargeTable+string(key), charge{Key: key, State: domain.Unseen})
}

// ledger is the bank's records while it decides something.
type ledger struct{ *boltfile.WriteTx }

func (l ledger) put(key string, record any) {
	data, err := json.Marshal(record)
	if err != nil {
		l.Damaged("a record cannot be written (%v)", err)
	}
	l.Put(key, data)
}

func (l ledger) charge(key domain.PaymentKey) charge { return getCharge(&l.Tx, key) }

// move stores a charge in a new state.
func (l ledger) move(c charge, to domain.ChargeState) charge {
	if c.State == domain.Pending {
		l.Delete(pendingIndex + string(c.Key))
		c.Outcome, c.Due = "", time.Time{}
	}
	c.State = to
	if to == domain.Pending {
		l.Put(pendingIndex+string(c.Key), nil)
	}
	l.put(chargeTable+string(c.Key), c)
	return c
}

// Ledger gives every charge, in key order and as of one instant, even during
// an outage. An error comes last. The loop must not call the bank.
func (b *Bank) Ledger() iter.Seq2[domain.LedgerEntry, error] {
	return func(yield func(domain.LedgerEntry, error) bool) {
		wanted := true
		err := b.file.View(func(tx *boltfile.Tx) error {
			for key, data := range tx.Prefix(chargeTable) {
				c := decode(tx, data, charge{Key: domain.PaymentKey(key[len(chargeTable):])})
				wanted = yield(c.entry(), nil)
				if !wanted {
					break
				}
			}
			return nil
		})
		if err != nil && wanted {
			yield(domain.LedgerEntry{}, err)
		}
	}
}

// Waiting is a charge that the bank has yet to decide.
type Waiting struct {
	domain.Charge
	Due time.Time
}

// Waiting lists the pending charges, in key order.
func (b *Bank) Waiting() (waiting []Waiting, err error) {
	err = b.file.View(func(tx *boltfile.Tx) error {
		for key := range tx.Prefix(pendingIndex) {
			c := getCharge(tx, domain.PaymentKey(key[len(pendingIndex):]))
			waiting = append(waiting, Waiting{domain.Charge{Key: c.Key, Amount: c.Amount, Card: c.Card}, c.Due})
		}
		return nil
	})
	return waiting, err
}
