package sandbox

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"

	"github.com/landlock-lsm/go-landlock/landlock"
	llsyscall "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

// Start runs a program with three files for its standard streams, and returns its process id.
// The caller must hold the main thread.
func (s *Spec) Start(path string, args []string, stdio []*os.File) (pid int, err error) {
	// Whoever started the parent may have left files open.
	if err := unix.CloseRange(3, math.MaxUint32, unix.CLOSE_RANGE_CLOEXEC); err != nil {
		return 0, fmt.Errorf("closing inherited files: %w", err)
	}
	restore, err := setLimits()
	if err != nil {
		return 0, fmt.Errorf("setting limits: %w", err)
	}
	defer restore()
	attributes := &syscall.ProcAttr{Dir: BotDir, Env: s.environment(), Sys: new(syscall.SysProcAttr)}
	for _, file := range stdio {
		// Under root the program is another user, who must be able to open /dev/stderr.
		if err := file.Chmod(0o666); err != nil {
			return 0, err
		}
		attributes.Files = append(attributes.Files, file.Fd())
	}
	if os.Geteuid() == 0 {
		attributes.Sys.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
	}
	// The program inherits the restrictions of one thread, which ends with its goroutine.
	done := make(chan struct{})
	go func() {
		defer close(done)
		runtime.LockOSThread()
		if err = s.restrictThread(); err == nil {
			pid, err = syscall.ForkExec(path, append([]string{path}, args...), attributes)
		}
	}()
	<-done
	return pid, err
}

// setLimits sets those that the program inherits, and returns what frees this process of
// the one on threads, which it might share with the program.
func setLimits() (restore func(), err error) {
	// If the machine runs out of memory, the kernel is to kill bots first.
	if err := os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0); err != nil {
		return nil, err
	}
	// A limit of one byte on core dumps also keeps them from a handler such as systemd's.
	for resource, most := range map[int]uint64{unix.RLIMIT_NOFILE: MaxOpenFiles, unix.RLIMIT_CORE: 1} {
		var limit syscall.Rlimit
		if err := syscall.Getrlimit(resource, &limit); err != nil {
			return nil, err
		}
		most = min(most, limit.Max)
		if err := syscall.Setrlimit(resource, &syscall.Rlimit{Cur: most, Max: most}); err != nil {
			return nil, err
		}
	}
	var tasks syscall.Rlimit
	if err := syscall.Getrlimit(unix.RLIMIT_NPROC, &tasks); err != nil {
		return nil, err
	}
	// As with the disk, the kernel refuses only what is well over the limit.
	err = syscall.Setrlimit(unix.RLIMIT_NPROC, &syscall.Rlimit{Cur: min(2*MaxThreads, tasks.Cur), Max: tasks.Max})
	if err != nil {
		return nil, err
	}
	restore = func() { _ = syscall.Setrlimit(unix.RLIMIT_NPROC, &tasks) } // It was allowed a moment ago.
	return restore, unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0)
}

// environment has nothing of the parent's. It tells runtimes that size themselves by the machine of the limits.
func (s *Spec) environment() []string {
	var path []string
	for _, tool := range s.Tools {
		path = append(path, filepath.Join(tool, "bin"))
	}
	path = append(path, "/usr/local/bin", "/usr/bin", "/bin", "/usr/local/go/bin")
	return []string{
		"PATH=" + strings.Join(path, ":"), "HOME=" + ScratchDir, "TMPDIR=" + ScratchDir, "LANG=C.UTF-8",
		"GOMAXPROCS=2", "GOTOOLCHAIN=local", "GOPROXY=off", "OMP_NUM_THREADS=1",
		fmt.Sprintf("JAVA_TOOL_OPTIONS=-XX:MaxRAM=%d -XX:MaxRAMPercentage=70 -XX:ActiveProcessorCount=2 "+
			"-XX:+UseSerialGC -XX:-UsePerfData", s.Memory),
	}
}

func (s *Spec) restrictThread() error {
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return fmt.Errorf("giving up new privileges: %w", err)
	}
	if err := unix.Prctl(unix.PR_CAP_AMBIENT, unix.PR_CAP_AMBIENT_CLEAR_ALL, 0, 0, 0); err != nil {
		return fmt.Errorf("giving up capabilities: %w", err)
	}
	if err := s.restrictAccess(); err != nil {
		return fmt.Errorf("the kernel's Landlock cannot be used: %w", err)
	}
	if err := s.restrictCalls(); err != nil {
		return fmt.Errorf("the kernel's seccomp cannot be used: %w", err)
	}
	return nil
}

// restrictAccess needs Landlock's first version, and uses what later ones add. It keeps
// /dev/zero from being written, as a shared map of that is memory that no process answers for.
func (s *Spec) restrictAccess() error {
	version, err := llsyscall.LandlockGetABIVersion()
	if err != nil {
		return err
	}
	writable := landlock.RWDirs(ScratchDir)
	if s.Building {
		writable = landlock.RWDirs(ScratchDir, BotDir)
	}
	if version > 1 {
		writable = writable.WithRefer()
	}
	ruleset, flags, err := landlock.V6.BestEffort().NewRulesetFD(
		landlock.RODirs("/"), landlock.RWFiles("/dev/null"), writable)
	if err != nil {
		return err
	}
	defer unix.Close(ruleset)
	return llsyscall.LandlockRestrictSelf(ruleset, flags)
}
