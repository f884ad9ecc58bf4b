package sandbox

import (
	"math"
	"slices"
	"strings"
	"unsafe"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// allowedCalls are what ordinary programs need. Among those left out are the calls that open
// a socket, trace a process, mount, or use the kernel's keys. Nor can a program make a process
// group, as the kernel wakes a paused one that loses its parent.
const allowedCalls = `
	read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek _llseek sendfile splice
	copy_file_range open openat creat close close_range dup dup2 dup3 fcntl fcntl64 ioctl flock pipe pipe2
	stat lstat fstat newfstatat fstatat statx statfs fstatfs access faccessat faccessat2 getdents getdents64
	getcwd chdir fchdir mkdir mkdirat rmdir rename renameat renameat2 link linkat unlink unlinkat symlink
	symlinkat readlink readlinkat mknod mknodat chmod fchmod fchmodat fchmodat2 chown fchown lchown fchownat
	umask utime utimes utimensat futimesat truncate ftruncate fallocate fsync fdatasync fadvise64 readahead
	getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr

	brk mmap munmap mremap mprotect madvise msync mincore mlock munlock membarrier get_mempolicy
	pkey_alloc pkey_free pkey_mprotect

	poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2
	eventfd eventfd2 signalfd signalfd4 timerfd_create timerfd_settime timerfd_gettime
	socketpair sendto recvfrom sendmsg recvmsg shutdown getsockname getpeername getsockopt

	clone fork vfork execve execveat exit exit_group wait4 waitid futex set_tid_address set_robust_list rseq
	arch_prctl prctl restart_syscall getrlimit setrlimit prlimit64 getrusage getpriority
	sched_yield sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_max
	sched_get_priority_min getcpu getpid getppid gettid getpgid getpgrp getsid
	getuid geteuid getgid getegid getresuid getresgid getgroups capget
	setuid setgid setresuid setresgid setreuid setregid setgroups

	rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack
	kill tkill tgkill pause alarm getitimer setitimer

	clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times uname sysinfo getrandom`

// absentCalls are refused as an older kernel would, so that runtimes find another way.
const absentCalls = `clone3 openat2 pidfd_open io_uring_setup memfd_create timer_create
	setxattr lsetxattr fsetxattr inotify_init inotify_init1`

// An exception gives another answer to an allowed call, for some arguments.
type exception struct {
	call   string
	answer seccomp.Action
	// cases has conditions of which any one set is to hold.
	cases []seccomp.ArgumentConditions
}

const (
	refuse = seccomp.ActionErrno
	absent = seccomp.ActionErrno | seccomp.Action(unix.ENOSYS)
	// ignore stands for the error number zero, which the library cannot write: the call does nothing, and succeeds.
	ignore = seccomp.ActionTrace
)

func test(argument uint32, operation seccomp.Operation, value uint64) seccomp.Condition {
	return seccomp.Condition{Argument: argument, Operation: operation, Value: value}
}

// is matches an int argument of some values, and any whose upper half, which the kernel drops, might hide one.
func is(argument uint32, values ...uint64) []seccomp.ArgumentConditions {
	cases := []seccomp.ArgumentConditions{{test(argument, seccomp.GreaterThan, math.MaxUint32)}}
	for _, value := range values {
		cases = append(cases, seccomp.ArgumentConditions{test(argument, seccomp.Equal, value)})
	}
	return cases
}

// and adds a condition to each case.
func and(cases []seccomp.ArgumentConditions, condition seccomp.Condition) []seccomp.ArgumentConditions {
	for i := range cases {
		cases[i] = append(cases[i], condition)
	}
	return cases
}

func (s *Spec) exceptions() []exception {
	const wake, exitSignal = uint64(unix.SIGCONT), 0xff
	all := []exception{
		// No way is left to send the signal that would end a pause.
		{"kill", refuse, is(1, wake)},
		{"tkill", refuse, is(1, wake)},
		{"tgkill", refuse, is(2, wake)},
		{"fcntl", refuse, is(1, unix.F_SETSIG, unix.F_SETPIPE_SZ)},
		{"prctl", refuse, is(0, unix.PR_SET_PDEATHSIG)},
		{"clone", refuse, []seccomp.ArgumentConditions{
			{test(0, seccomp.BitsSet, namespaces|exitSignal&^uint64(unix.SIGCHLD))},
		}},
		// Shared memory without a file can be held while no process has it mapped.
		{"mmap", refuse, []seccomp.ArgumentConditions{
			{test(3, seccomp.BitsSet, unix.MAP_SHARED), test(3, seccomp.BitsSet, unix.MAP_ANONYMOUS)},
		}},
		{"setrlimit", refuse, is(0, unix.RLIMIT_NPROC, unix.RLIMIT_CORE)},
		{"prlimit64", refuse, and(
			append(is(1, unix.RLIMIT_NPROC, unix.RLIMIT_CORE), seccomp.ArgumentConditions{test(0, seccomp.NotEqual, 0)}),
			test(2, seccomp.NotEqual, 0))},
	}
	if s.Building {
		return all
	}
	// The CPU time of a child is lost if its parent has chosen not to wait for it.
	return append(all, exception{"rt_sigaction", ignore, and(is(0, uint64(unix.SIGCHLD)), test(1, seccomp.NotEqual, 0))})
}

// restrictCalls loads a filter for each exception, as one that has tested an argument no
// longer has the call's number at hand. The strictest answer counts.
func (s *Spec) restrictCalls() error {
	processor, err := arch.GetInfo("")
	if err != nil {
		return err
	}
	known := func(names string) []string {
		return slices.DeleteFunc(strings.Fields(names), func(name string) bool {
			_, ok := processor.SyscallNames[name]
			return !ok
		})
	}
	for _, e := range s.exceptions() {
		group := seccomp.SyscallGroup{Action: e.answer}
		for _, conditions := range e.cases {
			group.NamesWithCondtions = append(group.NamesWithCondtions,
				seccomp.NameWithConditions{Name: e.call, Conditions: conditions})
		}
		if err := load(seccomp.ActionAllow, group); err != nil {
			return err
		}
	}
	return load(refuse,
		seccomp.SyscallGroup{Action: absent, Names: known(absentCalls)},
		seccomp.SyscallGroup{Action: seccomp.ActionAllow, Names: known(allowedCalls)})
}

func load(otherwise seccomp.Action, groups ...seccomp.SyscallGroup) error {
	program, err := (&seccomp.Policy{DefaultAction: otherwise, Syscalls: groups}).Assemble()
	if err != nil {
		return err
	}
	if i := slices.Index(program, bpf.Instruction(bpf.RetConstant{Val: uint32(ignore)})); i >= 0 {
		program[i] = bpf.RetConstant{Val: unix.SECCOMP_RET_ERRNO}
	}
	instructions, err := bpf.Assemble(program)
	if err != nil {
		return err
	}
	filter := make([]unix.SockFilter, len(instructions))
	for i, in := range instructions {
		filter[i] = unix.SockFilter{Code: in.Op, Jt: in.Jt, Jf: in.Jf, K: in.K}
	}
	// Without the flag, some kernels would slow the program down to guard it against speculation.
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW,
		uintptr(unsafe.Pointer(&unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]})))
	if errno != 0 {
		return errno
	}
	return nil
}
