package desktop

import (
	"context"
	"fmt"
	"io"
	"os"
	"unsafe"

	"golang.org/x/sys/windows"
	"golang.org/x/term"
)

var consoleProcesses = windows.NewLazySystemDLL("kernel32.dll").NewProc("GetConsoleProcessList")

// DoubleClicked reports whether Windows has made a console for this program alone. One
// that is typed shares its console with the shell.
func DoubleClicked() bool {
	var ids [2]uint32
	count, _, _ := consoleProcesses.Call(uintptr(unsafe.Pointer(&ids)), uintptr(len(ids)))
	return count == 1 && term.IsTerminal(int(os.Stdin.Fd())) && term.IsTerminal(int(os.Stdout.Fd()))
}

// HoldWindow lets an error be read, as the console closes with the program.
func HoldWindow() {
	fmt.Fprintln(os.Stderr, "Press Enter to close this window.")
	_, _ = fmt.Scanln() // Anything will do.
}

// TakeOver has nothing to do, as an earlier start has a window by which to stop it.
func TakeOver(context.Context, string) (io.Closer, error) { return io.NopCloser(nil), nil }
