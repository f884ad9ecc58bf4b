//go:build cgo

package cmd

import (
	"bytes"
	"encoding/json"
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/cmd/internal/web"
	"github.com/sandtable/sandtable/league/store"
)

var newFixtures = flag.String("fixtures", "", "the new `folder` in which TestFilesOfThisRelease keeps the files that it writes")

// TestFilesOfThisRelease writes one of each kind of file, and uses them as a later release must.
// It needs Linux, as one league has a submitted bot.
func TestFilesOfThisRelease(t *testing.T) {
	if *newFixtures == "" {
		t.Skip("it makes a release's fixtures, and needs -fixtures")
	}
	if _, err := os.Stat(*newFixtures); err == nil {
		t.Fatalf("%s is there already, and a release's files are never made again", *newFixtures)
	}
	w := writer{heir{T: t, dir: t.TempDir()}, t.TempDir()}
	w.typedFiles()
	w.agents()
	w.leagues()
	w.savedGames()
	w.facts()
	w.tidy()
	t.Run("inherited", func(t *testing.T) { inherit(t, w.dir) })
	if !t.Failed() {
		w.need(os.CopyFS(*newFixtures, os.DirFS(w.dir)))
	}
}

// A writer makes a release's files.
type writer struct {
	heir
	home string
}

// output runs the program in the folder, as a user would, and returns what it prints.
func (w writer) output(command string) string {
	w.Helper()
	var log strings.Builder
	c := exec.CommandContext(w.Context(), "sandtable", strings.Fields(command)...)
	c.Dir, c.Stderr, c.Env = w.dir, &log, append(os.Environ(), "XDG_CACHE_HOME="+w.home)
	out, err := c.Output()
	if err != nil {
		w.Fatalf("%s: %v\n%s%s", command, err, out, &log)
	}
	return string(out)
}

func (w writer) write(name, text string) {
	path := filepath.Join(w.dir, name)
	w.need(os.MkdirAll(filepath.Dir(path), 0o777))
	w.need(os.WriteFile(path, []byte(text), 0o666))
}

// typedFiles writes those that people write by hand.
func (w writer) typedFiles() {
	w.write("scenario.yaml", w.output("scenario evolution/town"))
	w.write("army.yaml", string(must(os.ReadFile(must(filepath.Glob("../data/evolution/armies/*.yaml"))[0]))))
	w.write("tactics/last-turn.yaml", string(must(os.ReadFile("../data/battle/tactics/take-the-lead.yaml"))))
	w.write("experiment.yaml", "game: pig\nopponent: random\nrating_games: 4\ngames: 16\nseeds: 2\npoints: 2\n"+
		"settings: {method: ppo, network: {entity: 16, trunk: 16, entry: 16}}\ngrid: {rate: [0.004]}\n")
	w.write("bot/bot.yaml", "version: 1\nrun: sh bot.sh\n")
	w.write("bot/bot.sh", `while read -r line; do
	id=${line#*\"id\":}
	echo "{\"id\":${id%%,*},\"name\":\"shell\",\"action\":\"hold\"}"
done
`)
}

func (w writer) agents() {
	settings := filepath.Join(w.home, "settings.yaml")
	w.need(os.WriteFile(settings, must(os.ReadFile("testdata/release/1/run/settings.yaml")), 0o666))
	w.output("train pig --out run --games 24 --settings " + settings)
	// A league notes the folder from which an entrant was added, unless that is its own.
	within := w
	within.dir = filepath.Join(w.dir, "experiment")
	w.need(os.Mkdir(within.dir, 0o777))
	within.output("experiment ../experiment.yaml --out .")
	w.output("tune pig --games 500 --seed 1 --out script.json")
	w.write("battle.safetensors", string(must(os.ReadFile("../data/battle/model.safetensors"))))
	w.output("match battle scripted level1 --games 2 --seed 1 --records " + w.home)
	w.write("record.json", string(must(os.ReadFile(filepath.Join(w.home, "game-000001.json")))))
	w.need(os.Mkdir(filepath.Join(w.dir, "exports"), 0o777))
	w.output("dataset pig random --games 1 --seed 1 --out exports/dataset.npz")
}

