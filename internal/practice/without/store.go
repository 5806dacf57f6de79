package without

import (
	"iter"
	"sync/atomic"

	"boxoffice/domain"
)

// Store can keep sales from the office's sight. With its fields unset it
// changes nothing. Set them only while no step is running.
type Store struct {
	domain.Store
	// TakenSinceCheck are holds that the next steps do not see.
	TakenSinceCheck map[domain.Code]bool
	// Unswept picks the holds that the reconciler has yet to notice.
	Unswept func(*domain.Sale) bool

	rereads atomic.Int64
}

// Begin implements domain.Store.
func (s *Store) Begin() (domain.Txn, error) {
	inner, err := s.Store.Begin()
	return txn{inner, s}, err
}

// Read implements domain.Store.
func (s *Store) Read(view func(domain.Records) error) error {
	return s.Store.Read(func(all domain.Records) error { return view(records{all, s}) })
}

type txn struct {
	domain.Txn
	store *Store
}

func (t txn) Read(view func(domain.Records) error) error { return t.store.Read(view) }

// Lock gives a show a new version every time once any sale has been hidden,
// so that no step decides from what another was shown.
func (t txn) Lock(lock domain.Lock, mode domain.LockMode, seen domain.Version) (domain.Version, error) {
	version, err := t.Txn.Lock(lock, mode, seen)
	if lock.Kind == domain.ShowLock && (len(t.store.TakenSinceCheck) > 0 || t.store.rereads.Load() > 0) {
		version = domain.Version(-1 - t.store.rereads.Add(1)) // the store's own are -1 and up
	}
	return version, err
}

type records struct {
	domain.Records
	store *Store
}

func (r records) OpenSales() iter.Seq[*domain.Sale] {
	if r.store.Unswept == nil {
		return r.Records.OpenSales()
	}
	return except(r.Records.OpenSales(), r.store.Unswept)
}

func except(sales iter.Seq[*domain.Sale], hidden func(*domain.Sale) bool) iter.Seq[*domain.Sale] {
	return func(yield func(*domain.Sale) bool) {
		for sale := range sales {
			if !hidden(sale) && !yield(sale) {
				return
			}
		}
	}
}
