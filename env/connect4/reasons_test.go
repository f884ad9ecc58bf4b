package connect4_test

import (
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

func TestReasons(t *testing.T) {
	game, err := games.New().Open("connect4", nil)
	if err != nil {
		t.Fatal(err)
	}
	// Each key is the columns played, and then the one to explain.
	for columns, want := range map[string]string{
		"4":       "lies on 7 of your open lines; cuts 7 of the opponent's",
		"1212121": "makes four in a line",
		"121211":  "blocks four in a line",
		"12121":   "threatens four next move",
		"33445":   "makes two threats that one disc cannot stop",
		"121217":  "lets the opponent make four",
	} {
		state, last := game.Scenario.Draw(env.Seed{}.Rand()).Start(), len(columns)-1
		for _, column := range columns[:last] {
			state.Step(int(column-'1'), nil, nil)
		}
		if got := strings.Join(state.(env.Explainer).Reasons(int(columns[last]-'1')), "; "); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q, want %q", columns, got, want)
		}
	}
}
