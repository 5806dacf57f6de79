package storage

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"boxoffice/domain"
	"boxoffice/internal/boltfile"
)

// upgrade backs an old file up, migrates a copy, and gives the copy its name.
// The file itself is never written, so a kill at any point loses nothing. It
// stays locked until it has been replaced, and is closed whatever happens.
func upgrade(dir string, old *boltfile.File) error {
	defer old.Close()
	live, folder := filepath.Join(dir, FileName), filepath.Join(dir, backupFolder)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return boltfile.Explain(folder, err)
	}
	kept := filepath.Join(folder, fmt.Sprintf("boxoffice-format-%d.db", old.Format()))
	if err := (&Store{dir: dir, file: old}).backup(kept, time.Now().UTC()); err != nil {
		return boltfile.Explain(kept, err)
	}
	draft, err := boltfile.NewDraft(live)
	if err != nil {
		return boltfile.Explain(dir, err)
	}
	defer draft.Discard()
	if err := draft.Fill(old); err != nil {
		return boltfile.Explain(live, err)
	}
	copied, err := boltfile.Open(draft.Path, dataFile(live, func() string { return restoreAdvice(dir) }), NoSync)
	if err != nil {
		return err
	}
	if err := cmp.Or(migrate(copied), copied.Close()); err != nil {
		return err
	}
	if runtime.GOOS == "windows" { // which replaces no open file
		_ = old.Close()
	}
	return boltfile.Explain(live, draft.Publish())
}

// migrate brings a draft to the present format. It takes many commits, so it
// must not be given a file that is in use.
func migrate(draft *boltfile.File) error {
	if draft.Format() == Format {
		return nil
	}
	for _, step := range []func(*boltfile.File) error{refileKeys, reindexCustomers} {
		if err := step(draft); err != nil {
			return err
		}
	}
	return draft.RaiseFormat()
}

// refileKeys moves idempotency keys out of format 1's table, which went by the clock.
func refileKeys(draft *boltfile.File) error {
	return inBatches(draft, "K", func(w *writer, key string, data []byte) {
		w.Delete(key)
		keys.put(w, keys.decode(&w.Tx, key, data))
	})
}

// reindexCustomers is needed because format 1 kept phone numbers only as typed.
func reindexCustomers(draft *boltfile.File) error {
	if err := inBatches(draft, customerIndex, func(w *writer, key string, _ []byte) { w.Delete(key) }); err != nil {
		return err
	}
	return inBatches(draft, saleTable, func(w *writer, key string, data []byte) {
		if sale := cmp.Or(sales.decode(&w.Tx, key, data), &domain.Sale{}); sale.Customer != (domain.Customer{}) {
			w.reindex(nil, sales.rowsOf(sale))
		}
	})
}

// inBatches visits every record under a prefix, a few thousand to a commit, so
// that memory does not grow with the file.
func inBatches(file *boltfile.File, prefix string, visit func(w *writer, key string, data []byte)) (err error) {
	const batch = 5000
	w := newWriter()
	for from, visited := prefix, batch; visited == batch && err == nil; {
		visited = 0
		err = file.Update(func(tx *boltfile.WriteTx) {
			w.WriteTx = tx
			for key, data := range tx.Range(from, boltfile.After(prefix)) {
				visit(w, key, data)
				if from, visited = key+"\x00", visited+1; visited == batch {
					break
				}
			}
		})
	}
	return err
}
