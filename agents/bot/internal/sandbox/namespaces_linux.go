package sandbox

import (
	"fmt"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

const namespaces = unix.CLONE_NEWUSER | unix.CLONE_NEWNS | unix.CLONE_NEWPID | unix.CLONE_NEWNET |
	unix.CLONE_NEWIPC | unix.CLONE_NEWUTS | unix.CLONE_NEWCGROUP

// nobody is who runs the program for root, whom the kernel's limit on processes does not bind.
const nobody = 65534

// Attributes start a process in namespaces of its own, and without a terminal. Its
// capabilities hold only within them.
func Attributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{
		Cloneflags: namespaces, Setsid: true,
		AmbientCaps: []uintptr{unix.CAP_SYS_ADMIN, unix.CAP_SETUID, unix.CAP_SETGID, unix.CAP_KILL},
	}
}

// MapIDs gives such a process its user and group, once it runs its own code. Package
// syscall would do so earlier, while it is a copy of a parent that has closed its memory
// to the user, and with that its files in /proc.
func MapIDs(pid int) error {
	const line = "%[1]d %[1]d 1\n"
	users, groups, setgroups := fmt.Sprintf(line, os.Geteuid()), fmt.Sprintf(line, os.Getegid()), "deny"
	if os.Geteuid() == 0 {
		users, groups, setgroups = users+fmt.Sprintf(line, nobody), groups+fmt.Sprintf(line, nobody), "allow"
	}
	for _, file := range [][2]string{{"setgroups", setgroups}, {"uid_map", users}, {"gid_map", groups}} {
		if err := os.WriteFile(fmt.Sprintf("/proc/%d/%s", pid, file[0]), []byte(file[1]), 0); err != nil {
			return err
		}
	}
	return nil
}

// account returns the program's user and group.
func account() (uid, gid int) {
	if os.Geteuid() == 0 {
		return nobody, nobody
	}
	return os.Geteuid(), os.Getegid()
}
