package process

import (
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A census follows the processes of a program's group.
type census struct {
	group int
	last  time.Duration
}

func newCensus(_, group int) *census { return &census{group: group} }

// rusageInfo is struct rusage_info_v1 of sys/resource.h. Its times are in ticks of the time base.
type rusageInfo struct {
	_                      [16]byte
	user, system           uint64
	_                      [8]uint64
	childUser, childSystem uint64
	_                      [4]uint64
}

// usage takes a program that has used the processor since the last look to be busy.
func (c *census) usage(bool) usage {
	// These make the call that proc_pid_rusage(3) makes.
	const pidRusage, version1 = 9, 1
	hertz, err := unix.SysctlUint64("hw.tbfrequency")
	if err != nil || hertz == 0 {
		return usage{}
	}
	var now usage
	for _, pid := range c.members() {
		var info rusageInfo
		_, _, errno := syscall.Syscall6(syscall.SYS_PROC_INFO, pidRusage, uintptr(pid), version1, 0,
			uintptr(unsafe.Pointer(&info)), 0)
		if errno == 0 {
			ticks := info.user + info.system + info.childUser + info.childSystem
			now.cpu += time.Duration(float64(ticks) / float64(hertz) * float64(time.Second))
			now.known = true
		}
	}
	now.busy, c.last = now.cpu > c.last+time.Millisecond, now.cpu
	return now
}

func (c *census) members() (pids []int) {
	processes, _ := unix.SysctlKinfoProcSlice("kern.proc.pgrp", c.group)
	for _, p := range processes {
		pids = append(pids, int(p.Proc.P_pid))
	}
	return pids
}
