package cmd

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/sandtable/sandtable/env/atomicfile"
)

// An output is a file that a command has been cleared to write.
type output struct {
	path string
	// replace allows it to take the place of another.
	replace bool
}

// claim clears a path for writing. A command calls it before any work, as it fails
// if the path cannot be written or, without --force, if a file is there.
func (a *app) claim(path string) (output, error) {
	out := output{path: path, replace: a.force}
	return out, out.check()
}

func (o output) check() error {
	if info, err := os.Stat(o.path); err == nil {
		switch {
		case info.IsDir():
			return fmt.Errorf("%s is not a file, but a folder", o.path)
		case !info.Mode().IsRegular():
			return nil // A pipe or a device loses nothing.
		case !o.replace:
			return existsError(o.path)
		}
	}
	trial, err := atomicfile.Create(o.path, 0o666)
	if err == nil {
		trial.Discard()
	}
	return err
}

func existsError(path string) error {
	return fmt.Errorf("%s exists already: choose another name, or replace it with --force", path)
}

// write writes the whole file, in one step.
func (o output) write(content []byte) error {
	file, err := atomicfile.Create(o.path, 0o666)
	if err != nil {
		return err
	}
	defer file.Discard()
	if _, err := file.Write(content); err != nil {
		return err
	}
	if o.replace {
		return file.Commit()
	}
	err = file.CommitNew()
	if errors.Is(err, fs.ErrExist) {
		return existsError(o.path)
	}
	return err
}

var recordName = regexp.MustCompile(`^game-(\d{6,})\.json$`)

// claimRecords is [app.claim] for a folder that is to get the records of so many games.
func (a *app) claimRecords(folder string, games int) error {
	if folder == "" || a.force {
		return nil
	}
	files, _ := os.ReadDir(folder) // The match makes the folder, or says why it cannot.
	for _, file := range files {
		match := recordName.FindStringSubmatch(file.Name())
		if match == nil {
			continue
		}
		if number, _ := strconv.Atoi(match[1]); number <= games {
			return fmt.Errorf("%s exists already: choose another folder, or replace its records with --force",
				filepath.Join(folder, file.Name()))
		}
	}
	return nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
