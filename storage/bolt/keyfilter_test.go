package bolt

import (
	"errors"
	"fmt"
	"runtime"
	"testing"
	"time"

	"boxoffice/domain"
)

func TestABusyStoreStillKnowsEveryKeyOfItsOwnAndOfEarlierRuns(t *testing.T) {
	dir := t.TempDir()
	key := func(n int) domain.Key { return domain.Key(fmt.Sprint("key ", n)) }
	put := func(store *Store, from, to int, day domain.KeyDay) {
		for n := from; n < to; n++ {
			store.Submit(&domain.Change{Key: &domain.KeyRecord{Key: key(n), Day: day, At: time.Unix(int64(n+1), 0)}})
		}
		if err := store.Submit(&domain.Change{}).Wait(); err != nil {
			t.Fatal(err)
		}
	}
	const eachRun = busyKeys + 100
	for run := range 2 {
		store, err := Open(dir, NoSync)
		if err != nil {
			t.Fatal(err)
		}
		put(store, run*eachRun, (run+1)*eachRun, 1)
		for start := time.Now(); !store.keys.lacks(keyName("", "unused")); runtime.Gosched() {
			if time.Since(start) > time.Minute {
				t.Fatal("the filter never came into use")
			}
		}
		put(store, 0, 10, domain.KeyDay(2+run)) // an old record that was missed would be left behind, for Verify
		err = store.Read(func(records domain.Records) error {
			for n := range (run + 1) * eachRun {
				if _, found := records.Key("", key(n)); !found {
					return fmt.Errorf("%s is lost", key(n))
				}
			}
			return nil
		})
		if err := errors.Join(err, store.Verify(), store.Close()); err != nil {
			t.Fatal(err)
		}
	}
}
