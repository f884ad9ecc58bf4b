package agents

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/search"
)

// A style is how the neural agent searches a game: its file search.yaml.
type style struct {
	Rules      string  `json:"rules"`
	Version    int     `json:"version"`
	Search     string  `json:"search" sheet:"oneof=tree|rollouts"`
	ValueScale float64 `json:"value_scale" sheet:"min=0.01,max=100"`
	Explore    float64 `json:"explore" sheet:"min=0.01,max=100"`
}

// style takes the options that amend the game's own style.
func (s *spec) style(rules *env.Rules) (style, error) {
	st := style{Version: 1, Search: "tree", ValueScale: 1, Explore: 1}
	text, err := shipped(rules, "search.yaml")
	if err == nil {
		err = env.File{Name: rules.Name + "/search.yaml", Text: text}.Decode(rules.Name, &st)
	} else if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	st.Search = s.word("search", st.Search, "tree", "rollouts")
	if scale, given := s.factor("value_scale"); given {
		st.ValueScale = scale
	}
	return st, err
}

func (st style) apply(settings *search.Settings) {
	settings.Method, settings.ValueScale, settings.Explore = search.Gumbel, float32(st.ValueScale), float32(st.Explore)
	if st.Search == "rollouts" {
		settings.Method = search.Rollouts
	}
}

func (st style) String() string {
	return fmt.Sprintf("%s value_scale=%.4g explore=%.4g", st.Search, st.ValueScale, st.Explore)
}
