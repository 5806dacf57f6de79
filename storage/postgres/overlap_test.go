package postgres_test

import (
	"errors"
	"testing"

	"boxoffice/domain"
	"boxoffice/storage/postgres/pgtest"
)

// A step decides on a lock that it has borrowed from a batch that is still being
// written. Its answer must not stand if that batch fails, or if another process
// has had the lock in between.
func TestAStepThatOverlapsAnotherIsDecidedAgainIfItsLoanWasBad(t *testing.T) {
	const (
		nothing    = `select`
		rivalWrite = `update versions set version = version + 1`
		failure    = `select 1 / 0`
	)
	address := pgtest.Database(t)
	db := connect(t, address)
	for meanwhile, want := range map[string]error{nothing: nil, rivalWrite: domain.ErrTryAgain, failure: domain.ErrTryAgain} {
		for _, change := range []*domain.Change{nil, {}} {
			pgtest.Exec(t, address, `truncate versions; create or replace function meanwhile() returns trigger language plpgsql as $$ begin
				execute $sql$ `+meanwhile+` $sql$; return null; end $$;
				create or replace trigger meanwhile after insert on journal for each row execute function meanwhile()`)
			slow, err := db.Pool().Begin(t.Context())
			check(t, err)
			_, err = slow.Exec(t.Context(), `lock table journal`)
			check(t, err)

			store := db.Store("regal")
			step := func(change *domain.Change) (commit domain.Commit, seen, version domain.Version) {
				tx, err := store.Begin()
				check(t, err)
				_, err = tx.Lock(domain.Lock{Kind: domain.SettingsLock}, domain.Shared, 0)
				check(t, err)
				seen, err = tx.Lock(domain.Lock{Kind: domain.ShowLock, Name: "AAAA"}, domain.Exclusive, 0)
				check(t, err)
				commit, version = tx.Commit(change)
				return commit, seen, version
			}
			_, _, first := step(&domain.Change{Journal: []domain.Entry{{Detail: "first"}}})
			second, seen, _ := step(change)
			check(t, slow.Rollback(t.Context()))
			if err := second.Wait(); seen != first || !errors.Is(err, want) {
				t.Errorf("after %q the step saw version %d of %d, and got %v", meanwhile, seen, first, err)
			}
		}
	}
}
