package process

import (
	"errors"
	"os"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// ownExecutable names what we run from, even after an upgrade has replaced the file.
func ownExecutable() (string, error) { return "/proc/self/exe", nil }

// hideMemory keeps other processes of the same user from reading this one's, which holds the dice.
var hideMemory = sync.OnceValue(func() error { return unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0) })

// dropPrivileges denies the program what would let even root read hidden memory. It acts
// on the calling thread, which must be the one that starts the program.
func dropPrivileges() {
	for _, capability := range []uintptr{unix.CAP_SYS_PTRACE, unix.CAP_SYS_RAWIO} {
		_ = unix.Prctl(unix.PR_CAPBSET_DROP, capability, 0, 0, 0) // It is refused to those who lack them anyway.
	}
}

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
		for _, pid := range allChildren()[os.Getpid()] {
			if syscall.Kill(pid, syscall.SIGKILL) == nil {
				_, _ = syscall.Wait4(pid, nil, 0, nil) // If interrupted, the next round finds it again.
				killed = true
			}
		}
	}
}
