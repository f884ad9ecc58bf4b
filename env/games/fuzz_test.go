package games_test

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// eachSpecimen visits every built-in game.
func eachSpecimen(t testing.TB, visit func(name string, s *specimen)) {
	for _, rules := range builtIn.All() {
		visit(rules.Name, specimenOf(t, rules.Name))
	}
}

// attempt checks that a change to a state is refused and changes nothing, or leaves a game that goes on.
func attempt(t testing.TB, game env.Game, state env.State, change func(*env.Log) error) error {
	before, err := state.(env.Keeper).Position()
	must(t, err)
	log := new(env.Log)
	if err = change(log); err == nil {
		playOn(t, game, state, 14)
	} else if after, _ := state.(env.Keeper).Position(); !bytes.Equal(before, after) || len(log.Events) > 0 {
		t.Fatalf("it is refused (%v), but changes the state or logs events", err)
	}
	return err
}

func wantRefusal(t testing.TB, err error) {
	if refusal, ok := errors.AsType[*env.Refusal](err); err != nil && (!ok || refusal.Reason == "") {
		t.Fatalf("the error is not a refusal with a reason: %v", err)
	}
}

// offMenu holds, by verb, what may follow an action's first two words though no menu offers it.
var offMenu = map[string][]string{
	"deploy": {": 1 at 20,10; 2 at 22,9 facing 45", "20,9 45", "1:100,60 1:face=90"},
	"move": {
		": 1 to 21,12 23,13 facing 0; 2 facing 180", "100,60 dismount", "1:170,52;166,60.5 2:face=90 more", "3:mount=7 2:dismount=170,58",
	},
	"leave":   {": 1 at 30,20; 2 at 31,20"},
	"shoot":   {"at 40,30: 1 rocket; 2 none", "at 40,30 with rifle", "D2 units=1,2 open infantry popup at=100,60"},
	"charge":  {"at 8: 1 to 39,29; 2 to 40,28 41,29", "9 2 left 30"},
	"advance": {"2 left 45 3"},
	"fly":     {"1:180,60;100,60 2:180,50;100,50"},
	"reveal":  {"overwatch 1:100,60 2:103,60 3:mount=2"},
}

func FuzzAction(f *testing.F) {
	eachSpecimen(f, func(name string, s *specimen) {
		seen := map[string]bool{}
		for step, entry := range s.record.Entries {
			if verb, _, _ := strings.Cut(strings.TrimLeft(entry.Action, "0123456789 "), " "); !seen[verb] {
				seen[verb] = true
				f.Add(name, uint16(step), entry.Action, uint64(step))
				for _, rest := range offMenu[verb] {
					f.Add(name, uint16(step), strings.Join(strings.Fields(entry.Action)[:2], " ")+" "+rest, uint64(0))
				}
			}
		}
	})
	f.Fuzz(func(t *testing.T, name string, step uint16, text string, seed uint64) {
		s := specimenOf(t, name)
		tryAction(t, s, step, garble(text, seed, s.actions))
	})
}

func tryAction(t testing.TB, s *specimen, step uint16, text string) {
	t.Logf("%q", text)
	state := s.at(step)
	preview := env.Try(state, text)
	if shown, ok := state.(scene.Drawer); ok && preview.Legal {
		marshal(t, []any{preview, shown.Trace(text)})
	}
	err := attempt(t, s.game, state, func(log *env.Log) error { return state.Play(text, env.RandomDice(env.Seed{}.Rand()), log) })
	if wantRefusal(t, err); preview.Legal != (err == nil) {
		t.Fatalf("its preview is %+v, but playing it gives %v", preview, err)
	}
}

// corrections returns, for each piece in a state, the correction that leaves it where it is.
func corrections(state env.State) (texts []string) {
	if shown, ok := state.(scene.Drawer); ok {
		for _, piece := range shown.Scene(env.Nobody).Pieces {
			texts = append(texts, fmt.Sprintf("place %s %.2f,%.2f %.0f", piece.ID, piece.At[0], piece.At[1], piece.Facing))
		}
	}
	return texts
}

