//go:build unix && !linux

package process

import (
	"os"
	"syscall"
)

func ownExecutable() (string, error) { return os.Executable() }

// Here orphans go to init, so the keeper reaches only the program's process group.

func adoptOrphans(*syscall.SysProcAttr) {}
func killOrphans()                      {}
