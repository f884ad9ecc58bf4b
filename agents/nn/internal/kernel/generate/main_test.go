package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheCommittedFilesAreCurrent(t *testing.T) {
	for name, want := range files() {
		got, err := os.ReadFile(filepath.Join("..", name))
		if err != nil || strings.ReplaceAll(string(got), "\r", "") != want {
			t.Errorf("%s is stale: run go generate ./agents/nn/... (%v)", name, err)
		}
	}
}
