package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"time"
)

// SQLite keeps two files beside a database in WAL mode, and whoever opens it first makes
// them. Were that a reader under another account, the owner could no longer write. So a
// writer leaves them in place, and one who cannot write never makes them.
const (
	walSuffix = "-wal"
	shmSuffix = "-shm"
)

// Open opens a league's database, and creates it if there is none. One that the user may
// not change is opened to be read. It leaves untouched a file that is not a league, or
// that a newer release has written.
func Open(path string) (*Store, error) {
	if err := checkSQLite(); err != nil {
		return nil, err
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	s := &Store{path: path, file: absolute, dir: filepath.Dir(absolute)}
	if target, err := filepath.EvalSymlinks(absolute); err == nil {
		s.file = target
	}
	if s.mayWrite() {
		err = s.openToWrite()
	} else {
		err = s.openToRead()
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// hasLog reports whether the write-ahead log may hold transactions.
func (s *Store) hasLog() bool {
	info, err := os.Stat(s.file + walSuffix)
	return err == nil && info.Size() > 0
}

// mayWrite reports whether we can change the database and both its side files, or make them.
func (s *Store) mayWrite() bool {
	if !exists(s.file) {
		return true // If it cannot be made, SQLite says why.
	}
	if !writable(s.file) {
		return false
	}
	for _, side := range []string{s.file + shmSuffix, s.file + walSuffix} {
		if exists(side) && !writable(side) {
			s.reclaim(side)
		}
		if exists(side) && !writable(side) || !exists(side) && !writable(filepath.Dir(side)) {
			return false
		}
	}
	return true
}

// reclaim takes back a side file that a reader made with another tool. It is ours to mend
// if it only has the mode of a database that was read-only at the time. Another account's
// can go if that account cannot have written anything.
func (s *Store) reclaim(side string) {
	const othersWrite = 0o022
	info, err := os.Stat(s.file)
	if err != nil || os.Chmod(side, info.Mode().Perm()) == nil {
		return
	}
	if info.Mode().Perm()&othersWrite == 0 && !s.hasLog() {
		_ = os.Remove(side) // If it stays, the league is opened to be read, and a change says why.
	}
}

func address(file, options string) string {
	return "file:" + (&url.URL{Path: filepath.ToSlash(file)}).EscapedPath() +
		"?_foreign_keys=on&_busy_timeout=120000&_stmt_cache_size=32&" + options
}

func (s *Store) openToWrite() error {
	s.reader = connect(address(s.file, "_synchronous=FULL"), s.keepSideFiles.Load)
	s.writer = connect(address(s.file, "_synchronous=FULL&_txlock=immediate"), s.keepSideFiles.Load)
	s.writer.SetMaxOpenConns(1)
	version, err := s.version()
	if err != nil {
		return err
	}
	s.keepSideFiles.Store(true)
	if err := s.useWAL(); err != nil || version == len(migrations) {
		return err
	}
	return s.write(migrate)
}

// useWAL tries for some time, as SQLite does not wait for another process that is making the same switch.
func (s *Store) useWAL() (err error) {
	const tries, pause = 250, 20 * time.Millisecond
	for range tries {
		_, err = s.writer.Exec("PRAGMA journal_mode = WAL")
		if !isBusy(err) {
			break
		}
		time.Sleep(pause)
	}
	return s.explain(err)
}

// openToRead makes and changes no file beside the database.
func (s *Store) openToRead() error {
	shared := exists(s.file+walSuffix) && exists(s.file+shmSuffix)
	if !shared && s.hasLog() {
		return s.openCopy()
	}
	// Without side files nobody has the league open, so there is nobody to share locks with.
	options := "mode=ro&immutable=1"
	if shared {
		options = "mode=ro"
	}
	s.reader = connect(address(s.file, options), func() bool { return true })
	version, err := s.version()
	if err == nil && version == len(migrations) || err != nil && !isForbidden(err) {
		return err
	}
	return s.openCopy()
}

// openCopy reads a private copy, where the league must be migrated or its log recovered.
func (s *Store) openCopy() (err error) {
	s.scratch, err = os.MkdirTemp("", "sandtable-league")
	if err != nil {
		return err
	}
	private := &Store{path: s.path, file: filepath.Join(s.scratch, "league.db")}
	if s.reader == nil || s.copyTo(context.Background(), private.file) != nil {
		err = copyFile(s.file, private.file)
		if err == nil && s.hasLog() {
			err = copyFile(s.file+walSuffix, private.file+walSuffix)
		}
	}
	if err != nil {
		return fmt.Errorf("%s: %w", s.path, err)
	}
	err = errors.Join(closeAll(s.reader), private.openToWrite(), closeAll(private.writer))
	s.reader = private.reader
	return err
}

// Close closes the database, and gives up any [Store.Claim].
func (s *Store) Close() error {
	// The last to close empties the log into the database, and decides whether the side files stay.
	err := closeAll(s.reader, s.writer)
	if s.claim != nil {
		err = errors.Join(err, s.claim.Close())
	}
	if s.scratch != "" {
		err = errors.Join(err, os.RemoveAll(s.scratch))
	}
	return s.explain(err)
}

func closeAll(databases ...*sql.DB) (err error) {
	for _, db := range databases {
		if db != nil {
			err = errors.Join(err, db.Close())
		}
	}
	return err
}
