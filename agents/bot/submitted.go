package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/sandtable/sandtable/agents/bot/internal/process"
	"github.com/sandtable/sandtable/agents/bot/internal/sandbox"
)

// cacheLife is how long a built bot is kept without being started.
const cacheLife = 14 * 24 * time.Hour

const identityPrefix = "bot sha256="

// Identity is the [Program.Identity] of the submitted bot with a hash.
func Identity(hash string) string { return identityPrefix + hash }

// HashOf returns the hash in the identity of a submitted bot. It is false for any other identity.
func HashOf(identity string) (string, bool) { return strings.CutPrefix(identity, identityPrefix) }

// A StartError is a bot's own failure to build, or to answer hello.
type StartError struct{ text string }

func (e *StartError) Error() string { return e.text }

// A submission is what a submitted bot's program is made from.
type submission struct {
	hash   string
	memory Memory
	// archive is called only if the bot is not in the cache.
	archive func() (*Archive, error)
}

// Submitted returns the confined program of the bot with a hash. It is unpacked and built as it first
// starts, into the user's cache. A memory of zero stands for [DefaultMemory].
func Submitted(hash string, memory Memory, archive func() (*Archive, error)) (*Program, error) {
	if err := CanConfine(); err != nil {
		return nil, err
	}
	return &Program{Identity: Identity(hash), submitted: &submission{hash, cmp.Or(memory, DefaultMemory), archive}}, nil
}

// In the cache, a bot's folder has its files, and its command to run.
const (
	cachedFiles   = "files"
	cachedCommand = "run"
)

// command returns what runs the bot, which it builds if need be.
func (s *submission) command(ctx context.Context) (process.Command, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return process.Command{}, fmt.Errorf("submitted bots are built in the user's cache folder: %w", err)
	}
	folder := filepath.Join(cache, "sandtable", "bots", s.hash)
	if err := os.Chtimes(folder, time.Time{}, time.Now()); err != nil {
		if err := s.install(ctx, folder); err != nil {
			return process.Command{}, err
		}
	}
	run, err := os.ReadFile(filepath.Join(folder, cachedCommand))
	spec := newSandbox(filepath.Join(folder, cachedFiles), s.memory)
	return process.Command{Path: shell, Args: []string{"-c", string(run)}, Sandbox: spec}, err
}

// install makes the bot's folder in the cache, whole or not at all. Other threads and processes wait for it.
func (s *submission) install(ctx context.Context, folder string) error {
	if err := os.MkdirAll(filepath.Dir(folder), 0o700); err != nil {
		return err
	}
	lock := flock.New(folder + ".lock")
	defer lock.Close()
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return err
	}
	if _, err := os.Stat(folder); err == nil {
		return nil
	}
	defer prune(filepath.Dir(folder), s.hash)
	archive, err := s.archive()
	if err != nil {
		return err
	}
	partial := folder + ".partial"
	if err := errors.Join(os.RemoveAll(partial), os.Mkdir(partial, 0o700)); err != nil {
		return err
	}
	defer os.RemoveAll(partial)
	files := filepath.Join(partial, cachedFiles)
	if err := archive.unpack(files); err != nil {
		return err
	}
	if archive.manifest.build != "" {
		if err := build(ctx, archive.manifest.build, files); err != nil {
			return err
		}
	}
	if _, err := writeFile(filepath.Join(partial, cachedCommand), strings.NewReader(archive.manifest.run)); err != nil {
		return err
	}
	return os.Rename(partial, folder)
}

// prune removes from the cache what has long been unused, but for the bot with a hash. What stays only takes room.
func prune(cache, hash string) {
	entries, _ := os.ReadDir(cache)
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil || time.Since(info.ModTime()) < cacheLife || strings.HasPrefix(entry.Name(), hash) {
			continue
		}
		// Under another name, half of it is never taken for the whole.
		old := filepath.Join(cache, strings.TrimSuffix(entry.Name(), ".old")+".old")
		_ = os.Rename(filepath.Join(cache, entry.Name()), old)
		_ = os.RemoveAll(old)
	}
}

// emptyScratch removes all that a confined process has written.
func emptyScratch(p *process.Process) error {
	scratch := p.Folder(sandbox.ScratchDir)
	entries, err := fs.ReadDir(scratch.FS(), ".")
	for _, entry := range entries {
		err = cmp.Or(err, scratch.RemoveAll(entry.Name()))
	}
	return err
}
