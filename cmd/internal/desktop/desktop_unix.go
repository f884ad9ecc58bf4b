//go:build unix && !darwin

package desktop

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

// DoubleClicked reports whether the program was started as a file manager does it: on
// a display, with no input, and with no terminal or program to read its output.
func DoubleClicked() bool {
	onDisplay := os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
	for _, stream := range []*os.File{os.Stdin, os.Stdout, os.Stderr} {
		if term.IsTerminal(int(stream.Fd())) {
			return false
		}
	}
	return onDisplay && hasMode(os.Stdin, fs.ModeCharDevice) && !hasMode(os.Stdout, fs.ModeNamedPipe)
}

func hasMode(stream *os.File, mode fs.FileMode) bool {
	info, err := stream.Stat()
	return err == nil && info.Mode()&mode != 0
}

// HoldWindow has nothing to do, as there is no window.
func HoldWindow() {}

const (
	takeOverTime  = 30 * time.Second
	takeOverPause = 50 * time.Millisecond
)

// TakeOver stops the program that an earlier double click started, which has no window to
// close. That one is known by its lock on a file, which the caller then holds until it closes it.
func TakeOver(ctx context.Context, path string) (io.Closer, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, takeOverTime)
	defer cancel()
	for stopped := int32(0); ctx.Err() == nil; time.Sleep(takeOverPause) {
		lock := unix.Flock_t{Type: unix.F_WRLCK}
		if unix.FcntlFlock(file.Fd(), unix.F_SETLK, &lock) == nil {
			return file, nil
		}
		if err := unix.FcntlFlock(file.Fd(), unix.F_GETLK, &lock); err != nil {
			return nil, errors.Join(fmt.Errorf("locking %s: %w", path, err), file.Close())
		}
		// A second signal would kill it before it has closed its league.
		if lock.Type != unix.F_UNLCK && lock.Pid > 0 && lock.Pid != stopped {
			stopped = lock.Pid
			_ = unix.Kill(int(stopped), unix.SIGTERM) // It may just have ended.
		}
	}
	return nil, errors.Join(fmt.Errorf("the program that holds %s does not stop", path), file.Close())
}
