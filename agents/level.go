package agents

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/jsonfile"
)

// levels holds the options of level1 and up, which all play the shipped network.
// The low ones draw from its policy, so that their mistakes are moves that it
// nearly liked.
var levels = []string{
	"sims=0,temperature=8",
	"sims=0,temperature=3.5",
	"sims=0",
	"sims=32",
	"sims=256",
}

func levelName(i int) string { return fmt.Sprintf("level%d", i+1) }

func newLevel(s *spec, i int, rules *env.Rules) (*Player, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	options := levels[i]
	if isWargame(rules) && !strings.Contains(options, "temperature") {
		options += ",opening=varied"
	}
	return newNeural(parseSpec(s.text, options, ""), rules)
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
// If their ratings cannot be read, it returns them unrated, with the cause.
func Levels(rules *env.Rules) ([]Level, error) {
	ratings, unread := shippedRatings(rules)
	if unread != nil {
		unread = fmt.Errorf("%s's levels.json: %w", rules.Name, unread)
	}
	var all []Level
	for i := range levels {
		player, err := New(levelName(i), rules, Options{})
		if err != nil {
			break
		}
		level := ratings[player.Identity]
		level.Spec = player.Spec
		all = append(all, level)
	}
	return all, unread
}

// shippedRatings reads levels.json, which is a league's export. The ratings are by
// identity, so that none outlives its model, menu or search.
func shippedRatings(rules *env.Rules) (map[string]Level, error) {
	var export struct {
		Version  int
		Entrants []struct {
			Identity   string
			Elo, Error *float64
		}
	}
	text, err := shipped(rules, "levels.json")
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if err := jsonfile.Unmarshal(text, &export); err != nil {
		return nil, err
	}
	if export.Version != 1 {
		return nil, fmt.Errorf("its version is %d, and this release reads version 1", export.Version)
	}
	ratings := map[string]Level{}
	for _, entrant := range export.Entrants {
		if entrant.Elo != nil && entrant.Error != nil {
			ratings[entrant.Identity] = Level{Rated: true, Elo: *entrant.Elo, Error: *entrant.Error}
		}
	}
	return ratings, nil
}
