package cmd

import (
	"cmp"
	"fmt"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
)

// A build is what --version says.
type build struct {
	// Version is Sandtable's own, even in another module's program. It is "(devel)" if Go recorded none.
	Version  string `json:"version"`
	Go       string `json:"go"`
	Platform string `json:"platform"`
	// Cgo is what leagues and training need.
	Cgo bool `json:"cgo"`
}

func describeBuild(info *debug.BuildInfo) build {
	b := build{Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH}
	ours := strings.TrimSuffix(reflect.TypeFor[build]().PkgPath(), "/cmd")
	for _, module := range append([]*debug.Module{&info.Main}, info.Deps...) {
		if module.Path == ours {
			b.Version = cmp.Or(module.Replace, module).Version
		}
	}
	b.Version = cmp.Or(b.Version, "(devel)")
	b.Cgo = slices.Contains(info.Settings, debug.BuildSetting{Key: "CGO_ENABLED", Value: "1"})
	return b
}

func (a *app) printVersion() error {
	info, _ := debug.ReadBuildInfo()
	b, lack := describeBuild(cmp.Or(info, new(debug.BuildInfo))), ""
	if !b.Cgo {
		lack = ", without cgo: no leagues or training"
	}
	return a.print(b, fmt.Sprintf("sandtable version %s (%s, %s%s)\n", b.Version, b.Go, b.Platform, lack))
}
