//go:build !cgo

package store

import (
	"database/sql"
	"errors"
)

func checkSQLite() error {
	return errors.New("a league is kept in SQLite, and this program was built without cgo: " +
		"install a C compiler, such as gcc or clang, and build again with CGO_ENABLED=1")
}

// connect is never reached, as checkSQLite fails.
func connect(string, func() bool) *sql.DB { return nil }

func isBusy(error) bool      { return false }
func isDiskFault(error) bool { return false }
func isForbidden(error) bool { return false }
