package atomicfile

import (
	"fmt"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// createUnnamed opens a file that is in no folder yet, so that a kill leaves nothing behind.
// Not every file system has such files, and naming one needs /proc: see O_TMPFILE in open(2).
func createUnnamed(folder string, perm fs.FileMode) (*os.File, error) {
	if _, err := os.Stat("/proc/self/fd"); err != nil {
		return nil, err
	}
	return os.OpenFile(folder, os.O_RDWR|unix.O_TMPFILE, perm)
}

func giveName(file *os.File, path string) error {
	handle := fmt.Sprintf("/proc/self/fd/%d", file.Fd())
	return unix.Linkat(unix.AT_FDCWD, handle, unix.AT_FDCWD, path, unix.AT_SYMLINK_FOLLOW)
}
