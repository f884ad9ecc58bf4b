//go:build cgo

package cmd

import (
	"archive/zip"
	"bufio"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rs/zerolog"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/agents/script"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
	"github.com/sandtable/sandtable/league/store"
)

// releases matches a folder of files as each release wrote them. They are never changed or made again.
const releases = "testdata/release/[0-9]*"

// facts are what a release said of its own files. Each but the first keeps them in facts.json.
type facts struct {
	// Story holds parts of the telling of the record.
	Story []string `json:"story"`
	// Value is the trained model's, in Pig after a first roll of 6.
	Value float64 `json:"value"`
	// Games is how many the league's pool of Pig holds.
	Games int `json:"games"`
	// Answers holds, by command, JSON that it must still print.
	Answers map[string]json.RawMessage `json:"answers"`
}

var factsOfTheFirst = facts{
	Story: []string{"in secret", "9+4 against Defence 11"}, Value: 0.42583, Games: 23,
	Answers: map[string]json.RawMessage{
		"check $/army.yaml":                             []byte(`{"kind":"army","rules":"evolution"}`),
		"match $/scenario.yaml random random --games 2": []byte(`{"balance":{"armies":{"Home Guard":{"games":4}}}}`),
		"league list --db $/league.db --pools": []byte(
			`[{"name":"pig","games":23},{"name":"skirmish.yaml","games":2},{"name":"club","games":3}]`),
	},
}

// An heir is a release that is given a copy of such a folder.
type heir struct {
	*testing.T
	dir  string
	then facts
	// changed holds the rule sets of an imagined later release, or none for this one.
	changed []*env.Rules
}

func TestFilesOfEachRelease(t *testing.T) {
	folders := must(filepath.Glob(releases))
	if len(folders) == 0 {
		t.Fatal("nothing matches", releases)
	}
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) { inherit(t, folder) })
	}
}

// inherit uses all of a release's files, as this release is and as a later one might be.
func inherit(t *testing.T, folder string) {
	then, uses := factsOfTheFirst, map[string]func(heir){
		"answers": heir.answers, "record": heir.record, "scenario": heir.scenario, "agents": heir.agents,
		"training": heir.training, "league": heir.league, "exports": heir.exports, "saves": heir.saves,
	}
	if filepath.Base(folder) != "1" {
		then = facts{}
		must(0, json.Unmarshal(must(os.ReadFile(filepath.Join(folder, "facts.json"))), &then))
		uses["experiment"], uses["contest"], uses["progress"] = heir.experiment, heir.contest, heir.progress
	}
	for release, changed := range map[string][]*env.Rules{"today": nil, "later": laterRules(t)} {
		for name, use := range uses {
			t.Run(release+"/"+name, func(t *testing.T) {
				t.Parallel()
				h := heir{t, t.TempDir(), then, changed}
				h.need(os.CopyFS(h.dir, os.DirFS(folder)))
				use(h)
			})
		}
	}
}

// laterRules returns the games as a later release might ship them: with another
// model, script and menu version, which makes every built-in agent a new one.
func laterRules(t *testing.T) (changed []*env.Rules) {
	h := heir{T: t}
	for _, today := range games.New().All() {
		rules, files := *today, fstest.MapFS{}
		h.need(fs.WalkDir(today.Files, ".", func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				files[path] = new(fstest.MapFile)
				files[path].Data, err = fs.ReadFile(today.Files, path)
			}
			return err
		}))
		weights, err := script.Read(files["script.json"].Data)
		h.need(err)
		weights.Evaluation["(bias)"]++
		files["script.json"].Data, err = json.Marshal(weights)
		h.need(err)
		model, err := nn.New(today, nn.Shape{Entity: 16, Trunk: 16, Entry: 16}, env.Seed{}.Rand())
		h.need(err)
		files["model.safetensors"].Data, err = model.Bytes()
		h.need(err)
		rules.Files, rules.MenuVersion = files, today.MenuVersion+1
		changed = append(changed, &rules)
	}
	return changed
}

func (h heir) need(err error) {
	h.Helper()
	if err != nil {
		h.Fatal(err)
	}
}

func (h heir) read(name string) []byte {
	h.Helper()
	text, err := os.ReadFile(filepath.Join(h.dir, name))
	h.need(err)
	return text
}

