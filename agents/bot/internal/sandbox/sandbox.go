// Package sandbox confines a stranger's program with the means that Linux gives an
// ordinary user. Namespaces decide what exists for the program, Landlock what it may do
// with that, and seccomp which system calls it has.
//
// A parent starts a process with [Attributes] and calls [MapIDs] for it. That process,
// the first of its namespaces, calls [Spec.Enter] and then [Spec.Start]. When it ends,
// the kernel kills all that it started.
package sandbox

import "fmt"

// The folders that the program sees beside the system's.
const (
	// BotDir holds its own files, and is where it runs.
	BotDir = "/bot"
	// SourceDir holds them during a build, while BotDir starts empty.
	SourceDir = "/source"
	// ScratchDir is its own to write.
	ScratchDir = "/tmp"
)

// The limits that are the same for every program.
const (
	MaxProcesses = 32
	MaxThreads   = 128
	// MaxFiles bounds the files and folders in each place that can be written.
	MaxFiles = 20_000
	// MaxOpenFiles is for each process.
	MaxOpenFiles = 256
)

// A Spec describes a sandbox.
type Spec struct {
	// Folder holds the program's files.
	Folder string
	// Building lets it write to BotDir.
	Building bool
	// Tools are folders to show beside the system's, and Hidden those to leave out of both.
	Tools, Hidden []string
	// Memory and Disk are its limits in bytes.
	Memory, Disk int64
}

// The limits that a program can go over.
const (
	Memory    = "memory"
	Processes = "processes"
	Disk      = "disk"
)

// An Excess is a program's going over a limit.
type Excess struct {
	// Limit is [Memory], [Processes] or [Disk].
	Limit  string
	Detail string
}

func (e *Excess) Error() string { return e.Detail }

func excessf(limit, format string, args ...any) *Excess {
	return &Excess{Limit: limit, Detail: fmt.Sprintf(format, args...)}
}
