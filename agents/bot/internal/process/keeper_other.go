//go:build unix && !linux

package process

import (
	"os"
	"syscall"
)

func ownExecutable() (string, error) { return os.Executable() }

// Here only a debugger that the user has allowed can read another process's memory.

func hideMemory() error { return nil }
func dropPrivileges()   {}

// Here orphans go to init, so the keeper reaches only the program's process group.

func adoptOrphans(*syscall.SysProcAttr) {}
func killOrphans()                      {}