func FuzzCorrection(f *testing.F) {
	eachSpecimen(f, func(name string, s *specimen) {
		for step := 0; step < len(s.states); step += 41 {
			if texts := corrections(s.states[step]); len(texts) > 0 {
				f.Add(name, uint16(step), texts[step%len(texts)], uint64(step))
			}
		}
	})
	f.Fuzz(func(t *testing.T, name string, step uint16, text string, seed uint64) {
		s := specimenOf(t, name)
		tryCorrection(t, s, step, garble(text, seed, corrections(s.at(step))))
	})
}

func tryCorrection(t testing.TB, s *specimen, step uint16, text string) {
	t.Logf("%q", text)
	state, entry := s.at(step), env.Entry{Type: env.CorrectionEntry, Action: text}
	wantRefusal(t, attempt(t, s.game, state, func(log *env.Log) error { return entry.Apply(state, nil, log) }))
}

func FuzzPosition(f *testing.F) {
	eachSpecimen(f, func(name string, s *specimen) {
		for step := 0; step < len(s.states); step += 37 {
			f.Add(name, s.positions[step], uint64(step))
		}
	})
	f.Fuzz(func(t *testing.T, name, text string, seed uint64) {
		s := specimenOf(t, name)
		tryPosition(t, s, garble(text, seed, s.positions))
	})
}

func tryPosition(t testing.TB, s *specimen, text string) {
	t.Logf("%q", text)
	state := s.at(0)
	_ = attempt(t, s.game, state, func(*env.Log) error { return state.(env.Keeper).Restore([]byte(text)) })
}

// sheets returns a game's scenarios as shipped and as written out, and its specimen's with a set-up.
func sheets(t testing.TB, s *specimen) (texts []string) {
	rules := s.game.Rules
	for _, name := range games.Scenarios(rules) {
		shipped, err := fs.ReadFile(rules.Files, "scenarios/"+name+".yaml")
		must(t, err)
		game, err := builtIn.Open(rules.Name+"/"+name, nil)
		must(t, err)
		drawn := game.Scenario.Draw(env.ParseSeed(name).Rand())
		texts = append(texts, string(shipped), string(marshal(t, drawn)))
	}
	var steps []object
	for _, entry := range s.record.Entries[:min(12, len(s.record.Entries))] {
		steps = append(steps, object{"action": entry.Action, "dice": entry.Dice})
	}
	return append(texts, fmt.Sprintf(`{"setup":%s,%s`, marshal(t, steps), s.record.Scenario[1:]))
}

// FuzzScenario covers armies and set-ups too, as a scenario may have them written in place.
func FuzzScenario(f *testing.F) { fuzzTexts(f, sheets, tryScenario) }

// fuzzTexts tries each game's sound texts, and garbled ones.
func fuzzTexts(f *testing.F, texts func(testing.TB, *specimen) []string, try func(testing.TB, string)) {
	sound := map[string][]string{}
	eachSpecimen(f, func(name string, s *specimen) {
		sound[name] = texts(f, s)
		for i, text := range sound[name] {
			f.Add(name, text, uint64(i))
		}
	})
	f.Fuzz(func(t *testing.T, name, text string, seed uint64) { try(t, garble(text, seed, sound[name])) })
}

// tryScenario checks that a scenario that loads also plays, and loads again from a record.
func tryScenario(t testing.TB, text string) {
	t.Logf("%q", text)
	game, err := builtIn.Load(env.File{Name: "fuzz.yaml", Text: []byte(text)}, nil)
	if err != nil {
		return
	}
	drawn := marshal(t, game.Scenario.Draw(env.ParseSeed(text).Rand()))
	game, err = (&env.Record{Rules: game.Rules.Name, Scenario: drawn}).Game(game.Rules)
	if must(t, err); !bytes.Equal(marshal(t, game.Scenario), drawn) {
		t.Fatalf("it loads back as another: %s", drawn)
	}
	playOn(t, game, game.Scenario.Start(), 200)
}

