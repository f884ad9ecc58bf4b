package agents

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"

	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/agents/script"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/search"
)

const defaultNeuralSimulations = 64

// openingTemperature varies an opening. At 1 that costs two points of score in battle.
const openingTemperature = 0.5

// LoadModel reads a model file for a rule set or, if the path is empty, the model that it ships.
func LoadModel(path string, rules *env.Rules) (*nn.Model, error) {
	var model *nn.Model
	var err error
	if path != "" {
		model, err = nn.ReadFile(path)
	} else if content, missing := shipped(rules, "model.safetensors"); errors.Is(missing, fs.ErrNotExist) {
		err = fmt.Errorf("%s ships no model: make one with the train command", rules.Name)
	} else if err = missing; err == nil {
		model, err = nn.Read(content)
	}
	if err != nil {
		return nil, err
	}
	return model.For(rules)
}

// model is LoadModel for the path that a spec gives.
func (s *spec) model(path string, rules *env.Rules) (*nn.Model, error) {
	if path != "" && s.brought != nil {
		model, err := nn.Read(s.brought["model"])
		if err != nil {
			return nil, err
		}
		return model.For(rules)
	}
	model, err := LoadModel(path, rules)
	if err == nil && path != "" {
		s.files["model"], err = model.Bytes()
	}
	return model, err
}

func newNeural(s *spec, rules *env.Rules) (*Player, error) {
	budget, settings := s.searchOptions(defaultNeuralSimulations)
	config, err := s.searchConfig(rules)
	if err != nil {
		return nil, err
	}
	config.apply(&settings)
	temperature, given := s.factor("temperature")
	if given && budget != (search.Budget{}) {
		s.failf("temperature goes with sims=0")
	}
	varied := s.word("opening", "best", "best", "varied") == "varied"
	path, err := s.path("model")
	if err != nil {
		return nil, err
	}
	model, err := s.model(path, rules)
	if err != nil {
		return nil, fmt.Errorf("agent %q: %w", s.text, err)
	}
	widths := struct{ entity, trunk, entry int }{model.Shape.Entity, model.Shape.Trunk, model.Shape.Entry}
	content, err := binary.Append(fmt.Append(nil, widths), binary.LittleEndian, model.Weights)
	if err != nil {
		return nil, err
	}
	reads := model.Reads()
	s.evaluator = func(env.Dice) search.Evaluator { return model.Judge().Skipping(reads) }
	identity := "neural model=" + hash(content)
	if varied {
		identity += fmt.Sprint(" opening=", openingTemperature)
	}
	if budget == (search.Budget{}) {
		return s.player(fmt.Sprintf("%s sims=0 temperature=%.4g", identity, temperature), rules, func() Agent {
			return &bare{judge: model.Judge().Skipping(reads), temperature: float32(temperature), varied: varied}
		})
	}
	return s.player(searchIdentity(identity+" "+config.String(), budget, settings), rules, func() Agent {
		return &searching{searcher: search.New(rules, settings, s.evaluator), budget: budget, varied: varied}
	})
}

// bare plays a network without search: the entry that it likes best or, at a
// temperature above zero, a draw from its policy.
type bare struct {
	builtIn
	judge       *nn.Judge
	temperature float32
	// varied has it draw from the policy in the opening, whatever the temperature.
	varied bool
	rng    *rand.Rand
}

func (a *bare) Start(_ context.Context, seating Seating) error {
	if a.temperature > 0 || a.varied {
		a.rng = seating.Seed.Rand()
	}
	return nil
}

func (a *bare) Act(_ context.Context, decision Decision) (Choice, error) {
	logits, value := a.judge.Evaluate(decision.View)
	temperature := a.temperature
	if a.varied && decision.Opening {
		temperature = max(temperature, openingTemperature)
	}
	if temperature == 0 {
		return Choice{Entry: script.Best(logits), Value: float64(value)}, nil
	}
	for i := range logits {
		logits[i] /= temperature
	}
	return Choice{Entry: nn.Draw(logits, a.rng), Value: float64(value)}, nil
}
