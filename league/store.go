package league

import (
	"database/sql"
	_ "embed" // For the schema.
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// applicationID marks a SQLite file as a league. It spells "Sand".
const applicationID = 0x53616e64

//go:embed schema.sql
var schema string

// migrations[n] takes a database from version n, its user_version, to the next.
var migrations = []string{schema}

// A Store is a league's database. It is safe for concurrent use, also by several
// processes, of which one at a time may play games.
type Store struct {
	path string
	// dir is the absolute path of the database's folder.
	dir string
	// A writer's transaction takes the write lock as it begins. A reader's never does.
	writer, reader *sql.DB
}

// Open opens a league's database, and creates it if there is none. It leaves
// untouched a file that is not a league, or that a newer release has written.
func Open(path string) (*Store, error) {
	if err := checkSQLite(); err != nil {
		return nil, err
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	uri := "file:" + (&url.URL{Path: filepath.ToSlash(absolute)}).EscapedPath() +
		"?_synchronous=FULL&_foreign_keys=on&_busy_timeout=120000&_stmt_cache_size=16"
	s := &Store{path: path, dir: filepath.Dir(absolute)}
	if s.reader, err = sql.Open("sqlite3", uri); err != nil {
		return nil, err
	}
	if s.writer, err = sql.Open("sqlite3", uri+"&_txlock=immediate"); err != nil {
		return nil, err
	}
	s.writer.SetMaxOpenConns(1)
	if err := s.migrate(); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Close closes the database.
func (s *Store) Close() error { return s.explain(errors.Join(s.reader.Close(), s.writer.Close())) }

func (s *Store) migrate() error {
	var version int
	err := s.read(func(tx *sql.Tx) (err error) {
		version, err = schemaVersion(tx)
		return err
	})
	if err != nil || version == len(migrations) {
		return err
	}
	// SQLite does not wait for another process that is making the same switch.
	for range 100 {
		if _, err = s.writer.Exec("PRAGMA journal_mode = WAL"); !isBusy(err) {
			break
		}
		time.Sleep(20 * time.Millisecond)
	}
	if err != nil {
		return s.explain(err)
	}
	return s.write(func(tx *sql.Tx) error {
		version, err := schemaVersion(tx)
		if err != nil {
			return err
		}
		for _, migration := range migrations[version:] {
			if _, err := tx.Exec(migration); err != nil {
				return err
			}
		}
		_, err = tx.Exec(fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, len(migrations)))
		return err
	})
}

// schemaVersion returns the version of a league that this release can use, or 0 for an empty file.
func schemaVersion(tx *sql.Tx) (int, error) {
	var application, version, objects int
	err := tx.QueryRow(`SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`).Scan(&application, &version, &objects)
	switch empty := application == 0 && version == 0 && objects == 0; {
	case err != nil || empty:
		return 0, err
	case application != applicationID || version < 1:
		return 0, errors.New("it is a SQLite database, but not a league")
	case version > len(migrations):
		return 0, fmt.Errorf("it is from a newer release: its schema has version %d, and this release reads up to %d", version, len(migrations))
	}
	return version, nil
}

// read runs queries on one snapshot of the database.
func (s *Store) read(queries func(*sql.Tx) error) error {
	return s.explain(transact(s.reader, queries))
}

// write makes all of some changes, durably, or none.
func (s *Store) write(changes func(*sql.Tx) error) error {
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

func (s *Store) explain(err error) error {
	switch {
	case err == nil:
		return nil
	case isDiskFault(err):
		return fmt.Errorf("%s: the disk is full or failing (%w); what was stored is safe, so make room and run the same command again", s.path, err)
	case isForbidden(err):
		return fmt.Errorf("%s: %w; to read a league you must be able to write to its folder, and to change it, to its file too", s.path, err)
	}
	return fmt.Errorf("%s: %w", s.path, err)
}

// lock claims the right to play games. The system takes it back from a process that dies.
func (s *Store) lock() (*flock.Flock, error) {
	path, err := filepath.EvalSymlinks(filepath.Join(s.dir, filepath.Base(s.path)))
	if err != nil {
		return nil, err
	}
	lock := flock.New(path+".lock", flock.SetPermissions(0o666))
	locked, err := lock.TryLock()
	if err == nil && !locked {
		err = errors.New("another run is already playing games in this league")
	}
	return lock, s.explain(err)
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
