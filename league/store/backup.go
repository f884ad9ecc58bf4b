package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// Backup writes a whole copy of the league as it stands at one moment, also during a run.
// The copy is one file, which takes the place of any other in one step.
func (s *Store) Backup(ctx context.Context, path string) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := s.checkBackupPath(path); err != nil {
		return err
	}
	dir, err := os.MkdirTemp(filepath.Dir(path), "."+filepath.Base(path)+".partial")
	if err != nil {
		return fmt.Errorf("%s cannot be written: %w", path, errors.Unwrap(err))
	}
	defer os.RemoveAll(dir)
	partial := filepath.Join(dir, "league.db")
	if err := s.copyTo(ctx, partial); err != nil {
		return cmp.Or(ctx.Err(), s.explain(err))
	}
	// The copy is as private as the league.
	info, err := os.Stat(s.file)
	if err != nil {
		return err
	}
	if err := errors.Join(syncFile(partial), os.Chmod(partial, info.Mode().Perm()|0o600)); err != nil {
		return err
	}
	return os.Rename(partial, path)
}

// checkBackupPath refuses to replace a part of this league, or a league that is in use.
func (s *Store) checkBackupPath(path string) error {
	target, err := os.Stat(path)
	if err != nil {
		return nil // If it cannot be written either, that is found next.
	}
	if !target.Mode().IsRegular() {
		return fmt.Errorf("%s is not a file", path)
	}
	for _, suffix := range []string{"", walSuffix, shmSuffix, lockSuffix} {
		own, err := os.Stat(s.file + suffix)
		if err == nil && os.SameFile(own, target) {
			return fmt.Errorf("%s is part of the league itself", path)
		}
	}
	inUse := (&Store{file: path}).hasLog()
	if exists(path + lockSuffix) {
		lock := flock.New(path + lockSuffix)
		defer lock.Close()
		free, err := lock.TryLock()
		inUse = inUse || err == nil && !free
	}
	if inUse {
		return fmt.Errorf("%s is a league that is in use, or was not closed: choose another name", path)
	}
	return nil
}

// copyTo reads one snapshot, so that writers neither wait for it nor make it start again.
func (s *Store) copyTo(ctx context.Context, path string) error {
	_, err := s.reader.ExecContext(ctx, `VACUUM INTO ?`, path)
	return err
}

func syncFile(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
