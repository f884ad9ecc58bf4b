package process

import (
	"fmt"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

var resumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")

// killOnClose is passed by its address as an integer, so it must not be on a stack, which moves.
var killOnClose = windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION{
	BasicLimitInformation: windows.JOBOBJECT_BASIC_LIMIT_INFORMATION{LimitFlags: windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE},
}

// A jobTree is a program in a job object, whose processes the system kills when
// our handle to it closes.
type jobTree struct {
	program  *exec.Cmd
	closeJob func()
}

func startTree(command Command, stdio []*os.File) (tree, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, fmt.Errorf("making a job object: %w", err)
	}
	cmd := exec.Command(command.Path, command.Args...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = command.Dir, stdio[0], stdio[1], stdio[2]
	// It starts suspended so as to have no child outside the job, and in a group of its own to be spared Ctrl-C.
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP}
	t := &jobTree{program: cmd, closeJob: sync.OnceFunc(func() { _ = windows.CloseHandle(job) })}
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
	program, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE|windows.PROCESS_SUSPEND_RESUME, false, uint32(pid))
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
