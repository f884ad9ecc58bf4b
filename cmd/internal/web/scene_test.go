package web

import (
	"encoding/json"
	"iter"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/scene"
)

var wargames = []string{"evolution", "world-at-war", "battle", "acw", "blitzkrieg"}

// positions yields the referee at each decision of the nth game of a run. The
// script plays, but one move in five is at random, to reach the rarer decisions.
func positions(t testing.TB, game env.Game, n int) iter.Seq[*env.Referee] {
	return func(yield func(*env.Referee) bool) {
		deal := env.ParseSeed("positions").Deal(n)
		referee, rng := env.NewReferee(game, deal, env.Options{Recording: true}), deal.Agents[0].Rand()
		script := must(agents.New("scripted", game.Rules, agents.Options{})).New()
		for referee.Seat() != env.Nobody && yield(referee) {
			view := referee.View(referee.Seat())
			entry := must(script.Act(t.Context(), agents.Decision{View: view})).Entry
			if rng.IntN(5) == 0 {
				entry = rng.IntN(view.Menu())
			}
			if err := referee.Step(entry); err != nil {
				t.Fatal(err)
			}
		}
	}
}

// These are the parts of the drawings that the tests read.
type (
	sceneParts struct {
		Size     [2]float64
		Pieces   []struct{ ID string }
		Cards    []struct{ ID string }
		Decision struct {
			Prompt, Focus string
			Ready         []string
			Buttons       []scene.Button
			Proposal      string
			Answers       map[string]string
		}
	}
	sketchParts struct {
		Tools   []struct{ ID string }
		Buttons []scene.Button
		Targets []string
		Next    string
	}
)

// Every decision has a prompt and a way to answer it, every button is legal, every
// menu entry has words, and no gesture, however wild, panics or changes the position.
func TestEveryDecisionCanBeAnswered(t *testing.T) {
	for _, name := range wargames {
		rng := rand.New(rand.NewPCG(1, 2))
		for referee := range positions(t, must(catalogue.Open(name, nil)), 0) {
			referee.View(referee.Seat().Other()).(scene.Drawer).Scene(referee.Seat().Other())
			view := referee.View(referee.Seat())
			before, p := view.Hash(), view.(scene.Drawer)
			shown := parts[sceneParts](p.Scene(view.Seat()))
			sketch := parts[sketchParts](p.Sketch(scene.Gesture{Card: shown.Decision.Focus, Deciding: true}))
			buttons := append(sketch.Buttons, shown.Decision.Buttons...)
			if shown.Decision.Prompt == "" || len(buttons)+len(sketch.Tools) == 0 {
				t.Fatalf("%s: nothing leads to %q", name, view.Text(0))
			}
			for _, b := range buttons {
				if preview := env.Try(view, b.Action); preview.Legal == b.Spent || b.Label == "" {
					t.Fatalf("%s: the button %q, %q: %v", name, b.Label, b.Action, preview.Refusal)
				}
			}
			for _, action := range append(slices.Collect(maps.Values(shown.Decision.Answers)), shown.Decision.Proposal) {
				if action != "" && !env.Try(view, action).Legal {
					t.Fatalf("%s: %q is proposed, and refused", name, action)
				}
			}
			action := view.Text(rng.IntN(view.Menu()))
			cautionOf(view, action)
			if words := p.Trace(action).Words; words == "" || words == action {
				t.Fatalf("%s: %q has no words", name, action)
			}
			gesture := parts[scene.Gesture](json.RawMessage(wildGesture(rng, shown, sketch)))
			if err := gesture.Check(); err != nil {
				t.Fatal(err)
			}
			gesture.Deciding = true
			if action := p.Sketch(gesture).Action; action != "" && env.Try(view, action).Legal {
				p.Trace(action)
				cautionOf(view, action)
			}
			if view.Hash() != before {
				t.Fatalf("%s: drawing changed the position before %q", name, action)
			}
		}
	}
}

func wildGesture(rng *rand.Rand, shown sceneParts, sketch sketchParts) []byte {
	pick := func(from ...string) string { return from[rng.IntN(len(from))] }
	tools, pieces := []string{"", "nonsense"}, []string{""}
	for _, tool := range sketch.Tools {
		tools = append(tools, tool.ID)
	}
	for _, piece := range shown.Pieces {
		pieces = append(pieces, piece.ID)
	}
	var marks []map[string]any
	for _, handle := range []string{"main", pick("turn", sketch.Next, pick(pieces...))}[rng.IntN(3)/2:] {
		at := [2]float64{(1.2*rng.Float64() - 0.1) * shown.Size[0], (1.2*rng.Float64() - 0.1) * shown.Size[1]}
		marks = append(marks, map[string]any{"handle": handle, "at": at, "on": pick("", pick(pieces...))})
	}
	card := pick(shown.Decision.Focus, shown.Decision.Focus, pick(append(shown.Decision.Ready, "")...), shown.Cards[rng.IntN(len(shown.Cards))].ID)
	return must(json.Marshal(map[string]any{"card": card, "tool": pick(tools...), "marks": marks}))
}

// parts reads a drawing as the page does, from its JSON.
func parts[T any](drawing any) (into T) {
	if err := recode(drawing, &into); err != nil {
		panic(err)
	}
	return into
}
