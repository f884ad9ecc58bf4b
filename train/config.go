package train

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/atomicfile"
	"github.com/sandtable/sandtable/env/games"
)

// The methods of self-play.
const (
	// PPO samples from the network and follows the policy gradient (Schulman et al., 2017).
	PPO = "ppo"
	// Search plays by Gumbel search and learns its improved policy (Danihelka et al., 2022).
	Search = "search"
)

// The opponents that are no agent specs.
const (
	// Self is the network itself.
	Self = "self"
	// Past is the network as it played earlier in the run, without search.
	Past = "past"
)

// A config is a settings file: how a run learns. docs/training.md describes each key.
// Checkpoints store the fields by name.
type config struct {
	Rules       string       `json:"rules"`
	Version     int          `json:"version"`
	Seed        string       `json:"seed"`
	Against     []string     `json:"against" sheet:"min=1,max=64"`
	Mix         []string     `json:"mix,omitempty" sheet:"max=64"`
	Method      string       `json:"method" sheet:"oneof=ppo|search"`
	Network     nn.Shape     `json:"network"`
	Batch       int          `json:"batch" sheet:"min=16,max=8192"`
	Rate        float64      `json:"rate" sheet:"min=0"`
	Settle      int          `json:"settle" sheet:"min=1"`
	Earlier     int          `json:"earlier,omitempty" sheet:"min=0"`
	ValueWeight float64      `json:"value_weight" sheet:"min=0"`
	PPO         ppoConfig    `json:"ppo"`
	Search      searchConfig `json:"search"`
}

type ppoConfig struct {
	Decisions int     `json:"decisions" sheet:"min=16,max=1000000"`
	Reuse     int     `json:"reuse" sheet:"min=1,max=64"`
	Lambda    float64 `json:"lambda" sheet:"min=0,max=1"`
	Entropy   float64 `json:"entropy" sheet:"min=0"`
	Anneal    float64 `json:"anneal" sheet:"min=0,max=2"`
	Explore   float64 `json:"explore" sheet:"min=0,max=1"`
}

type searchConfig struct {
	Decisions   int     `json:"decisions" sheet:"min=16,max=1000000"`
	Reuse       int     `json:"reuse" sheet:"min=1,max=64"`
	Lambda      float64 `json:"lambda" sheet:"min=0,max=1"`
	Window      int     `json:"window" sheet:"min=16,max=1000000"`
	Simulations int     `json:"simulations" sheet:"min=2,max=100000"`
	ValueScale  float64 `json:"value_scale" sheet:"min=0.001,max=100"`
}

var defaultConfig = config{
	Version: 1, Against: []string{Self}, Method: PPO,
	Network: nn.Shape{Entity: 32, Trunk: 64, Entry: 32}, Batch: 512, Rate: 0.004, Settle: 500_000, ValueWeight: 8,
	PPO:    ppoConfig{Decisions: 4096, Reuse: 2, Lambda: 0.85, Entropy: 0.05},
	Search: searchConfig{Decisions: 2048, Reuse: 4, Lambda: 0.8, Window: 32768, Simulations: 16, ValueScale: 1},
}

// shippedConfig is the default config as a rule set amends it.
func shippedConfig(rules *env.Rules) (config, error) {
	r := defaultConfig
	r.Rules, r.Against = rules.Name, slices.Clone(r.Against)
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

// amended returns the config with what the settings ask for.
func (r config) amended(s Settings) (config, error) {
	r.Against, r.Mix = slices.Clone(r.Against), slices.Clone(r.Mix)
	if s.File.Text != nil {
		if err := s.File.Decode(s.Game.Rules.Name, &r); err != nil {
			return r, err
		}
	}
	r.Seed, r.Method = cmp.Or(s.Seed, r.Seed), cmp.Or(s.Method, r.Method)
	r.Rate = cmp.Or(s.Rate, r.Rate)
	if s.Network != (nn.Shape{}) {
		s.Network.EntryValues = s.Network.EntryValues || r.Network.EntryValues
		r.Network = s.Network
	}
	if len(s.Against) > 0 {
		r.Against = s.Against
	}
	if len(s.Mix) > 0 {
		r.Mix = s.Mix
	}
	if r.Method != PPO && r.Method != Search {
		return r, fmt.Errorf("the method is %s or %s, not %q", PPO, Search, r.Method)
	}
	return r, nil
}

// difference names the first key whose value differs between two configs, with
// the value of the first. It is empty if they agree.
func (r config) difference(other config) string {
	ours, theirs := reflect.ValueOf(r), reflect.ValueOf(other)
	for field, value := range ours.Fields() {
		if fmt.Sprint(value) != fmt.Sprint(theirs.FieldByIndex(field.Index)) {
			key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			return fmt.Sprintf("%s: %+v", key, value)
		}
	}
	return ""
}

// write saves the config as a settings file that repeats the run.
func (r config) write(path string, rules *env.Rules) error {
	text, err := json.Marshal(r)
	if err == nil {
		text, err = games.Sheet{Rules: rules, JSON: text}.YAML()
	}
	if err != nil {
		return err
	}
	return atomicfile.Write(path, text, 0o666)
}

// decisions is about how many samples an iteration plays, and epochs how often each is learned from.
func (r config) decisions() (decisions, epochs int) {
	if r.Method == Search {
		return r.Search.Decisions, r.Search.Reuse
	}
	return r.PPO.Decisions, r.PPO.Reuse
}

func (r config) lambda() float32 {
	if r.Method == Search {
		return float32(r.Search.Lambda)
	}
	return float32(r.PPO.Lambda)
}

// decay is the share of the first learning rate that is left after so many samples. It
// has no horizon: it falls as their root, once past Settle.
func (r config) decay(samples int) float64 {
	return 1 / math.Sqrt(1+float64(r.Earlier+samples)/float64(r.Settle))
}

func (r config) rate(samples int) float64 { return r.Rate * r.decay(samples) }

// entropy is the weight of PPO's bonus after so many samples.
func (r config) entropy(samples int) float64 {
	return r.PPO.Entropy * math.Pow(r.decay(samples), r.PPO.Anneal)
}

// averaged is about how many of a run's iterations so far the played weights are an average over: a tenth of
// all its training. A run from a trained model would otherwise be noisier than that model, and so weaker.
// It averages over half of its own at most, or it would hardly move.
func (r config) averaged(iterations int) float32 {
	const share, mostOfOwn = 0.1, 0.5
	decisions, _ := r.decisions()
	return min(share*float32(iterations+r.Earlier/decisions), mostOfOwn*float32(iterations))
}
