//go:build cgo

package league

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/rs/zerolog"

	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/league/store"
)

// holdAtTwenty holds at twenty.
const holdAtTwenty = `import json, sys
for r in map(json.loads, sys.stdin):
    action = r["type"] == "act" and ("roll" if r["view"]["turn_total"] < 20 else "hold")
    print(json.dumps({"id": r["id"], "name": "pig", "action": action or None}), flush=True)
`

// needSandbox gives a test a cache of its own for built bots. Only Linux has a sandbox.
func needSandbox(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip(bot.CanConfine())
	}
	check(bot.CanConfine())
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
}

func writeFiles(folder string, files map[string]string) {
	for name, text := range files {
		path := filepath.Join(folder, name)
		check(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644))
	}
}

// writeFolderBot enters a submitted bot, or changes it.
func writeFolderBot(s testLeague, name, run, source string) {
	writeFiles(filepath.Join(s.dir, name), map[string]string{"bot.yaml": "run: " + run, "bot.py": source})
	check(s.Add(store.Entry{Name: name, Spec: "bot:" + name, Dir: s.dir}))
}

func TestTheLastGoodVersionPlaysOn(t *testing.T) {
	needSandbox(t)
	s := newLeague(t, "random")
	p := poolOf(s, "pig")
	var log strings.Builder
	more := func() { check(play(t.Context(), p, Run{Games: 2, More: true, Workers: 1, Log: zerolog.New(&log)})) }
	writeFolderBot(s, "red", "python3 -S bot.py", holdAtTwenty)
	writeFolderBot(s, "never", "exit 3", "")
	more()
	wantGames(t, p, map[string]int{"a": 2, "red": 2, "never": 0})

	writeFolderBot(s, "red", "python3 -S bot.py", strings.Replace(holdAtTwenty, `"hold"`, `"fold"`, 1))
	more()
	check(os.RemoveAll(filepath.Join(s.dir, "red")))
	more()
	wantGames(t, p, map[string]int{"a": 6, "red": 6, "never": 0})
	for _, reason := range []string{"exit status 3", `\"fold\" is refused`, "no folder or zip file"} {
		if !strings.Contains(log.String(), reason) {
			t.Errorf("the log lacks %s:\n%s", reason, &log)
		}
	}

	check(s.Retire("never"))
	writeFolderBot(s, "red", "python3 -S bot.py", holdAtTwenty+"# better\n")
	more()
	writeFolderBot(s, "red", "python3 -S bot.py", holdAtTwenty)
	more()
	wantGames(t, p, map[string]int{"a": 10, "red": 8, "red@2": 2})
	if first, second := must(p.Bot("red")), must(p.Bot("red@2")); first.Hash == second.Hash {
		t.Error("the league has one copy for two versions")
	}
}

func TestASubmittedBotTravelsToAWorkerThatRunsNoPrograms(t *testing.T) {
	needSandbox(t)
	s := newLeague(t, "random")
	p := poolOf(s, "pig")
	writeFolderBot(s, "red", "python3 -S bot.py", holdAtTwenty)
	check(play(t.Context(), p, Run{Games: 2, Workers: 1}))
	check(os.RemoveAll(filepath.Join(s.dir, "red")))
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	check(play(t.Context(), p, Run{Games: 6, Runner: new(courier)}))
	wantGames(t, p, map[string]int{"a": 6, "red": 6})
}
