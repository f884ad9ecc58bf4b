package process

import (
	"fmt"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	suspendProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtSuspendProcess")
	resumeProcess  = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")
)

// hideMemory denies everyone the right to read this process's memory, which holds the dice, or to change that.
var hideMemory = sync.OnceValue(func() error {
	descriptor, err := windows.SecurityDescriptorFromString("D:(D;;0x40010;;;WD)(A;;GA;;;OW)(A;;GA;;;SY)")
	if err != nil {
		return err
	}
	rights, _, err := descriptor.DACL()
	if err != nil {
		return err
	}
	return windows.SetSecurityInfo(windows.CurrentProcess(), windows.SE_KERNEL_OBJECT,
		windows.DACL_SECURITY_INFORMATION, nil, nil, rights, nil)
})

// killOnClose is passed by its address as an integer, so it must not be on a stack, which moves.
var killOnClose = windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION{
	BasicLimitInformation: windows.JOBOBJECT_BASIC_LIMIT_INFORMATION{
		LimitFlags: windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
	},
}

// A jobTree is a program in a job object, whose processes the system kills when
// our handle to it closes.
type jobTree struct {
	program  *exec.Cmd
	closeJob func()

	// mu keeps the job from being closed during a look.
	mu  sync.Mutex
	job windows.Handle
	// accounts is passed by its address as an integer, so it is kept off the stack.
	accounts jobAccounts
}

// jobAccounts is JOBOBJECT_BASIC_ACCOUNTING_INFORMATION. Its times are in units of 100 ns.
type jobAccounts struct {
	user, kernel int64
	_            [2]int64
	_            [4]uint32
}

func (a jobAccounts) cpu() time.Duration { return time.Duration(a.user+a.kernel) * 100 }

func startTree(command Command, stdio []*os.File) (tree, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, fmt.Errorf("making a job object: %w", err)
	}
	cmd := exec.Command(command.Path, command.Args...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = command.Dir, stdio[0], stdio[1], stdio[2]
	// It starts suspended so as to have no child outside the job, and in a group of its own to be spared Ctrl-C.
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP}
	t := &jobTree{program: cmd, job: job}
	t.closeJob = sync.OnceFunc(func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		_ = windows.CloseHandle(job)
		t.job = windows.InvalidHandle
	})
	if err := cmd.Start(); err != nil {
		t.closeJob()
		return nil, err
	}
	if err := resumeInJob(job, cmd.Process.Pid); err != nil {
		_ = cmd.Process.Kill()
		_, _ = t.wait()
		return nil, fmt.Errorf("putting the bot in a job object: %w", err)
	}
	return t, nil
}

func resumeInJob(job windows.Handle, pid int) error {
	_, err := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&killOnClose)), uint32(unsafe.Sizeof(killOnClose)))
	if err != nil {
		return err
	}
	const rights = windows.PROCESS_SET_QUOTA | windows.PROCESS_TERMINATE | windows.PROCESS_SUSPEND_RESUME
	program, err := windows.OpenProcess(rights, false, uint32(pid))
	if err != nil {
		return err
	}
	defer windows.CloseHandle(program)
	if err := windows.AssignProcessToJobObject(job, program); err != nil {
		return err
	}
	if status, _, _ := resumeProcess.Call(uintptr(program)); status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}

func (t *jobTree) kill() { t.closeJob() }

func (t *jobTree) wait() (string, error) {
	defer t.closeJob()
	if err := t.program.Wait(); t.program.ProcessState == nil {
		return "", err
	}
	return t.program.ProcessState.String(), nil
}

// usage takes a program that has used the processor since the last look to be busy.
func (t *jobTree) usage(bool) usage {
	t.mu.Lock()
	defer t.mu.Unlock()
	before := t.accounts.cpu()
	err := windows.QueryInformationJobObject(t.job, windows.JobObjectBasicAccountingInformation,
		uintptr(unsafe.Pointer(&t.accounts)), uint32(unsafe.Sizeof(t.accounts)), nil)
	return usage{known: err == nil, cpu: t.accounts.cpu(), busy: t.accounts.cpu() > before}
}

// Only the program itself is paused. What its children use meanwhile is charged.

func (t *jobTree) pause()  { t.call(suspendProcess) }
func (t *jobTree) resume() { t.call(resumeProcess) }

func (t *jobTree) call(procedure *windows.LazyProc) {
	// It fails only once the program has ended.
	_ = t.program.Process.WithHandle(func(handle uintptr) { _, _, _ = procedure.Call(handle) })
}
