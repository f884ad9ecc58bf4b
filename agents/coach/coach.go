// Package coach gives hints, and splits a game into luck and decisions.
//
// Both rest on an estimate of each position's value. A step's luck is the value
// after its real dice, less the mean value after fresh rolls of the same action.
// That is zero on average however poor the estimate is, so it can be taken from a
// result without bias (White and Bowling, "Learning a Value Analysis Tool for
// Agent Evaluation", 2009). A chance is an expected score: a draw counts as half.
package coach

import (
	"fmt"
	"io/fs"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/search"
)

// maxPlayoutSteps ends, as a draw, a playout in a game that need not end.
const maxPlayoutSteps = 100_000

// A Coach judges the games of one rule set. It is safe for concurrent use. [New] makes
// one from a spec; for a judge of your own, set both fields.
type Coach struct {
	Rules *env.Rules
	// Evaluator makes the judge of positions for one goroutine, with the dice that
	// it must use if it rolls any.
	Evaluator func(env.Dice) search.Evaluator
}

// New returns the coach that judges as an agent does: "neural", "mcts", or either
// with a model or script of its own. An empty spec means the best that the game
// ships: its model, or else its script, or else random playouts.
func New(rules *env.Rules, spec string) (*Coach, error) {
	switch {
	case spec != "":
	case ships(rules, "model.safetensors"):
		spec = "neural"
	case ships(rules, "script.json"):
		spec = "mcts"
	default:
		return &Coach{rules, func(dice env.Dice) search.Evaluator { return &playout{dice: dice} }}, nil
	}
	player, err := agents.New(spec, rules, agents.Options{})
	if err != nil {
		return nil, err
	}
	if player.Evaluator == nil {
		reason := fmt.Sprintf("it cannot judge a position of %s: that takes neural, or mcts with a script", rules.Name)
		return nil, &agents.SpecError{Spec: spec, Reason: reason}
	}
	return &Coach{rules, player.Evaluator}, nil
}

func ships(rules *env.Rules, name string) bool {
	if rules.Files == nil {
		return false
	}
	_, err := fs.Stat(rules.Files, name)
	return err == nil
}

// A playout judges a position by one random game from it.
type playout struct {
	dice   env.Dice
	state  env.State
	logits []float32
}

func (p *playout) Evaluate(state env.State) ([]float32, float32) {
	p.logits = append(p.logits[:0], make([]float32, state.Menu())...)
	p.state = state.Copy(p.state)
	for range maxPlayoutSteps {
		p.state.Step(p.dice.Roll(p.state.Menu(), "playout")-1, p.dice, nil)
		if p.state.Seat() == env.Nobody {
			return p.logits, float32(p.state.Result().Scores[state.Seat()])
		}
	}
	return p.logits, 0.5
}
