package bolt

import (
	"bytes"
	"slices"

	"boxoffice/domain"
	"boxoffice/storage/boltfile"
)

// writer turns changes into records and index rows, a batch at a time.
type writer struct {
	*boltfile.WriteTx
	codec  codec
	recent map[string]version // by key
}

// version is a record as written, with its index rows. A sale is written three
// times in quick succession, and this spares decoding it to find its old rows.
type version struct {
	data []byte
	rows []row
}

const maxRecent = 1024

func newWriter() *writer { return &writer{recent: map[string]version{}} }

func (w *writer) write(tx *boltfile.WriteTx, changes []*domain.Change) {
	w.WriteTx = tx
	w.forgetKeys(changes)
	for _, change := range changes {
		w.change(change)
	}
	w.journal(changes)
}

// forgetKeys drops a few more keys than a batch can add, so that no commit has
// a whole day's to drop.
func (w *writer) forgetKeys(changes []*domain.Change) {
	var before domain.KeyDay
	for _, change := range changes {
		before = max(before, change.ForgetKeys)
	}
	if before == 0 {
		return
	}
	left := 2*len(changes) + 16
	for old := range keys.between(&w.Tx, keyTable+keyDayKey(before-1), boltfile.After(keyTable)) {
		keys.remove(w, old)
		if left--; left == 0 {
			break
		}
	}
}

func (w *writer) read() records { return records{&w.Tx} }

func (w *writer) change(c *domain.Change) {
	venues.put(w, c.Venue)
	rosters.put(w, c.Roster)
	recoveries.put(w, c.Recovery)
	for _, show := range c.RemovedShows {
		shows.remove(w, w.read().showByID(show.ID))
		for party := range parties.starting(&w.Tx, string(show.Stem)) {
			parties.remove(w, party)
		}
	}
	for i, show := range c.Shows {
		shows.remove(w, w.read().showByID(show.ID)) // its key has its start, which may have moved
		shows.put(w, &c.Shows[i])
	}
	for _, sale := range c.Sales {
		sales.put(w, sale)
	}
	parties.putAll(w, c.Parties)
	giftCards.putAll(w, c.GiftCards)
	couponUses.putAll(w, c.CouponUses)
	shifts.putAll(w, c.Shifts)
	if c.Key != nil {
		keys.remove(w, w.read().key(c.Key.Scope, c.Key.Key))
		keys.put(w, c.Key)
	}
}

// put writes a record, unless it is nil, over the one with the same key.
func (t table[T]) put(w *writer, record *T) {
	if record == nil {
		return
	}
	key, data := t.prefix+t.keyOf(record), encode(&w.codec, record, t.fields)
	if t.rows != nil {
		rows := t.rows(record)
		w.reindex(t.storedRows(w, key), rows)
		if len(w.recent) == maxRecent {
			clear(w.recent)
		}
		w.recent[key] = version{data, rows}
	}
	w.Put(key, data)
}

func (t table[T]) storedRows(w *writer, key string) []row {
	data, stored := w.Get(key)
	if !stored {
		return nil
	}
	if last := w.recent[key]; last.data != nil && bytes.Equal(last.data, data) {
		return last.rows
	}
	return t.rowsOf(t.decode(&w.Tx, key, data))
}

func (t table[T]) putAll(w *writer, records []T) {
	for i := range records {
		t.put(w, &records[i])
	}
}

// remove deletes a stored record, unless it is nil.
func (t table[T]) remove(w *writer, record *T) {
	if record != nil {
		w.reindex(t.rowsOf(record), nil)
		w.Delete(t.prefix + t.keyOf(record))
	}
}

// reindex writes only the rows that differ.
func (w *writer) reindex(old, rows []row) {
	for _, r := range old {
		if !slices.Contains(rows, r) {
			w.Delete(r.key)
		}
	}
	for _, r := range rows {
		if !slices.Contains(old, r) {
			w.Put(r.key, []byte(r.value))
		}
	}
}
