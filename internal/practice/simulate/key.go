package simulate

import (
	"encoding/json"
	"fmt"

	"boxoffice/domain"
)

// A job is millions of steps, so it keeps its idempotency key itself, beside theirs.

func (j Job) fingerprint() string { return fmt.Sprint("simulate ", j.Bookings, " ", j.Seed) }

// recall finds the result of a job that has been done under the same key.
func (j Job) recall(store domain.Store) (result Result, done bool, err error) {
	if j.Key == "" {
		return result, false, nil
	}
	err = store.Read(func(records domain.Records) error {
		var record domain.KeyRecord
		record, done = records.Key("", j.Key)
		switch {
		case !done:
			return nil
		case record.Fingerprint != j.fingerprint():
			return j.Key.Conflict()
		}
		return json.Unmarshal(record.Result, &result)
	})
	return result, done, err
}

func (j Job) remember(store domain.Store, result Result) error {
	if j.Key == "" {
		return nil
	}
	encoded, err := json.Marshal(result)
	if err != nil {
		return err
	}
	record := domain.KeyRecord{Key: j.Key, Fingerprint: j.fingerprint(), At: j.Now.UTC(), Result: encoded}
	if err := store.Read(func(records domain.Records) error {
		record.Day = domain.KeyCalendarOf(records).At(j.Now).Day
		return nil
	}); err != nil {
		return err
	}
	txn, err := store.Begin()
	if err != nil {
		return err
	}
	defer txn.Rollback()
	if _, err := txn.Lock(domain.Lock{Kind: domain.SettingsLock}, domain.Exclusive, 0); err != nil {
		return err
	}
	commit, _ := txn.Commit(&domain.Change{Key: &record})
	return commit.Wait()
}
