package bot

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/sandtable/sandtable/agents/bot/internal/process"
	"github.com/sandtable/sandtable/agents/bot/internal/sandbox"
)

const (
	// scratchBytes is what a submitted bot may write in a game.
	scratchBytes = 64 << 20
	// toolsVariable lists more folders that submitted bots may read, as PATH would.
	toolsVariable = "SANDTABLE_BOT_TOOLS"
	shell         = "/bin/sh"
)

// Memory is a submitted bot's cap in bytes, for all its processes together. A pointer to it
// serves as the value of a command-line flag.
type Memory int64

// DefaultMemory is the cap where none is given. A program may set it before it makes any agent.
var DefaultMemory Memory = 512 << 20

// String writes it in mebibytes.
func (m Memory) String() string { return fmt.Sprintf("%dMiB", m>>20) }

// Set reads a size such as "512MiB" or "2 GB". Units are powers of 1024 however they are written.
func (m *Memory) Set(text string) error {
	const least, most = 16 << 20, 1 << 40
	plain := strings.ToLower(strings.TrimSpace(text))
	digits := strings.TrimRight(plain, " mgib")
	units := map[string]float64{"m": 1 << 20, "mb": 1 << 20, "mib": 1 << 20, "g": 1 << 30, "gb": 1 << 30, "gib": 1 << 30}
	number, err := strconv.ParseFloat(digits, 64)
	size := number * units[strings.TrimSpace(plain[len(digits):])]
	if err != nil || !(size >= least && size <= most) {
		return errors.New("it must be a size with its unit, from 16MiB to 1024GiB, such as 512MiB")
	}
	*m = Memory(size)
	return nil
}

// Type names the flag's value in help texts.
func (*Memory) Type() string { return "size" }

var hidden struct {
	sync.Mutex
	folders []string
}

// Hide keeps a folder from submitted bots even if it lies among the system's, as /usr/share/ladder would.
// The home and working folders are always hidden.
func Hide(folder string) {
	hidden.Lock()
	defer hidden.Unlock()
	if !slices.Contains(hidden.folders, folder) {
		hidden.folders = append(hidden.folders, folder)
	}
}

// newSandbox describes one around a folder, for playing.
func newSandbox(folder string, memory Memory) *sandbox.Spec {
	spec := &sandbox.Spec{Folder: folder, Memory: int64(memory), Disk: scratchBytes}
	spec.Tools = realPaths(filepath.SplitList(os.Getenv(toolsVariable)))
	hidden.Lock()
	defer hidden.Unlock()
	spec.Hidden = realPaths(append([]string{os.Getenv("HOME"), ".", filepath.Dir(folder)}, hidden.folders...))
	return spec
}

// realPaths returns the absolute paths, without links, of those that exist.
func realPaths(paths []string) (found []string) {
	for _, path := range paths {
		absolute, err := filepath.Abs(path)
		if err == nil {
			absolute, err = filepath.EvalSymlinks(absolute)
		}
		if err == nil && path != "" {
			found = append(found, absolute)
		}
	}
	return found
}

// CanConfine says why this machine cannot run submitted bots, or returns nil. It tries once.
func CanConfine() error { return canConfine() }

var canConfine = sync.OnceValue(func() error {
	// Any folder will do for the bot's.
	spec := &sandbox.Spec{Folder: "/bin", Memory: int64(DefaultMemory), Disk: scratchBytes}
	trial, err := process.Start(process.Command{Path: shell, Args: []string{"-c", ":"}, Sandbox: spec})
	if err != nil {
		return fmt.Errorf("submitted bots are refused, as this system cannot confine them: %w. "+
			"That takes Linux 5.14 or later with user namespaces, Landlock and seccomp", err)
	}
	trial.Stop()
	return nil
})
