package process

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

// userHertz is the unit of the times in /proc, on every architecture that Go runs on.
const userHertz = 100

// A census follows the descendants of a keeper.
type census struct {
	keeper int
	// pids are those found by the last walk, and reaped is the CPU time of their dead children.
	pids   []int
	reaped time.Duration
	walked time.Time
}

func newCensus(keeper, _ int) *census { return &census{keeper: keeper} }

// usage walks /proc if asked to, or if that is due. Otherwise it only reads the clocks of the
// processes that it knows: one that is new is charged in full once it is found.
func (c *census) usage(thorough bool) usage {
	if !thorough && time.Since(c.walked) < shortestLap {
		if cpu, alive := cpuOf(c.pids); alive {
			return usage{known: true, cpu: cpu + c.reaped}
		}
	}
	known, busy := c.walk(thorough)
	cpu, _ := cpuOf(c.pids)
	return usage{known: known, cpu: cpu + c.reaped, busy: busy}
}

// members returns the processes of the tree as they are now.
func (c *census) members() []int {
	c.walk(false)
	return c.pids
}

// walk reads a parent before its children, so that one that is reaped meanwhile never counts twice.
func (c *census) walk(threadStates bool) (known, busy bool) {
	c.pids, c.reaped, c.walked = nil, 0, time.Now()
	children := childLister()
	for queue := []int{c.keeper}; len(queue) > 0; queue = queue[1:] {
		pid := queue[0]
		status, ok := readStatus(procPath(pid, "stat"))
		if !ok {
			continue
		}
		known = true
		c.reaped += status.reaped
		if pid != c.keeper {
			c.pids = append(c.pids, pid)
			busy = busy || status.running || threadStates && anyThreadRuns(pid)
		}
		queue = append(queue, children(pid)...)
	}
	return known, busy
}

// cpuOf reads each process's CPU clock, which counts all its threads to the nanosecond.
func cpuOf(pids []int) (cpu time.Duration, alive bool) {
	// The id of such a clock is made as in clock_getcpuclockid(3).
	const schedulerClock = 2
	alive = true
	for _, pid := range pids {
		var now unix.Timespec
		if unix.ClockGettime(int32(^pid<<3|schedulerClock), &now) != nil {
			alive = false
		}
		cpu += time.Duration(now.Nano())
	}
	return cpu, alive
}

func procPath(pid int, name string) string { return "/proc/" + strconv.Itoa(pid) + "/" + name }

// A status is the part of a file /proc/PID/stat that we need.
type status struct {
	running bool
	parent  int
	// reaped is the CPU time of the children that it has waited for.
	reaped time.Duration
}

func readStatus(path string) (s status, ok bool) {
	// The fields of proc_pid_stat(5), counted from the one after the name, which may hold anything.
	const state, parent, childrenUser, childrenSystem = 0, 1, 13, 14
	text, _ := os.ReadFile(path)
	fields := bytes.Fields(text[bytes.LastIndexByte(text, ')')+1:])
	if len(fields) <= childrenSystem {
		return s, false
	}
	number := func(field int) int {
		n, _ := strconv.Atoi(string(fields[field]))
		return n
	}
	ticks := number(childrenUser) + number(childrenSystem)
	return status{fields[state][0] == 'R', number(parent), time.Duration(ticks) * time.Second / userHertz}, true
}

// threadFiles returns the path of a file for each thread of a process.
func threadFiles(pid int, name string) (paths []string) {
	threads, _ := os.ReadDir(procPath(pid, "task"))
	for _, thread := range threads {
		paths = append(paths, procPath(pid, "task/"+thread.Name()+"/"+name))
	}
	return paths
}

func anyThreadRuns(pid int) bool {
	for _, path := range threadFiles(pid, "stat") {
		if s, _ := readStatus(path); s.running {
			return true
		}
	}
	return false
}

var kernelListsChildren = sync.OnceValue(func() bool {
	_, err := os.Stat("/proc/thread-self/children")
	return err == nil
})

// childLister returns what finds a process's children. Some kernels leave that to a search of all processes.
func childLister() func(parent int) []int {
	if !kernelListsChildren() {
		byParent := allChildren()
		return func(parent int) []int { return byParent[parent] }
	}
	return func(parent int) (children []int) {
		for _, path := range threadFiles(parent, "children") {
			text, _ := os.ReadFile(path)
			for field := range bytes.FieldsSeq(text) {
				if pid, err := strconv.Atoi(string(field)); err == nil {
					children = append(children, pid)
				}
			}
		}
		return children
	}
}

func allChildren() map[int][]int {
	byParent := map[int][]int{}
	paths, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, path := range paths {
		s, ok := readStatus(path)
		pid, err := strconv.Atoi(filepath.Base(filepath.Dir(path)))
		if ok && err == nil {
			byParent[s.parent] = append(byParent[s.parent], pid)
		}
	}
	return byParent
}
