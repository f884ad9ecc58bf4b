package cmd

import (
	"runtime/debug"
	"testing"
)

func TestTheVersionIsSandtablesOwn(t *testing.T) {
	outside := debug.Module{Path: "example.com/hog", Version: "v9.0.0"}
	for want, info := range map[string]*debug.BuildInfo{
		"v1.2.3":  {Main: debug.Module{Path: module, Version: "v1.2.3"}},
		"v1.0.0":  {Main: outside, Deps: []*debug.Module{{Path: module, Version: "v1.0.0"}}},
		"(devel)": {Main: outside, Deps: []*debug.Module{{Path: module, Version: "v1.0.0", Replace: &debug.Module{Path: "../sandtable"}}}},
	} {
		if got := describeBuild(info).Version; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
