//go:build linux || darwin

package process

import (
	"runtime"
	"time"

	"golang.org/x/sys/unix"
)

// Cost returns the CPU time that some work takes on this goroutine.
func Cost(work func()) time.Duration {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var before, after unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &before) // Every thread has this clock.
	work()
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &after)
	return time.Duration(after.Nano() - before.Nano())
}
