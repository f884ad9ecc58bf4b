package advice

import (
	"math"
	"testing"

	"github.com/sandtable/sandtable/env"
)

func TestOpeningsFindWhatTheAgentMisses(t *testing.T) {
	answer := must(Openings{Setting: toySetting(3000, "first: 0.5\nhill: 0.6")}.Ask(t.Context()))
	if len(answer.Questions) != 3 || answer.Questions[2].Seat != 1 || answer.Questions[2].Choices[0].Action != "first" {
		t.Fatal(answer)
	}
	// Log-odds of 0.5 are a score of 62%, and with both hills 85%.
	first, second := answer.Choices[0], answer.Choices[1]
	if first.Action != "first" || first.Own || !second.Own || !answer.Questions[0].Clear ||
		math.Abs(first.Score.Score-0.62) > 1.5*first.ScoreError || math.Abs(second.Score.Score-0.38) > 1.5*second.ScoreError {
		t.Error(answer)
	}
	deployment, _ := answer.Deployment()
	best := deployment.Choices[0]
	if best.Action != "hill; hill" || math.Abs(best.Score.Score-0.85) > 1.5*best.ScoreError || best.Position.(*toyState).hills != 2 {
		t.Error(answer)
	}
}

func TestOpeningsStartAfterTheSetUp(t *testing.T) {
	setting := toySetting(100, "")
	setting.Game = must(setting.Game.After([]env.Step{{Action: "roll", Dice: []int{1}}, {Action: "first"}}))
	if answer := must(Openings{Setting: setting}.Ask(t.Context())); len(answer.Questions) != 1 || answer.Questions[0].Topic != env.Deployment {
		t.Error(answer)
	}
	if answer, err := (Openings{Setting: setting, Seats: []env.Seat{1}}).Ask(t.Context()); answer != nil || err == nil {
		t.Error(answer, err)
	}
}

func TestASeatIsGivenBothRollOffs(t *testing.T) {
	// With this seed, it wins both only after a dozen tries.
	setting := realSetting("battle", "random", 20)
	setting.Seed = env.ParseSeed("28")
	if answer := must(Openings{Setting: setting, Seats: []env.Seat{0}}.Ask(t.Context())); len(answer.Questions) != 4 {
		t.Error(answer)
	}
}
