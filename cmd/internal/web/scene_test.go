package web

import (
	"encoding/json"
	"fmt"
	"iter"
	"math/rand/v2"
	"testing"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
)

var wargames = []string{"evolution", "world-at-war", "battle", "acw", "blitzkrieg"}

// positions yields the referee at each decision of the nth game of a run. The
// script plays, but one move in five is at random, to reach the rarer decisions.
func positions(t *testing.T, game env.Game, n int) iter.Seq[*env.Referee] {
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
			Buttons       []struct{ Label, Action string }
		}
	}
	sketchParts struct {
		Tools   []struct{ ID string }
		Buttons []struct{ Label, Action string }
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
			present(referee.View(referee.Seat().Other())).Scene(referee.Seat().Other(), false)
			view := referee.View(referee.Seat())
			before, p := view.Hash(), present(view)
			scene := parts[sceneParts](p.Scene(view.Seat(), true))
			_, drawing, _ := p.Sketch(fmt.Appendf(nil, `{"card":%q}`, scene.Decision.Focus), true)
			sketch := parts[sketchParts](drawing)
			buttons := append(sketch.Buttons, scene.Decision.Buttons...)
			if scene.Decision.Prompt == "" || len(buttons)+len(sketch.Tools) == 0 {
				t.Fatalf("%s: nothing leads to %q", name, view.Text(0))
			}
			for _, b := range buttons {
				if preview := env.Try(view, b.Action); !preview.Legal || b.Label == "" {
					t.Fatalf("%s: the button %q, %q: %v", name, b.Label, b.Action, preview.Refusal)
				}
			}
			action := view.Text(rng.IntN(view.Menu()))
			if words, _ := p.Trace(action); words == "" || words == action {
				t.Fatalf("%s: %q has no words", name, action)
			}
			if action, _, err := p.Sketch(wildGesture(rng, scene, sketch), true); err != nil {
				t.Fatal(err)
			} else if action != "" && env.Try(view, action).Legal {
				p.Trace(action)
			}
			if view.Hash() != before {
				t.Fatalf("%s: drawing changed the position before %q", name, action)
			}
		}
	}
}

func wildGesture(rng *rand.Rand, scene sceneParts, sketch sketchParts) []byte {
	pick := func(from ...string) string { return from[rng.IntN(len(from))] }
	tools, pieces := []string{"", "nonsense"}, []string{""}
	for _, tool := range sketch.Tools {
		tools = append(tools, tool.ID)
	}
	for _, piece := range scene.Pieces {
		pieces = append(pieces, piece.ID)
	}
	var marks []map[string]any
	for _, handle := range []string{"main", pick("turn", sketch.Next, pick(pieces...))}[rng.IntN(3)/2:] {
		at := [2]float64{(1.2*rng.Float64() - 0.1) * scene.Size[0], (1.2*rng.Float64() - 0.1) * scene.Size[1]}
		marks = append(marks, map[string]any{"handle": handle, "at": at, "on": pick("", pick(pieces...))})
	}
	card := pick(scene.Decision.Focus, scene.Decision.Focus, pick(append(scene.Decision.Ready, "")...), scene.Cards[rng.IntN(len(scene.Cards))].ID)
	return must(json.Marshal(map[string]any{"card": card, "tool": pick(tools...), "marks": marks}))
}
