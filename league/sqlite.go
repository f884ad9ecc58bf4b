//go:build cgo

package league

import (
	"errors"

	"github.com/mattn/go-sqlite3"
)

func checkSQLite() error { return nil }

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
