package train

import (
	"errors"
	"fmt"
	"io/fs"
	"math"

	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/env"
)

// The methods of self-play.
const (
	// PPO samples from the network and follows the policy gradient (Schulman et al., 2017).
	PPO = "ppo"
	// Search plays by Gumbel search and learns its improved policy (Danihelka et al., 2022).
	Search = "search"
)

// A recipe is how a run learns. docs/training.md describes each field.
type recipe struct {
	Method      string       `json:"method" sheet:"oneof=ppo|search"`
	Network     nn.Shape     `json:"network"`
	Batch       int          `json:"batch" sheet:"min=16,max=8192"`
	Rate        float64      `json:"rate" sheet:"min=0"`
	Settle      int          `json:"settle" sheet:"min=1"`
	ValueWeight float64      `json:"value_weight" sheet:"min=0"`
	PPO         ppoRecipe    `json:"ppo"`
	Search      searchRecipe `json:"search"`
}

type ppoRecipe struct {
	Decisions int     `json:"decisions" sheet:"min=16,max=1000000"`
	Reuse     int     `json:"reuse" sheet:"min=1,max=64"`
	Lambda    float64 `json:"lambda" sheet:"min=0,max=1"`
	Entropy   float64 `json:"entropy" sheet:"min=0"`
}

type searchRecipe struct {
	Decisions   int     `json:"decisions" sheet:"min=16,max=1000000"`
	Reuse       int     `json:"reuse" sheet:"min=1,max=64"`
	Lambda      float64 `json:"lambda" sheet:"min=0,max=1"`
	Window      int     `json:"window" sheet:"min=16,max=1000000"`
	Simulations int     `json:"simulations" sheet:"min=2,max=100000"`
	ValueScale  float64 `json:"value_scale" sheet:"min=0.001,max=100"`
}

var defaultRecipe = recipe{
	Method: PPO, Network: nn.Shape{Entity: 32, Trunk: 64, Entry: 32},
	Batch: 256, Rate: 0.003, Settle: 500_000, ValueWeight: 1,
	PPO:    ppoRecipe{Decisions: 4096, Reuse: 1, Lambda: 0.9, Entropy: 0.05},
	Search: searchRecipe{Decisions: 2048, Reuse: 4, Lambda: 0.8, Window: 32768, Simulations: 16, ValueScale: 1},
}

// shippedRecipe is the default recipe as a rule set amends it.
func shippedRecipe(rules *env.Rules) (recipe, error) {
	r := defaultRecipe
	if rules.Files == nil {
		return r, nil
	}
	text, err := fs.ReadFile(rules.Files, "training.yaml")
	if errors.Is(err, fs.ErrNotExist) {
		return r, nil
	}
	if err == nil {
		err = env.File{Name: rules.Name + "/training.yaml", Text: text}.Decode(rules.Name, &r)
	}
	return r, err
}

// amended returns the recipe with what the settings ask for.
func (r recipe) amended(s Settings) (recipe, error) {
	if s.Recipe.Text != nil {
		if err := s.Recipe.Decode(s.Game.Rules.Name, &r); err != nil {
			return r, err
		}
	}
	if s.Method != "" {
		r.Method = s.Method
	}
	if r.Method != PPO && r.Method != Search {
		return r, fmt.Errorf("the method is %s or %s, not %q", PPO, Search, r.Method)
	}
	return r, nil
}

// decisions is about how many samples an iteration plays, and reuse how often each is learned from.
func (r recipe) decisions() (decisions, reuse int) {
	if r.Method == Search {
		return r.Search.Decisions, r.Search.Reuse
	}
	return r.PPO.Decisions, r.PPO.Reuse
}

// rate is the learning rate after so many samples. It has no horizon: it falls
// as their root, once past Settle.
func (r recipe) rate(samples int) float64 {
	return r.Rate / math.Sqrt(1+float64(samples)/float64(r.Settle))
}
