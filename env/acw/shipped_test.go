package acw_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// uses returns the kinds of terrain, the types of unit and the special rules in some draws of a scenario.
func uses(t *testing.T, name string, draws int) (words []string) {
	game, rng := open(t, "acw/"+name), env.Seed{}.Rand()
	for range draws {
		var view struct {
			Terrain []struct{ Kind string }
			Units   []struct {
				Type, Blast string
				Special     []string `json:"special_rules"`
			}
		}
		text, _ := json.Marshal(game.Scenario.Draw(rng).Start().View())
		if err := json.Unmarshal(text, &view); err != nil {
			t.Fatal(err)
		}
		for _, p := range view.Terrain {
			words = append(words, p.Kind)
		}
		for _, u := range view.Units {
			words = append(append(words, u.Type), u.Special...)
			if u.Blast != "none" {
				words = append(words, "blast")
			}
		}
	}
	return words
}

func TestEveryRuleIsShippedAndDrawn(t *testing.T) {
	game := open(t, "acw/crossroads")
	wanted := strings.Fields("militia line veteran cavalry officer cannon zombie shambling skirmish elite inspiring reload blast")
	for _, kind := range game.Scenario.(interface{ Kinds() []scene.Kind }).Kinds() {
		if kind.Name != "objective" {
			wanted = append(wanted, kind.Name)
		}
	}
	var shipped []string
	for _, name := range games.Scenarios(game.Rules) {
		if name != "wild" {
			shipped = append(shipped, uses(t, name, 1)...)
		}
	}
	drawn := uses(t, "wild", 20)
	for _, word := range wanted {
		if !slices.Contains(shipped, word) || !slices.Contains(drawn, word) {
			t.Errorf("%q is missing from the shipped scenarios or from the wild ones", word)
		}
	}
}
