// Package atomicfile writes files that appear whole or not at all, whenever the
// program or the machine stops. All of Sandtable writes its files through it.
//
// A file that is replaced keeps its permissions and, as far as the system lets
// us, its owner and group. A symbolic link stays, and its target is replaced.
// A pipe or a device is written through.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Write puts content at path, in place of any file there. A new file gets perm, less the umask.
func Write(path string, content []byte, perm fs.FileMode) error {
	return write(path, content, perm, (*File).Commit)
}

// WriteNew is [Write], but fails with [fs.ErrExist] where that would replace a file.
func WriteNew(path string, content []byte, perm fs.FileMode) error {
	return write(path, content, perm, (*File).CommitNew)
}

func write(path string, content []byte, perm fs.FileMode, commit func(*File) error) error {
	f, err := Create(path, perm)
	if err != nil {
		return err
	}
	defer f.Discard()
	if _, err := f.Write(content); err != nil {
		return err
	}
	return commit(f)
}

// A File is being written, and takes its path only when it is committed.
type File struct {
	file *os.File
	// path is as the caller gave it, and target is where its links lead.
	path, target string
	// temporary is the file's name until then. It is empty while the file has none.
	temporary string
	// through is set for a pipe or a device.
	through bool
}

// Create begins a file. The caller defers [File.Discard].
func Create(path string, perm fs.FileMode) (*File, error) {
	f := &File{path: path}
	if err := f.open(perm); err != nil {
		f.Discard()
		return nil, f.explain(err)
	}
	return f, nil
}

func (f *File) open(perm fs.FileMode) error {
	old, err := os.Stat(f.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if old != nil && !old.Mode().IsRegular() {
		f.through = true
		f.file, err = os.OpenFile(f.path, os.O_WRONLY, 0)
		return err
	}
	if old != nil {
		perm = 0o600 // Nobody else may open it before it has the old file's group.
	}
	f.target = followLinks(f.path)
	f.file, err = createUnnamed(filepath.Dir(f.target), perm)
	if err != nil {
		f.temporary = temporaryName(filepath.Dir(f.target))
		f.file, err = os.OpenFile(f.temporary, os.O_RDWR|os.O_CREATE|os.O_EXCL, perm)
	}
	if err == nil && old != nil {
		inherit(f.file, old)
	}
	return err
}

// followLinks returns where a path leads, though no file be there yet. The links must not form a loop.
func followLinks(path string) string {
	for {
		// Split and Join would each resolve a ".." before the link that precedes it.
		folder, name := filepath.Split(path)
		if resolved, err := filepath.EvalSymlinks(folder + "."); err == nil {
			path = filepath.Join(resolved, name)
		}
		target, err := os.Readlink(path)
		if err != nil {
			return path
		}
		if !filepath.IsAbs(target) {
			target = filepath.Dir(path) + string(filepath.Separator) + target
		}
		path = target
	}
}

func temporaryName(folder string) string {
	return filepath.Join(folder, ".sandtable-"+rand.Text()+".tmp")
}

func (f *File) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	return n, f.explain(err)
}

// Commit gives the file its path, in place of any file there.
func (f *File) Commit() error { return f.explain(f.commit(rename)) }

// CommitNew is [File.Commit], but fails with [fs.ErrExist] where that would replace a file.
func (f *File) CommitNew() error { return f.explain(f.commit(renameNew)) }

func (f *File) commit(move func(from, to string) error) error {
	if f.through {
		return f.file.Close()
	}
	if err := f.file.Sync(); err != nil {
		return err
	}
	if f.temporary == "" {
		f.temporary = temporaryName(filepath.Dir(f.target))
		if err := giveName(f.file, f.temporary); err != nil {
			return err
		}
	}
	if err := f.file.Close(); err != nil {
		return err
	}
	return move(f.temporary, f.target)
}

// renameNew moves a file to a name that is free.
func renameNew(from, to string) error {
	err := os.Link(from, to)
	if err == nil {
		return os.Remove(from)
	}
	if _, err := os.Lstat(to); err == nil {
		return fs.ErrExist
	}
	// FAT and some network file systems have no hard links.
	return rename(from, to)
}

// Discard removes a file that was not committed, and does nothing to one that was.
func (f *File) Discard() {
	_ = f.file.Close()
	if f.temporary != "" {
		_ = os.Remove(f.temporary)
	}
}

// explain names the caller's path in an error, and not a temporary one.
func (f *File) explain(err error) error {
	if err == nil {
		return nil
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	if failure, ok := errors.AsType[*os.LinkError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("%s cannot be written: %w", f.path, err)
}

// Scratch opens a file on the disk of a folder, to write and read back. It is
// gone once it is closed or the program ends, however that happens.
func Scratch(folder string) (*os.File, error) {
	if file, err := createUnnamed(folder, 0o600); err == nil {
		return file, nil
	}
	return createScratch(temporaryName(folder))
}
