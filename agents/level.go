package agents

import (
	"encoding/json"
	"fmt"

	"github.com/sandtable/sandtable/env"
)

// levels holds the options of level1 and up, which all play the shipped network.
// The low ones draw from its policy, so that their mistakes are moves that it
// nearly liked.
var levels = []string{
	"sims=0,temperature=4.5",
	"sims=0,temperature=2.2",
	"sims=0",
	"sims=32",
	"sims=256",
}

func levelName(i int) string { return fmt.Sprintf("level%d", i+1) }

func newLevel(s *spec, i int, rules *env.Rules) (*Player, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	return newNeural(parseSpec(s.text, levels[i], ""), rules)
}

// A Level is one of the fixed difficulty levels.
type Level struct {
	// Spec is its name, from "level1".
	Spec string
	// Rated is set if the game ships a rating of this very player. Elo is then on
	// the scale whose zero is scripted, and Error is its 95% half-width.
	Rated      bool
	Elo, Error float64
}

// Levels returns a game's levels, the weakest first, or none if it ships no model.
func Levels(rules *env.Rules) []Level {
	// The file is by identity, so a rating does not outlive its model, menu or search.
	var ratings map[string]struct{ Elo, Error float64 }
	if text, err := shipped(rules, "levels.json"); err != nil || json.Unmarshal(text, &ratings) != nil {
		ratings = nil
	}
	var all []Level
	for i := range levels {
		player, err := New(levelName(i), rules, Options{})
		if err != nil {
			return nil
		}
		rating, rated := ratings[player.Identity]
		all = append(all, Level{Spec: player.Spec, Rated: rated, Elo: rating.Elo, Error: rating.Error})
	}
	return all
}
