package postgres

import "boxoffice/domain"

// lockedRecords answers from what came with a step's locks, which spares a round trip.
type lockedRecords struct {
	*records
	held []*batchLock
}

func (r lockedRecords) find(lock domain.Lock) *batchLock {
	for _, held := range r.held {
		if held.Lock == lock {
			return held
		}
	}
	return nil
}

func (r lockedRecords) Key(scope string, key domain.Key) (domain.KeyRecord, bool) {
	switch held := r.find(domain.KeyLockOf(scope, key)); {
	case held == nil:
		return r.records.Key(scope, key)
	case held.key == nil:
		return domain.KeyRecord{}, false
	default:
		return *held.key, true
	}
}

func (r lockedRecords) NonceSpent(nonce domain.Nonce) bool {
	if held := r.find(domain.Lock{Kind: domain.NonceLock, Name: string(nonce)}); held != nil {
		return held.spent
	}
	return r.records.NonceSpent(nonce)
}