// run returns the output of a command, in which $ stands for the folder.
func (h heir) run(command string) string {
	h.Helper()
	var out strings.Builder
	root, args := (&app{extra: h.changed, out: &out, log: zerolog.Nop()}).root(), strings.Fields(command)
	for i := range args {
		args[i] = strings.ReplaceAll(args[i], "$", h.dir)
	}
	root.SetArgs(args)
	if err := root.ExecuteContext(h.Context()); err != nil {
		h.Fatalf("%s: %v", command, err)
	}
	return out.String()
}

// want runs a command, and wants its JSON to hold all that some other JSON does.
func (h heir) want(command, part string) {
	h.Helper()
	var got, want any
	text := h.run(command + " --json")
	h.need(json.Unmarshal([]byte(text), &got))
	h.need(json.Unmarshal([]byte(part), &want))
	if place := lacks(got, want); place != "" {
		h.Errorf("%s: want %s in %.2000s", command, place, text)
	}
}

// lacks names the first part of want that is not in got. Sentences for people may change, and
// so may the method of intervals.
func lacks(got, want any) string {
	fields := func(value any) map[string]any {
		object, _ := value.(map[string]any)
		if array, ok := value.([]any); ok {
			object = map[string]any{}
			for i, element := range array {
				object[fmt.Sprint(i)] = element
			}
		}
		return object
	}
	if wanted := fields(want); wanted != nil {
		for _, key := range slices.Sorted(maps.Keys(wanted)) {
			mayChange := slices.Contains([]string{"notes", "about", "error", "superiority"}, key)
			if place := lacks(fields(got)[key], wanted[key]); place != "" && !mayChange {
				return "." + key + place
			}
		}
		return ""
	}
	number, isNumber := got.(float64)
	if wanted, ok := want.(float64); got == want || ok && isNumber && math.Abs(number-wanted) < 1e-3 {
		return ""
	}
	return fmt.Sprint(" = ", want)
}

// holds wants a record to replay, unless its rules have since been corrected.
func (h heir) holds(record *env.Record) {
	rules, err := games.New(h.changed...).Rules(record.Rules)
	if err == nil && rules.Version == record.RulesVersion {
		_, err = env.Replay(rules, record)
	}
	h.need(err)
}

func (h heir) answers() {
	for command, answer := range h.then.Answers {
		h.want(command, string(answer))
	}
}

func (h heir) record() {
	record, err := readRecord(filepath.Join(h.dir, "record.json"))
	h.need(err)
	h.holds(record)
	for _, part := range h.then.Story {
		if story := tell(record); !strings.Contains(story, part) {
			h.Errorf("the record is told without %q:\n%s", part, story)
		}
	}
	text, err := json.Marshal(record)
	h.need(err)
	var now, then any
	h.need(json.Unmarshal(text, &now))
	h.need(json.Unmarshal(h.read("record.json"), &then))
	if place := lacks(now, then); place != "" {
		h.Errorf("reading the record loses %s", place)
	}
}

func (h heir) scenario() {
	h.want("match $/scenario.yaml random random --games 2", `{"games":2}`)
	battle, err := games.New(h.changed...).Rules("battle")
	h.need(err)
	own := *battle
	own.Files = fstest.MapFS{
		"tactics/last-turn.yaml": {Data: h.read("tactics/last-turn.yaml")},
		"scenarios/default.yaml": {Data: []byte(h.run("scenario battle"))},
	}
	h.changed = []*env.Rules{&own}
	h.want("tactics battle --agent random", `{"positions":1,"answers":[{"name":"last-turn"}]}`)
}

func (h heir) agents() {
	h.want("match battle neural:sims=0,model=$/battle.safetensors random --games 2", `{"games":2}`)
	h.want("match pig scripted:script=$/script.json random --games 10 --seed 1", `{"wins":10}`)

	if value := h.value(); math.Abs(value-h.then.Value) > 1e-4 {
		h.Errorf("the model values a turn total of 6 at %v, and it gave %v", value, h.then.Value)
	}
}

// value is what the trained model makes of a first roll of 6.
func (h heir) value() float64 {
	pig, err := games.New(h.changed...).Open("pig", nil)
	h.need(err)
	model, err := agents.LoadModel(filepath.Join(h.dir, "run", "model.safetensors"), pig.Rules)
	h.need(err)
	state := pig.Scenario.Start()
	h.need(state.Play("roll", sixes{}, nil))
	_, value := model.Judge().Evaluate(state)
	return float64(value)
}

type sixes struct{}

func (sixes) Roll(int, string) int { return 6 }

