package games_test

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
	"github.com/sandtable/sandtable/env/kit/scene"
)

var builtIn = games.New()

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func marshal(t testing.TB, value any) []byte {
	t.Helper()
	text, err := json.Marshal(value)
	must(t, err)
	return text
}

// A specimen is one game of a default scenario, from which the fuzz targets take sound input.
type specimen struct {
	// game has its scenario as drawn.
	game   env.Game
	record *env.Record
	// states holds the state before each entry of the record, and positions its stored form.
	states    []env.State
	positions []string
	// actions holds the text of every entry of every menu.
	actions []string
}

var specimens sync.Map

// specimenOf returns the specimen of a built-in game, and skips any other name.
func specimenOf(t testing.TB, name string) *specimen {
	if known, ok := specimens.Load(name); ok {
		return known.(*specimen)
	}
	if !slices.ContainsFunc(builtIn.All(), func(r *env.Rules) bool { return r.Name == name }) {
		t.Skip("there is no such game")
	}
	game, err := builtIn.Open(name, nil)
	must(t, err)
	player, err := agents.New("scripted", game.Rules, agents.Options{})
	must(t, err)
	outcome, err := agents.NewArena(game, player, player).Play(t.Context(), env.ParseSeed("specimen").Deal(0), 0, true)
	must(t, err)
	s := &specimen{game: outcome.Referee.Game()}
	s.record, err = outcome.Referee.Record([2]string{})
	must(t, err)
	_, err = env.Walk(game.Rules, s.record, func(_ int, before, _ env.State) error {
		state := before.Copy(nil)
		for entry := range state.Menu() {
			s.actions = append(s.actions, state.Text(entry))
		}
		position, err := state.(env.Keeper).Position()
		s.states, s.positions = append(s.states, state), append(s.positions, string(position))
		return err
	})
	must(t, err)
	specimens.Store(name, s)
	return s
}

// at returns a copy of the state before a step, counted round and round the game.
func (s *specimen) at(step uint16) env.State { return s.states[int(step)%len(s.states)].Copy(nil) }

// playOn takes some random steps in a state, and reads it before each as agents and the page do.
func playOn(t testing.TB, game env.Game, state env.State, steps int) {
	if state.Seat() == env.Nobody {
		return
	}
	rng, info := env.Seed{}.Derive("play on", int(state.Hash()>>1)).Rand(), game.Scenario.Info()
	for step := 0; step < steps && state.Seat() != env.Nobody; step++ {
		if n := state.Menu(); n < 1 || n > info.MaxMenu || step == info.MaxSteps {
			t.Fatalf("step %d of at most %d has a menu of %d", step, info.MaxSteps, n)
		}
		entry := rng.IntN(state.Menu())
		text := state.Text(entry)
		if step < 2 || step%16 == 0 {
			must(t, read(game.Rules, info, state.Copy(nil), entry))
		}
		if err := state.Play(text, env.RandomDice(rng), new(env.Log)); err != nil {
			t.Fatalf("the menu entry %q is refused: %v", text, err)
		}
	}
	// Whatever play has reached can be saved.
	position, err := state.(env.Keeper).Position()
	must(t, err)
	if err := game.Scenario.Start().(env.Keeper).Restore(position); err != nil {
		t.Fatalf("play leads to a position that is not restored: %v", err)
	}
}

// read asks a seat's view for all that it can tell.
func read(rules *env.Rules, info env.Info, view env.State, entry int) error {
	if secretive, ok := view.(env.Secretive); ok {
		secretive.Hide(view.Seat())
	}
	var obs env.Observation
	view.Observe(&obs)
	if len(obs.Entities) > info.MaxEntities*len(rules.Features.Entities) {
		return fmt.Errorf("there are more than %d entities", info.MaxEntities)
	}
	scripter := view.(env.Scripter)
	for _, value := range scripter.EvaluationTerms(scripter.MenuTerms(slices.Concat(obs.Globals, obs.Entities, obs.Menu))) {
		if math.IsNaN(float64(value)) || math.IsInf(float64(value), 0) {
			return fmt.Errorf("a feature or a term is %v", value)
		}
	}
	told := []any{view.View(), env.Try(view, view.Text(entry)), view.(env.Explainer).Reasons(entry)}
	if shown, ok := view.(scene.Drawer); ok {
		told = append(told, shown.Scene(view.Seat()), shown.Trace(view.Text(entry)))
	}
	_, err := json.Marshal(told)
	return err
}
