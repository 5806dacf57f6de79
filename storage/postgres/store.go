package postgres

import (
	"errors"

	"boxoffice/domain"
)

// Store implements domain.Store for one venue.
type Store struct{}

// Store gives the records of one venue, which need not exist yet.
func (db *DB) Store(string) *Store { return &Store{} }

// Begin implements domain.Store.
func (s *Store) Begin() (domain.Txn, error) { return nil, errors.ErrUnsupported }

// Read implements domain.Store.
func (s *Store) Read(func(domain.Records) error) error { return errors.ErrUnsupported }

// Load fills a venue in one transaction.
func (s *Store) Load(func(put func(*domain.Change) error) error) error { return errors.ErrUnsupported }

// Retire stops all steps.
func (s *Store) Retire(string) error { return errors.ErrUnsupported }

// Close waits for commits.
func (s *Store) Close() error { return nil }
