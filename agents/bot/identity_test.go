//go:build unix

package bot

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func identityOf(t *testing.T, command string, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	t.Setenv("PATH", filepath.Join(dir, "tools")+":/usr/bin:/bin")
	for name, text := range files {
		path, mode := filepath.Join(dir, name), os.FileMode(0o644)
		if filepath.Ext(name) == "" {
			mode = 0o755
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), mode); err != nil {
			t.Fatal(err)
		}
	}
	program, err := Find(command, dir)
	if err != nil {
		t.Fatal(err)
	}
	return program.Identity
}

func TestABotChangesWithWhatItUses(t *testing.T) {
	files := map[string]string{
		"tools/python3": "#!/bin/sh\nexec \"$ROOT/rival.py\" / .", "tools/java": "\x00", "tools/node": "\x00", "tools/engine": "\x00",
		"bot.py": "import json, brain as b\nfrom kit.rules import (\n  odds,\n)\n" +
			"W = json.load(open('weights.json'))\nopen('stats.json', 'w')\nLOG = 'bot.log'\n# import rival\n",
		"brain.py": "import sys\nsys.path.insert(0, 'vendor')\nimport deep\nNET = 'net.onnx'\n", "vendor/deep.py": "",
		"kit/__init__.py": "", "kit/__main__.py": "from . import rules", "kit/rules/__init__.py": "", "kit/rules/odds.py": "from ..dice import d6",
		"kit/dice.py": "", "weights.json": "", "net.onnx": "",
		"classes/Bot.class": "", "classes/util/Odds.class": "", "lib/x.jar": "", "Main.class": "", "Helper.class": "",
		"run.sh":     "#!/bin/sh\n# not rival.py\nexec python3 \"$(dirname \"$0\")/bot.py\" \"$@\" 2>>stats.json\n",
		"wrap":       "#!/bin/sh\ncd \"$(dirname \"$0\")/build\" && nice -n 5 ./real --log stats.json",
		"build/real": "\x00", "onpath.sh": "exec env X=1 engine --fast \"$HOME/\" .. /",
		"bot.js": "const b = require('./mind')", "mind.js": "",
		"rival.py": "", "stats.json": "", "bot.log": "", "league.db": "", "kit/__pycache__/dice.py": "",
	}
	const bystanders = "rival.py stats.json bot.log league.db kit/__pycache__/dice.py"
	for command, used := range map[string]string{
		"python3 bot.py --log bot.log --dir . --root /": "brain.py vendor/deep.py kit/__init__.py kit/rules/odds.py kit/dice.py weights.json net.onnx",
		"python3 -m kit":                  "kit/__main__.py kit/rules/__init__.py",
		"python3 kit":                     "kit/dice.py",
		"java -cp classes:lib/* Bot":      "classes/Bot.class classes/util/Odds.class lib/x.jar",
		"java Main":                       "Main.class Helper.class",
		"sh run.sh":                       "bot.py brain.py tools/python3",
		"./wrap":                          "build/real",
		"sh onpath.sh":                    "tools/engine",
		"sh -c 'python3 bot.py >bot.log'": "bot.py kit/dice.py",
		"env A=1 engine":                  "tools/engine",
		"node bot.js":                     "mind.js",
	} {
		edited := func(names string) string {
			changed := maps.Clone(files)
			for name := range strings.FieldsSeq(names) {
				changed[name] += "\n"
			}
			return identityOf(t, command, changed)
		}
		before := edited("")
		if edited(bystanders) != before {
			t.Errorf("%s changes with files that it does not use, or with its folder", command)
		}
		for name := range strings.FieldsSeq(used) {
			if edited(name) == before {
				t.Errorf("%s does not change with %s", command, name)
			}
		}
	}
}

// Such a bot must stay the entrant that it is in a league of the first release.
func TestABotOfOneFileHasNoFurtherHash(t *testing.T) {
	starter, err := os.ReadFile("../../docs/bots/starter.py")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{"tools/python3": "\x00", "red.py": string(starter), "green.py": "", "starter.py": ""}
	if got := identityOf(t, "python3 red.py", files); len(strings.Fields(got)) != 3 {
		t.Errorf("got %s", got)
	}
}
