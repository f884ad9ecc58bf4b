// Package store keeps a league in SQLite: its entries, and its games in pools that are
// rated apart. See [Open], [Store.OpenPool] and [Pool.Table].
package store

import (
	"database/sql"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/gofrs/flock"
)

// A Store is a league's database. It is safe for concurrent use, also by several
// processes, of which one at a time may play games.
type Store struct {
	// path is as the user gave it, and file is where it leads.
	path, file string
	// dir is the absolute path of the database's folder.
	dir string
	// A writer's transaction takes the write lock as it begins. A reader's never does.
	// writer is nil in a league that we may only read.
	writer, reader *sql.DB
	// keepSideFiles is set once the file is known to be a league.
	keepSideFiles atomic.Bool
	// scratch is the folder of a private copy, if that is what is read.
	scratch string
	// claim is held from [Store.Claim] on, and playing during a run.
	claim   *flock.Flock
	playing sync.Mutex
}

// read runs queries on one snapshot of the database.
func (s *Store) read(queries func(*sql.Tx) error) error {
	return s.explain(transact(s.reader, queries))
}

// write makes all of some changes, durably, or none.
func (s *Store) write(changes func(*sql.Tx) error) error {
	if s.writer == nil {
		return s.explain(errReadOnly)
	}
	return s.explain(transact(s.writer, changes))
}

func transact(db *sql.DB, work func(*sql.Tx) error) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // It does nothing after a commit.
	if err := work(tx); err != nil {
		return err
	}
	return tx.Commit()
}

var errReadOnly = errors.New("this league can only be read")

func (s *Store) explain(err error) error {
	switch {
	case err == nil:
		return nil
	case isDiskFault(err):
		return fmt.Errorf("%s: the disk is full or failing (%w); "+
			"what was stored is safe, so make room and run the same command again", s.path, err)
	case isForbidden(err) || errors.Is(err, errReadOnly):
		return fmt.Errorf("%s: %w; to change a league you must be able to write to its folder, "+
			"its file, and the files ending in %s and %s", s.path, err, walSuffix, shmSuffix)
	}
	return fmt.Errorf("%s: %w", s.path, err)
}

const lockSuffix = ".lock"

var errClaimed = errors.New("another run or a training is already playing games in this league")

// Claim keeps other processes from playing games until the store is closed, even between
// this one's runs. The system takes the claim back from a process that dies.
func (s *Store) Claim() (err error) {
	s.claim, err = s.lock()
	return err
}

// Lock takes the right to play games for one run, and returns what gives it back.
func (p *Pool) Lock() (unlock func(), err error) {
	s := p.store
	if p.game.Rules == nil {
		return nil, p.readOnly()
	}
	if !s.playing.TryLock() {
		return nil, s.explain(errClaimed)
	}
	if s.claim != nil {
		return s.playing.Unlock, nil
	}
	lock, err := s.lock()
	if err != nil {
		s.playing.Unlock()
		return nil, err
	}
	return func() {
		_ = lock.Close() // Nothing was written to it.
		s.playing.Unlock()
	}, nil
}

func (s *Store) lock() (*flock.Flock, error) {
	lock := flock.New(s.file+lockSuffix, flock.SetPermissions(0o666))
	locked, err := lock.TryLock()
	if err == nil && !locked {
		err = errClaimed
	}
	if err != nil {
		return nil, s.explain(err)
	}
	return lock, nil
}

// eachRow runs a query, and calls visit after it has scanned each row into the columns.
func eachRow(tx *sql.Tx, query string, args, columns []any, visit func() error) error {
	rows, err := tx.Query(query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(columns...); err != nil {
			return err
		}
		if err := visit(); err != nil {
			return err
		}
	}
	return rows.Err()
}

// allRows runs a query, and returns a value for each row, whose columns go to the value's fields.
func allRows[T any](tx *sql.Tx, fields func(*T) []any, query string, args ...any) ([]T, error) {
	var row T
	all := []T{}
	err := eachRow(tx, query, args, fields(&row), func() error {
		all = append(all, row)
		return nil
	})
	return all, err
}
