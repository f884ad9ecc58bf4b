package desktop

import (
	"context"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/term"
)

// DoubleClicked reports whether the program was started as the Finder does it: by its
// whole path, in a Terminal that is in the home folder.
func DoubleClicked() bool {
	folder, err := os.Getwd()
	return err == nil && folder == os.Getenv("HOME") && filepath.IsAbs(os.Args[0]) &&
		os.Getenv("TERM_PROGRAM") == "Apple_Terminal" && term.IsTerminal(int(os.Stdout.Fd()))
}

// HoldWindow has nothing to do, as Terminal keeps its window open.
func HoldWindow() {}

// TakeOver has nothing to do, as an earlier start has a window by which to stop it.
func TakeOver(context.Context, string) (io.Closer, error) { return io.NopCloser(nil), nil }
