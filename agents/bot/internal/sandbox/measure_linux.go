package sandbox

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"golang.org/x/sys/unix"
)

// Measure returns the limit that a program is over, or nil. It takes the program's
// processes, and the open folders that it can write. Those are in memory, and count as such.
func (s *Spec) Measure(pids []int, folders []*os.File) *Excess {
	if len(pids) > MaxProcesses {
		return excessf(Processes, "it ran more than %d processes", MaxProcesses)
	}
	var written int64
	for _, folder := range folders {
		var disk unix.Statfs_t
		if unix.Fstatfs(int(folder.Fd()), &disk) != nil {
			continue
		}
		written += int64(disk.Blocks-disk.Bfree) * int64(disk.Bsize) //nolint:unconvert // Its type varies by processor.
		if written > s.Disk || disk.Files-disk.Ffree > MaxFiles {
			return excessf(Disk, "it wrote more than %d MiB or %d files", s.Disk>>20, MaxFiles)
		}
	}
	var memory, threads int64
	for _, pid := range pids {
		status := readFigures(pid, "status", "RssAnon")
		memory += sum(status, "RssAnon", "VmSwap", "VmPTE") << 10
		threads += sum(status, "Threads")
	}
	switch {
	case threads > MaxThreads:
		return excessf(Processes, "it ran more than %d threads", MaxThreads)
	case written+memory > s.Memory && (len(pids) == 1 || written+sharedOnce(pids) > s.Memory):
		return excessf(Memory, "it used more than %d MiB of memory", s.Memory>>20)
	}
	return nil
}

// sharedOnce returns the memory of processes, counting just once what they share since a fork. It is slow.
func sharedOnce(pids []int) (memory int64) {
	for _, pid := range pids {
		status := readFigures(pid, "status", "RssAnon")
		own := sum(status, "RssAnon", "VmSwap")
		if rollup := readFigures(pid, "smaps_rollup", "Pss_Anon"); bytes.Contains(rollup, []byte("Pss_Anon")) {
			own = sum(rollup, "Pss_Anon", "SwapPss")
		}
		memory += (own + sum(status, "VmPTE")) << 10
	}
	return memory
}

// readFigures reads a process's file in /proc. If that lacks a field, as it does once the
// first thread has ended, it reads another thread's.
func readFigures(pid int, name, field string) []byte {
	key := []byte("\n" + field + ":")
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, name)) // A process that has gone has no figures.
	if bytes.Contains(text, key) {
		return text
	}
	paths, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/%s", pid, name))
	for _, path := range paths {
		if other, _ := os.ReadFile(path); bytes.Contains(other, key) {
			return other
		}
	}
	return text
}

// sum adds up the numbers of some lines such as "VmSwap:   12 kB".
func sum(text []byte, fields ...string) (total int64) {
	for _, field := range fields {
		_, rest, _ := bytes.Cut(text, []byte("\n"+field+":"))
		for word := range bytes.FieldsSeq(rest) {
			n, _ := strconv.ParseInt(string(word), 10, 64)
			total += n
			break
		}
	}
	return total
}
