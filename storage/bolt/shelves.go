package bolt

import (
	"iter"

	"boxoffice/domain"
	"boxoffice/storage/boltfile"
)

// A shelf is the three tables of one programme. The file has two, so that a large
// import can fill one while the other is in use. One small write switches them.
type shelf struct {
	table[domain.Show]
	byID, byStem string // indexes, to the show's key
}

const (
	firstShelf domain.Shelf = iota + 1
	secondShelf
)

var (
	shelves = [...]shelf{
		firstShelf:  newShelf(showTable, showIDIndex, showStemIndex),
		secondShelf: newShelf(otherShowTable, otherShowIDIndex, otherShowStemIndex),
	}
	shelfInUse = table[domain.Shelf]{prefix: shelfTable, fields: number[domain.Shelf]}
)

func newShelf(prefix, byID, byStem string) shelf {
	rows := func(s *domain.Show) []row {
		key := showKey(s)
		return []row{{byID + string(s.ID.Key()), key}, {byStem + string(s.Stem), key}}
	}
	return shelf{table[domain.Show]{prefix, showFields, showKey, rows}, byID, byStem}
}

// shelfNumbers gives the shelf that is the programme, and the other.
func shelfNumbers(tx *boltfile.Tx) (inUse, spare domain.Shelf) {
	if n := shelfInUse.get(tx, ""); n != nil && *n == secondShelf {
		return secondShelf, firstShelf
	}
	return firstShelf, secondShelf
}

func programme(tx *boltfile.Tx) shelf {
	inUse, _ := shelfNumbers(tx)
	return shelves[inUse]
}

// find follows one row of either index.
func (s shelf) find(tx *boltfile.Tx, indexKey string) *domain.Show {
	if key, indexed := tx.Get(indexKey); indexed {
		return s.follow(tx, string(key))
	}
	return nil
}

// Stage implements domain.StagingStore. One programme is staged at a time.
func (s *Store) Stage(shows iter.Seq[domain.Show]) (spare domain.Shelf, err error) {
	s.staging.Lock()
	work := &batches{file: s.file}
	if spare, err = clearSpareShelf(work); err == nil {
		err = fillShelf(work, shelves[spare], shelves[firstShelf+secondShelf-spare], shows)
	}
	if err != nil {
		s.Unstage(spare)
	}
	return spare, err
}

// Unstage implements domain.StagingStore.
func (s *Store) Unstage(domain.Shelf) {
	defer s.staging.Unlock()
	_, _ = clearSpareShelf(&batches{file: s.file})
}

// fillShelf gathers each batch before it takes the writer's turn.
func fillShelf(work *batches, spare, present shelf, shows iter.Seq[domain.Show]) error {
	batch := make([]domain.Show, 0, batchSize)
	putBatch := func(w *writer) { spare.putAll(w, batch); batch = batch[:0] }
	for show := range shows {
		if batch = append(batch, show); len(batch) < batchSize {
			continue
		}
		if err := work.commit(putBatch); err != nil {
			return err
		}
	}
	if err := work.commit(putBatch); err != nil {
		return err
	}
	return work.visitAll(present.prefix, func(w *writer, key string, data []byte) {
		if show := present.decode(&w.Tx, key, data); show != nil {
			if _, replaced := w.Get(spare.byStem + string(show.Stem)); !replaced {
				spare.put(w, show)
			}
		}
	})
}

// clearSpareShelf asks which is spare as a writer, which fails while a switch is in doubt.
func clearSpareShelf(work *batches) (spare domain.Shelf, err error) {
	if err := work.file.Update(func(tx *boltfile.WriteTx) { _, spare = shelfNumbers(&tx.Tx) }); err != nil {
		return 0, err
	}
	for _, prefix := range []string{shelves[spare].prefix, shelves[spare].byID, shelves[spare].byStem} {
		if err := work.visitAll(prefix, func(w *writer, key string, _ []byte) { w.Delete(key) }); err != nil {
			return 0, err
		}
	}
	return spare, nil
}
