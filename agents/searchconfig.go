package agents

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/search"
)

// A searchConfig is how the neural agent searches a game. A game may amend it in its file search.yaml.
type searchConfig struct {
	Rules      string  `json:"rules"`
	Version    int     `json:"version"`
	Search     string  `json:"search" sheet:"oneof=tree|rollouts"`
	ValueScale float64 `json:"value_scale" sheet:"min=0.01,max=100"`
	Explore    float64 `json:"explore" sheet:"min=0.01,max=100"`
}

// searchConfig takes the options that amend the game's own.
func (s *spec) searchConfig(rules *env.Rules) (searchConfig, error) {
	config := searchConfig{Version: 1, Search: "tree", ValueScale: 1, Explore: 1}
	if isWargame(rules) {
		config.Search = "rollouts"
	} else if !rules.Dice && !rules.Secrets {
		config.Explore = 0.5 // Values without luck need fewer second looks.
	}
	text, err := shipped(rules, "search.yaml")
	if err == nil {
		err = env.File{Name: rules.Name + "/search.yaml", Text: text}.Decode(rules.Name, &config)
	} else if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	config.Search = s.word("search", config.Search, "tree", "rollouts")
	if scale, given := s.factor("value_scale"); given {
		config.ValueScale = scale
	}
	return config, err
}

func (config searchConfig) apply(settings *search.Settings) {
	settings.Method, settings.Wary, settings.PUCT = search.Gumbel, true, true
	settings.ValueScale, settings.Explore = float32(config.ValueScale), float32(config.Explore)
	if config.Search == "rollouts" {
		settings.Method = search.Rollouts
	}
}

func (config searchConfig) String() string {
	return fmt.Sprintf("%s value_scale=%.4g explore=%.4g wary", config.Search, config.ValueScale, config.Explore)
}

// isWargame reports whether a game has entities, and dice or secrets.
func isWargame(rules *env.Rules) bool {
	return len(rules.Features.Entities) > 0 && (rules.Dice || rules.Secrets)
}
