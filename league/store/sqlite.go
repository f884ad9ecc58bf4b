//go:build cgo

package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"

	"github.com/mattn/go-sqlite3"
)

func checkSQLite() error { return nil }

// A connector opens connections to one database.
type connector struct {
	address string
	// keepSideFiles is asked as a connection closes.
	keepSideFiles func() bool
}

func connect(address string, keepSideFiles func() bool) *sql.DB {
	return sql.OpenDB(connector{address, keepSideFiles})
}

func (connector) Driver() driver.Driver { return new(sqlite3.SQLiteDriver) }

func (c connector) Connect(context.Context) (driver.Conn, error) {
	opened, err := c.Driver().Open(c.address)
	if err != nil {
		return nil, err
	}
	conn := &connection{opened.(*sqlite3.SQLiteConn), c.keepSideFiles}
	// On macOS only fullfsync reaches the disk. With any limit on its size, a log that is kept is emptied at the end.
	const settings = `PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON; PRAGMA journal_size_limit = 67108864`
	if _, err := conn.Exec(settings, nil); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return conn, nil
}

type connection struct {
	*sqlite3.SQLiteConn
	keepSideFiles func() bool
}

func (c *connection) Close() (err error) {
	if c.keepSideFiles() {
		err = c.SetFileControlInt("main", sqlite3.SQLITE_FCNTL_PERSIST_WAL, 1)
	}
	return errors.Join(err, c.SQLiteConn.Close())
}

func sqliteCode(err error) sqlite3.ErrNo {
	failure, _ := errors.AsType[sqlite3.Error](err)
	return failure.Code
}

func isBusy(err error) bool { return sqliteCode(err) == sqlite3.ErrBusy }

func isDiskFault(err error) bool {
	return sqliteCode(err) == sqlite3.ErrFull || sqliteCode(err) == sqlite3.ErrIoErr
}

func isForbidden(err error) bool {
	return sqliteCode(err) == sqlite3.ErrReadonly || sqliteCode(err) == sqlite3.ErrCantOpen
}
