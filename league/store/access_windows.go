package store

import (
	"errors"
	"io/fs"
	"os"
)

// writable tries to open a file for writing, or to make one in a folder.
func writable(path string) bool {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		file, err := os.CreateTemp(path, ".sandtable")
		return err == nil && errors.Join(file.Close(), os.Remove(file.Name())) == nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err == nil {
		return file.Close() == nil
	}
	return !errors.Is(err, fs.ErrPermission)
}