func (w writer) leagues() {
	w.write("club.csv", "white,black,result\nAnn,Bob,1-0\nBob,Cy,1/2-1/2\nCy,Ann,0-1\n")
	for command := range strings.Lines(`league add scripted scripted
		league add level1 level1
		league add tuned scripted:script=script.json --game pig
		league run pig --games 24 --seed 1
		league run scenario.yaml --games 2 --seed 1
		league import club.csv --pool club
		league export pig --format csv --out exports/pig.csv
		league export pig --format pgn --out exports/pig.pgn
		league export pig --format json --out exports/pig.json
		league add scripted scripted --db contest.db
		league add random random --db contest.db
		league add shell bot:bot --db contest.db
		league invite alice --db contest.db
		league run pig --season spring --games 6 --db contest.db
		league run pig --season final --schedule knockout --only scripted,shell --games 2 --db contest.db
		league strike random --db contest.db`) {
		w.output(command)
	}
}

// savedGames leaves a game of each rule set under way, and one given up against the matched opponent.
func (w writer) savedGames() {
	db := must(store.Open(filepath.Join(w.home, "league.db")))
	defer db.Close()
	server, api := w.serve(w.home, db)
	start := func(name, opponent string) string {
		rules, tabletop := strings.CutSuffix(name, "-tabletop")
		seating := web.Seating{Seats: [2]string{web.Person, opponent}, Seconds: 1, Tabletop: tabletop}
		return must(server.Start(must(server.Catalogue.Open(rules, nil)), seating))
	}
	for _, name := range savedGames {
		id := start(name, "level1")
		for w.playOn(api, id, 1).Result != nil {
			id = start(name, "level1")
		}
		w.write("saves/"+name+".json", string(must(os.ReadFile(filepath.Join(w.home, id+".json")))))
	}
	id := start("evolution", "")
	w.visit(api("games/"+id+"/resign"), map[string]string{"token": w.playOn(api, id, 2).Token})
	w.write("progress.json", string(must(os.ReadFile(filepath.Join(w.home, "progress.json")))))
}

func (w writer) facts() {
	story := tell(must(readRecord(filepath.Join(w.dir, "record.json"))))
	dice := regexp.MustCompile(`\d+\+\d+ against Defence \d+`).FindString(story)
	if dice == "" {
		w.Fatalf("nobody attacks in the record:\n%s", story)
	}
	said := facts{Story: []string{"in secret", dice}, Value: w.value(), Games: 24, Answers: map[string]json.RawMessage{
		"check $/army.yaml":             []byte(`{"kind":"army","rules":"evolution"}`),
		"league list --db $/contest.db": []byte(`[{"name":"scripted"},{"name":"random"},{"name":"shell","spec":"bot:bot"}]`),
	}}
	for _, command := range []string{
		"league list --db $/league.db --pools", "league table club --db $/league.db", "league table --db $/run/league.db",
		"league table pig --season spring --db $/contest.db",
		"league table pig --season final --db $/contest.db",
	} {
		said.Answers[command] = []byte(w.output(strings.ReplaceAll(command, "$", ".") + " --json"))
	}
	w.write("facts.json", string(must(json.MarshalIndent(said, "", "\t")))+"\n")
}

// tidy removes pictures, locks and empty logs, and wants the rest to make sense on another machine.
func (w writer) tidy() {
	spare := regexp.MustCompile(`(\.(png|pdf|svg|html|lock|db-shm|db-wal)|/\.?lock)$`)
	w.need(filepath.WalkDir(w.dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text := must(os.ReadFile(path))
		switch {
		case strings.HasSuffix(path, "-wal") && len(text) > 0:
			w.Errorf("%s still holds changes", path)
		case spare.MatchString(path):
			return os.Remove(path)
		case bytes.Contains(text, []byte(filepath.Dir(w.dir))):
			w.Errorf("%s names the folder in which it was made", path)
		}
		return nil
	}))
}
