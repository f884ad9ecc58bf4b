package cmd

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"
)

// replaceFile writes what --out names in one step, so that a reader never sees half
// of it. A link, a pipe or a device stays what it is, and is written through.
func replaceFile(path string, content []byte) error {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		target = path
	}
	if info, statErr := os.Lstat(target); statErr == nil && !info.Mode().IsRegular() {
		err = os.WriteFile(path, content, 0o666)
	} else {
		err = maybe.WriteFile(target, content, 0o666)
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err // Its path may be that of a temporary file.
	}
	if err != nil {
		return fmt.Errorf("%s cannot be written: %w", path, err)
	}
	return nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
