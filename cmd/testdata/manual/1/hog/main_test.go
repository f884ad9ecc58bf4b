package main

import (
	"os"
	"testing"

	"example.com/hog/hog"
	"github.com/sandtable/sandtable/env/envtest"
	"github.com/sandtable/sandtable/env/games"
)

func TestContract(t *testing.T) {
	game, err := games.New(hog.New(os.DirFS("data"))).Open("hog", nil)
	if err != nil {
		t.Fatal(err)
	}
	if err := envtest.Check(10, game); err != nil {
		t.Error(err)
	}
}
