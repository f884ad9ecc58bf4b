package process

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// ownExecutable names what we run from, even after an upgrade has replaced the file.
func ownExecutable() (string, error) { return "/proc/self/exe", nil }

// adoptOrphans makes the keeper the parent of every descendant that loses its
// own, so that none escapes by leaving the group. The program also dies with the keeper.
func adoptOrphans(program *syscall.SysProcAttr) {
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) // Where it is refused, the group is still killed.
	program.Pdeathsig = syscall.SIGKILL
}

// killOrphans kills the keeper's children, and those that it thereby adopts, until none is left.
func killOrphans() {
	for killed := true; killed; {
		if _, err := syscall.Wait4(-1, nil, syscall.WNOHANG, nil); errors.Is(err, syscall.ECHILD) {
			return
		}
		killed = false
		for _, pid := range children() {
			if syscall.Kill(pid, syscall.SIGKILL) == nil {
				_, _ = syscall.Wait4(pid, nil, 0, nil) // If interrupted, the next round finds it again.
				killed = true
			}
		}
	}
}

func children() (pids []int) {
	self := strconv.Itoa(os.Getpid())
	paths, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, path := range paths {
		// The format is "PID (NAME) STATE PARENT ...", and NAME may hold anything.
		stat, _ := os.ReadFile(path)
		fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
		pid, err := strconv.Atoi(filepath.Base(filepath.Dir(path)))
		if err == nil && len(fields) > 1 && string(fields[1]) == self {
			pids = append(pids, pid)
		}
	}
	return pids
}
