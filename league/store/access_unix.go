//go:build unix

package store

import "golang.org/x/sys/unix"

// writable does not open the file, as closing it would drop this process's SQLite locks.
func writable(path string) bool { return unix.Access(path, unix.W_OK) == nil }
