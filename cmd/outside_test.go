package cmd

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/sandtable/sandtable"

// outsideModule follows docs/add-a-game.md: it makes a module from the page's
// main.go and a copy of Pig under another name, and returns its folder.
func outsideModule(t *testing.T) string {
	read := func(name string) string {
		text, err := os.ReadFile(filepath.Join("..", name))
		if err != nil {
			t.Fatal(err)
		}
		return strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	root, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{
		// Our own requirements and sums let it build without the network.
		"go.mod": strings.Replace(read("go.mod"), module, "example.com/hog", 1) +
			"\nrequire " + module + " v0.0.0\nreplace " + module + " => " + strconv.Quote(root) + "\n",
		"go.sum":                      read("go.sum"),
		"main.go":                     regexp.MustCompile("(?s)```go\n(package main.*?)```").FindStringSubmatch(read("docs/add-a-game.md"))[1],
		"data/scenarios/default.yaml": "rules: hog\ngoal: 30\n",
	}
	rename := strings.NewReplacer("package pig", "package hog", `name = "pig"`, `name = "hog"`)
	for _, name := range []string{"pig.go", "state.go", "features.go"} {
		files["hog/"+name] = rename.Replace(read("env/pig/" + name))
	}
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestGameInAnotherModule(t *testing.T) {
	t.Parallel()
	dir := outsideModule(t)
	run := func(program, args string) []byte {
		t.Helper()
		var stderr strings.Builder
		command := exec.CommandContext(t.Context(), program, strings.Fields(args)...)
		command.Dir, command.Env, command.Stderr = dir, append(os.Environ(), "GOPROXY=off", "GOWORK=off"), &stderr
		out, err := command.Output()
		if err != nil {
			t.Fatalf("%s: %v\n%s", args, err, &stderr)
		}
		return out
	}
	run("go", "build -buildvcs=false -ldflags=-w -o hog.exe .")
	hog := filepath.Join(dir, "hog.exe")

	run(hog, "tune hog --games 3000 --seed 1 --out script.json")
	run(hog, "train hog --games 3000 --seed 1 --out run")
	for _, agent := range []string{"scripted:script=script.json", "neural:sims=0,model=run/model.safetensors", "neural:sims=8,model=run/model.safetensors"} {
		var match struct{ Score float64 }
		if err := json.Unmarshal(run(hog, "match hog "+agent+" random --games 200 --seed 2 --json"), &match); err != nil || match.Score < 0.75 {
			t.Errorf("%s scores %v against random: %v", agent, match.Score, err)
		}
	}
	run(hog, "match hog random random --games 2 --records games")
	for args, want := range map[string]string{
		"games":                         "\nhog\n",
		"scenario hog":                  "goal: 30",
		"check run/model.safetensors":   "valid model for hog",
		"replay games/game-000001.json": "The record holds.",
	} {
		if out := run(hog, args); !strings.Contains(string(out), want) {
			t.Errorf("%s prints\n%s\nwithout %q", args, out, want)
		}
	}
}