func (h heir) training() {
	metrics := string(h.read("run/metrics.jsonl"))
	h.want("train pig --out $/run --settings $/run/settings.yaml --games 32", `{"games":32,"seed":"1","snapshot":"net-32"}`)
	if now := string(h.read("run/metrics.jsonl")); !strings.HasPrefix(now, metrics) || now == metrics {
		h.Errorf("the log does not go on:\n%s", now)
	}
	h.want("league table --db $/run/league.db --anchor net-24", `{"anchor":"net-24"}`)

	// A corrected rule does not end a run either.
	pig, err := games.New(h.changed...).Rules("pig")
	h.need(err)
	corrected := *pig
	corrected.Version++
	h.changed = []*env.Rules{&corrected}
	h.want("train pig --out $/run --games 40", `{"games":40,"method":"search"}`)
}

func (h heir) league() {
	h.want("league export pig --db $/league.db", string(h.read("exports/pig.json")))
	db, err := store.Open(filepath.Join(h.dir, "league.db"))
	h.need(err)
	defer db.Close()
	pools, err := db.Pools()
	h.need(err)
	for _, pool := range pools[:2] {
		played, err := pool.Latest(0, 100)
		h.need(err)
		for _, game := range played {
			record, err := db.Record(game.ID)
			h.need(err)
			h.holds(record)
			if record.Players != game.Players || record.Result.Scores[0] != game.Score {
				h.Errorf("the record of %+v is of %v, with %v", game, record.Players, record.Result)
			}
		}
	}

	table := h.run("league run pig --db $/league.db --more 12 --seed 1")
	anew := strings.Contains(table, fmt.Sprintf("pig: %d games", h.then.Games+12)) && strings.Contains(table, "level1@2") && strings.Contains(table, "scripted@2")
	if h.changed != nil && !anew {
		h.Errorf("changed agents do not play on as new entrants:\n%s", table)
	}
	h.want("league table pig --db $/league.db", fmt.Sprintf(`{"games":%d,"anchor":"scripted"}`, h.then.Games+12))
}

// experiment adds a seed to one that was finished.
func (h heir) experiment() {
	grid := strings.Replace(string(h.read("experiment.yaml")), "seeds: 2", "seeds: 3", 1)
	h.need(os.WriteFile(filepath.Join(h.dir, "experiment.yaml"), []byte(grid), 0o666))
	if report := h.run("experiment $/experiment.yaml --out $/experiment"); !strings.Contains(report, "over 3 seeds") {
		h.Errorf("the experiment ends with\n%s", report)
	}
}

// contest wants a submitted bot back as it came, and a struck entrant's games.
func (h heir) contest() {
	h.run("league bot shell pig --season spring --db $/contest.db --out $/back.zip")
	archive, err := zip.OpenReader(filepath.Join(h.dir, "back.zip"))
	h.need(err)
	defer archive.Close()
	for _, name := range []string{"bot.yaml", "bot.sh"} {
		if text, err := fs.ReadFile(archive, name); err != nil || string(text) != string(h.read("bot/"+name)) {
			h.Errorf("the bot's %s comes back as %q, with %v", name, text, err)
		}
	}
	h.run("league reinstate random --db $/contest.db")
	h.want("league table pig --season spring --db $/contest.db", `{"games":6}`)
}

func (h heir) exports() {
	csv := string(h.read("exports/pig.csv"))
	for _, format := range []string{"csv", "pgn"} {
		h.want("league import $/exports/pig."+format+" --db $/new.db --pool "+format, fmt.Sprintf(`{"games":%d}`, h.then.Games))
		if again := h.run("league export --db $/new.db " + format); again != csv {
			h.Errorf("the %s comes back as\n%s", format, again)
		}
	}
	h.run("dataset pig random --games 1 --out $/new.npz")
	now := h.arrays("new.npz")
	for name, kind := range h.arrays("exports/dataset.npz") {
		if now[name] != kind {
			h.Errorf("a data set's %s has the type %q, and had %q", name, now[name], kind)
		}
	}
}

// arrays returns the type of each array in a data set, without the length of a text.
func (h heir) arrays(name string) map[string]string {
	archive, err := zip.OpenReader(filepath.Join(h.dir, name))
	h.need(err)
	defer archive.Close()
	kinds := map[string]string{}
	for _, array := range archive.File {
		file, err := array.Open()
		h.need(err)
		header, err := bufio.NewReader(file).ReadString(',')
		h.need(err)
		_, kind, _ := strings.Cut(header, "descr")
		kinds[array.Name] = strings.SplitAfter(kind, "U")[0]
	}
	return kinds
}
