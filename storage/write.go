package storage

import (
	"slices"

	"boxoffice/domain"
	"boxoffice/internal/boltfile"
)

// writer turns changes into records and index rows.
type writer struct {
	*boltfile.WriteTx
	codec codec
}

func writeChanges(tx *boltfile.WriteTx, changes []*domain.Change) {
	w := &writer{WriteTx: tx}
	for _, change := range changes {
		w.change(change)
	}
	w.journal(changes)
}

func (w *writer) read() records { return records{&w.Tx} }

func (w *writer) change(c *domain.Change) {
	venues.put(w, c.Venue)
	rosters.put(w, c.Roster)
	recoveries.put(w, c.Recovery)
	for _, show := range c.RemovedShows {
		shows.replace(w, w.read().show(showIDIndex+string(show.ID.Key())), nil)
		for party := range parties.starting(&w.Tx, string(show.Stem)) {
			parties.replace(w, party, nil)
		}
	}
	for i, show := range c.Shows {
		shows.replace(w, w.read().show(showIDIndex+string(show.ID.Key())), &c.Shows[i])
	}
	for _, sale := range c.Sales {
		sales.put(w, sale)
	}
	parties.putAll(w, c.Parties)
	giftCards.putAll(w, c.GiftCards)
	couponUses.putAll(w, c.CouponUses)
	shifts.putAll(w, c.Shifts)
	if !c.ForgetKeys.IsZero() {
		for old := range keys.between(&w.Tx, keyTable, keyTable+timeKey(c.ForgetKeys)) {
			keys.replace(w, old, nil)
		}
	}
	if c.Key != nil {
		keys.replace(w, w.read().key(c.Key.Scope, c.Key.Key), c.Key)
	}
}

func (w *writer) journal(changes []*domain.Change) {
	before, _ := found(entryCount.get(&w.Tx, ""))
	count := before
	for _, change := range changes {
		for i := range change.Journal {
			entry := &change.Journal[i]
			count++
			w.Put(journalTable+dayKey(entry.Day)+numberKey(count)+string(entry.Stem), encode(&w.codec, entry, entryFields))
			if entry.Stem == "" {
				continue
			}
			day := showDayRow(entry)
			if _, indexed := w.Get(day.key); !indexed {
				w.Put(day.key, nil)
			}
		}
	}
	if count != before {
		entryCount.put(w, &count)
	}
}

// put writes a record, unless it is nil, over the one with the same key.
func (t table[T]) put(w *writer, record *T) {
	if record == nil {
		return
	}
	var old *T
	if t.rows != nil {
		old = t.get(&w.Tx, t.keyOf(record))
	}
	t.replace(w, old, record)
}

func (t table[T]) putAll(w *writer, records []T) {
	for i := range records {
		t.put(w, &records[i])
	}
}

// replace puts record in the place of old, either of which may be nil, and
// writes only the index rows that differ.
func (t table[T]) replace(w *writer, old, record *T) {
	if old != nil && (record == nil || t.keyOf(old) != t.keyOf(record)) {
		w.Delete(t.prefix + t.keyOf(old))
	}
	if record != nil {
		w.Put(t.prefix+t.keyOf(record), encode(&w.codec, record, t.fields))
	}
	oldRows, rows := t.rowsOf(old), t.rowsOf(record)
	for _, r := range oldRows {
		if !slices.Contains(rows, r) {
			w.Delete(r.key)
		}
	}
	for _, r := range rows {
		if !slices.Contains(oldRows, r) {
			w.Put(r.key, []byte(r.value))
		}
	}
}
