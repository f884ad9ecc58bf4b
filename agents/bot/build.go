package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/sandtable/sandtable/agents/bot/internal/process"
	"github.com/sandtable/sandtable/agents/bot/internal/sandbox"
)

// The limits of a build.
const (
	buildMemory = 2 << 30
	buildDisk   = 512 << 20
	buildCPU    = 5 * time.Minute
	buildTime   = 15 * time.Minute
)

// build runs a command in a confined copy of a folder, and puts that in the folder's place.
func build(ctx context.Context, command, folder string) error {
	spec := newSandbox(folder, buildMemory)
	spec.Building, spec.Disk = true, buildDisk
	script := fmt.Sprintf("exec 1>&2; set -e; cp -R %s/. .\n%s", sandbox.SourceDir, command)
	builder, err := process.Start(process.Command{Path: shell, Args: []string{"-c", script}, Sandbox: spec})
	if err != nil {
		return err
	}
	defer builder.Stop()
	builder.CloseInput()
	limited, cancel := context.WithTimeout(ctx, buildTime)
	defer cancel()
	_, err = builder.Within(limited, process.Budget{CPU: buildCPU, Waiting: time.Minute}, func() error {
		<-builder.Ended()
		return nil
	})
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err == nil {
		err = keepBuilt(builder, folder)
	}
	if _, ours := errors.AsType[*fs.PathError](err); err == nil || ours && !errors.Is(err, fs.ErrPermission) {
		return err
	}
	if errors.Is(err, process.ErrTimeout) || errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("it took over %v of CPU time, a minute of waiting, or %v in all", buildCPU, buildTime)
	}
	output := strings.Map(harmless, strings.TrimSpace(builder.Stop()))
	return &StartError{strings.TrimSuffix(fmt.Sprintf("the bot's build failed: %v\n%s", err, output), "\n")}
}

func keepBuilt(builder *process.Process, folder string) error {
	if status, err := builder.Wait(exitTime); err != nil || status != "exit status 0" {
		return cmp.Or(err, errors.New(status))
	}
	if err := os.RemoveAll(folder); err != nil {
		return err
	}
	return copyTree(folder, builder.Folder(sandbox.BotDir).FS(), buildDisk)
}

// copyTree copies up to so many bytes of files into a new folder. All may be read and run by
// anyone, as a zip need not keep modes. Links are copied, and only followed within a sandbox.
func copyTree(folder string, files fs.FS, room int64) error {
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(folder, name)
		switch {
		case err != nil:
			return err
		case entry.IsDir():
			return errors.Join(os.Mkdir(path, 0o755), os.Chmod(path, 0o755))
		case entry.Type() == fs.ModeSymlink:
			target, err := fs.ReadLink(files, name)
			return cmp.Or(err, os.Symlink(target, path))
		case !entry.Type().IsRegular():
			return nil
		}
		source, err := files.Open(name)
		if err != nil {
			return err
		}
		defer source.Close()
		size, err := writeFile(path, io.LimitReader(source, room+1))
		if room -= size; room < 0 {
			return errors.New("its files are too large")
		}
		return err
	})
}

func writeFile(path string, content io.Reader) (int64, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o755)
	if err != nil {
		return 0, err
	}
	size, err := io.Copy(file, content)
	return size, errors.Join(err, file.Chmod(0o755), file.Sync(), file.Close())
}
