package cmd_test

import (
	"os"

	"github.com/sandtable/sandtable/cmd"
	"github.com/sandtable/sandtable/env/pig"
)

// This is a whole program. Its Pig takes its scenarios, script and model from a
// folder, and replaces the built-in one. A rule set with a new name is added instead.
func ExampleMain() {
	cmd.Main(pig.New(os.DirFS("my-pig")))
}
