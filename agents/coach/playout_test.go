package coach

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/search"
)

// smug plays as a network does, and always gives seat 0 the same chance.
type smug struct {
	*nn.Judge
	chance float32
}

func (s smug) Evaluate(state env.State) ([]float32, float32) {
	logits, _ := s.Judge.Evaluate(state)
	return logits, env.ScoreFor(state.Seat(), s.chance)
}

func TestAHintPlaysOutWhatTheValueGetsWrong(t *testing.T) {
	game, c := open("pig")
	state := decisions(game.Rules, selfPlay(game, "scripted", "playouts")(0), 1)[0]
	right := must(c.Hint(t.Context(), state))
	if right[0].Playouts != 0 {
		t.Errorf("a sound value is overruled: %+v", right)
	}
	network := c.Evaluator
	c.Evaluator = func(dice env.Dice) search.Evaluator { return smug{network(dice).(*nn.Judge), 0.03} }
	for _, o := range must(c.Hint(t.Context(), state)) {
		told := slices.ContainsFunc(o.Reasons, func(reason string) bool { return strings.Contains(reason, "playing it out") })
		if math.Abs(o.Chance-right[0].Chance) > 0.15 || o.Playouts < 100 || !told {
			t.Errorf("the true chance is about %.2f, and the hint has %+v", right[0].Chance, o)
		}
	}
}

func TestPlayoutsReorderOnlyWhatTheyProve(t *testing.T) {
	for _, c := range []struct {
		scores []float64
		first  string
		chance float64
	}{
		{[]float64{0.50, 0.58}, "a", 0.56},
		{[]float64{0.18, 0.23}, "a", 0.21},
		{[]float64{0.01, 0.64}, "b", 0.64},
	} {
		options := []Option{{Action: "a", Chance: 0.56}, {Action: "b", Chance: 0.55}}
		if correct(options, c.scores, 128); options[0].Action != c.first || math.Abs(options[0].Chance-c.chance) > 1e-9 {
			t.Errorf("the scores %v give %+v", c.scores, options)
		}
	}
}
