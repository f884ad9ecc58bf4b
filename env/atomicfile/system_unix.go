//go:build unix

package atomicfile

import (
	"io/fs"
	"os"
	"syscall"
)

func rename(from, to string) error { return os.Rename(from, to) }

// inherit gives a file the owner, group and permissions of the one that it replaces, as far as the system allows.
func inherit(file *os.File, old fs.FileInfo) {
	const unchanged, groupBits, otherBits = -1, 0o070, 0o007
	owner, perm := old.Sys().(*syscall.Stat_t), old.Mode().Perm()
	if err := file.Chown(unchanged, int(owner.Gid)); err != nil {
		// The file stays in our own group, which gets no more than everyone had.
		perm = perm&^groupBits | perm&otherBits<<3
	}
	_ = file.Chmod(perm)                      // FAT has no permissions.
	_ = file.Chown(int(owner.Uid), unchanged) // Only root may give a file away.
}

func createScratch(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return nil, err
	}
	if err := os.Remove(path); err != nil {
		_ = file.Close()
		return nil, err
	}
	return file, nil
}
