package pig_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/pig"
)

func TestRules(t *testing.T) {
	for _, c := range []struct {
		action string
		rolls  []int
		view   string
		seat   env.Seat
	}{
		{"roll", []int{4}, `{"scores":[80,7],"turn_total":19}`, 0},
		{"roll", []int{1}, `{"scores":[80,7],"turn_total":0}`, 1},
		{" Hold", nil, `{"scores":[95,7],"turn_total":0}`, 1},
		{"roll", []int{5}, `{"scores":[100,7],"turn_total":0}`, env.Nobody},
	} {
		state, dice := pig.Position(80, 7, 15), &env.FixedDice{Rolls: c.rolls}
		if err := state.Play(c.action, dice, nil); err != nil || dice.Err() != nil {
			t.Fatal(err, dice.Err())
		}
		if view, _ := json.Marshal(state.View()); string(view) != c.view || state.Seat() != c.seat {
			t.Errorf("%s %v gives %s, with seat %d to decide", c.action, c.rolls, view, state.Seat())
		}
		if c.seat == env.Nobody && state.Result().Scores != [2]float64{1, 0} {
			t.Errorf("the result is %v", state.Result())
		}
	}
}

func TestOdds(t *testing.T) {
	state := pig.Position(80, 7, 15)
	want := []env.Odds{{Label: "chance to lose the turn total", Value: 1.0 / 6}, {Label: "chance to win now", Value: 2.0 / 6}}
	if roll, hold := env.Try(state, "roll").Odds, env.Try(state, "hold").Odds; !slices.Equal(roll, want) || hold != nil {
		t.Errorf("the odds are %v and %v", roll, hold)
	}
}
