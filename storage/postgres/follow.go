package postgres

import (
	"sync"
	"time"

	"boxoffice/domain"
)

// followEvery leaves time, within a quarter of a second, to read the news and draw it.
const followEvery = 100 * time.Millisecond

// readEntries finds the entries of the transactions that an earlier snapshot ($3)
// could not see. Numbers would not do: a lower one may be committed later. A
// process that is far behind gets only the newest.
const readEntries = `
	select pg_current_snapshot()::text, ` + storedSettingsVersion + `, array(
		select record::text from (select number, place, record from (
			select day, number from journal where venue = $1 and writer <> $2 and transaction >= pg_snapshot_xmax($3::text::pg_snapshot)
			union all
			select day, number from journal where venue = $1 and writer <> $2 and transaction is not null and transaction = any (array(select pg_snapshot_xip($3::text::pg_snapshot)))
		) as unseen, lateral (
			select place, record from journal where venue = $1 and day = unseen.day and number = unseen.number offset 0
		) as lot order by number desc, place desc limit 10000) as newest order by number, place)`

type follower struct {
	store    *Store
	snapshot *string // nil before the first look
	settings domain.Version
}

// Follow implements domain.SharedStore. While the database is away it keeps trying.
func (s *Store) Follow(news func([]domain.Entry)) (stop func()) {
	f := &follower{store: s}
	f.look()
	stopped := make(chan struct{})
	var following sync.WaitGroup
	following.Go(func() {
		ticks := time.NewTicker(followEvery)
		defer ticks.Stop()
		for {
			select {
			case <-stopped:
				return
			case <-ticks.C:
				if entries, changed := f.look(); changed {
					news(entries)
				}
			}
		}
	})
	return sync.OnceFunc(func() {
		close(stopped)
		following.Wait()
	})
}

// look passes over errors, which whoever next takes a step is told of.
func (f *follower) look() (entries []domain.Entry, changed bool) {
	var snapshot string
	var stored int64
	var records [][]byte
	if f.store.db.queryRow(readEntries, []any{f.store.venue, f.store.writer, f.snapshot}, &snapshot, &stored, &records) != nil {
		return nil, false
	}
	for _, record := range records {
		if entry, err := decode[domain.Entry](record); err == nil {
			entries = append(entries, entry)
		}
	}
	before := f.settings
	f.snapshot, f.settings = &snapshot, f.store.settingsVersion(stored)
	return entries, len(records) > 0 || f.settings != before
}
