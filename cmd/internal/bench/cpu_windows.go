package bench

import (
	"time"

	"golang.org/x/sys/windows"
)

// cpuTime is what this process has used, on all its threads.
func cpuTime() time.Duration {
	var created, exited, kernel, user windows.Filetime
	// It fails only on wrong arguments.
	_ = windows.GetProcessTimes(windows.CurrentProcess(), &created, &exited, &kernel, &user)
	ticks := (int64(kernel.HighDateTime) + int64(user.HighDateTime)) << 32
	ticks += int64(kernel.LowDateTime) + int64(user.LowDateTime)
	return time.Duration(ticks) * 100
}
