//go:build !linux

package process

import (
	"errors"
	"os"
)

func startConfined(Command, []*os.File) (tree, error) {
	return nil, errors.New("confinement needs Linux, which a virtual machine or WSL 2 can give")
}