// onTable plays a game on a real table. Each byte decides, types dice, leaves them to the seed or takes them back.
func onTable(t testing.TB, referee *env.Referee, script []byte) *env.Record {
	for _, b := range script {
		switch throw, n := referee.Throw(), int(b/8); {
		case referee.Seat() == env.Nobody:
		case b%8 == 0:
			wantRefusal(t, referee.TakeBack())
		case throw == nil:
			must(t, referee.Step(n%referee.View(referee.Seat()).Menu()))
		case b%8 == 1:
			must(t, referee.Roll())
		case b%8 == 2:
			wantRefusal(t, referee.Roll(slices.Repeat([]int{n - 2}, n%5+1)...))
		default:
			must(t, referee.Roll(slices.Repeat([]int{n%throw.Sides + 1}, 1+n%throw.Count)...))
		}
	}
	record, err := referee.Record([2]string{})
	must(t, err)
	return record
}

const tableScript = "\x0b\x21\x33\x0c\x15\x0a\x00\x2d\x3e\x09\x17\x1c\x00\x4b\x25\x0e"

// tabletop returns a specimen's game after so many steps, to go on with on a real table.
func tabletop(t testing.TB, s *specimen, step uint16) *env.Referee {
	record := s.record.Cut(int(step) % len(s.states))
	record.Tabletop = true
	referee, err := env.Resume(s.game.Rules, record)
	must(t, err)
	return referee
}

func FuzzTypedDice(f *testing.F) {
	eachSpecimen(f, func(name string, s *specimen) {
		f.Add(name, uint16(0), []byte(tableScript))
		f.Add(name, uint16(len(s.states)/3), []byte(tableScript))
	})
	f.Fuzz(func(t *testing.T, name string, step uint16, script []byte) {
		tryTypedDice(t, specimenOf(t, name), step, script[:min(len(script), 64)])
	})
}

// tryTypedDice checks that a game on a real table can be saved at any moment, and opened as it was.
func tryTypedDice(t testing.TB, s *specimen, step uint16, script []byte) {
	record := onTable(t, tabletop(t, s, step), script)
	_, err := env.Replay(s.game.Rules, record)
	must(t, err)
	resumed, err := env.Resume(s.game.Rules, record)
	if must(t, err); !bytes.Equal(marshal(t, onTable(t, resumed, nil)), marshal(t, record)) {
		t.Fatal("the game is resumed as another")
	}
}

// records returns a few short records of a game: with typed dice, forfeited, and gone on from a position.
func records(t testing.TB, s *specimen) (texts []string) {
	referee := tabletop(t, s, 10)
	typed := onTable(t, referee, []byte(tableScript[:6]))
	referee.Forfeit(0, &env.Forfeit{Kind: "crash"})
	skipped := *typed
	skipped.Entries = append(slices.Clip(typed.Entries), env.Entry{Type: env.PositionEntry, Position: typed.Position})
	for _, record := range []*env.Record{typed, onTable(t, referee, nil), &skipped, s.record.Fork(5, env.Seed{})} {
		texts = append(texts, string(marshal(t, record)))
	}
	return texts
}

func FuzzRecord(f *testing.F) { fuzzTexts(f, records, tryRecord) }

// tryRecord checks that a record that is resumed goes on, and then gives a record that holds.
func tryRecord(t testing.TB, text string) {
	t.Logf("%q", text)
	record, err := env.ReadRecord(strings.NewReader(text))
	if err != nil {
		return
	}
	rules, err := builtIn.Rules(record.Rules)
	if err != nil {
		return
	}
	_, _ = env.Replay(rules, record) // It may fail, but not panic.
	referee, err := env.Resume(rules, record)
	if err != nil {
		return
	}
	_, err = env.Replay(rules, onTable(t, referee, []byte(tableScript[4:8])))
	must(t, err)
}
