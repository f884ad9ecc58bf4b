// Package wild adds wild scenarios to a wargame. A file with "wild: true" stands for a whole scenario, drawn
// afresh for each game: cards, armies, table and options. What is drawn is an ordinary scenario file, which goes
// through the game's own loader and into the game's record.
package wild

import (
	"encoding/json"
	"math/rand/v2"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/strict"
)

// Keys is a mapping of a scenario file. Its values are anything that marshals as JSON.
type Keys = map[string]any

// A Generator draws one game's wild scenarios.
type Generator struct {
	// Draw returns the keys of a scenario file but for "rules" and "name". One that the loader refuses is drawn again.
	Draw func(*rand.Rand) Keys
	// Most bounds MaxEntities, MaxModels, MaxMenu and MaxSteps. A scenario that exceeds it is drawn again.
	Most env.Info
}

// tries bounds the draws for one game.
const tries = 40

// With returns rules that also load wild scenarios.
func With(rules *env.Rules, g Generator) *env.Rules {
	with := *rules
	with.Load = func(source env.Source) (env.Scenario, error) {
		root, err := strict.Parse(source.Name, source.Text)
		if err != nil || !root.Has("wild") {
			return rules.Load(source)
		}
		s := &scenario{rules: rules, generator: g}
		return s, s.read(source)
	}
	return &with
}

// A file is a wild scenario as written.
type file struct {
	strict.Mark
	Rules       string `json:"rules"`
	Name        string `json:"name,omitempty" sheet:"max=60"`
	Description string `json:"description,omitempty" sheet:"max=1000"`
	Wild        bool   `json:"wild"`
}

type scenario struct {
	file
	rules     *env.Rules
	generator Generator
	// armies, if set, are fielded in place of drawn ones.
	armies []env.File
	// reserve is a scenario that is known to load, for a game in which no other does.
	reserve env.Scenario
}

func (s *scenario) read(source env.Source) error {
	var written struct {
		file
		Armies *[2]strict.Mark `json:"armies"`
	}
	if err := source.Decode(s.rules.Name, &written); err != nil {
		return err
	}
	s.file, s.armies = written.file, source.Armies
	if !s.Wild {
		return s.At("wild").Errorf("wild: leave it out of a scenario that is not wild")
	}
	if len(s.armies) == 0 && written.Armies != nil {
		for _, at := range written.Armies {
			army, err := openArmy(source, at)
			if err != nil {
				return err
			}
			s.armies = append(s.armies, army)
		}
	}
	return s.drawReserve()
}

// openArmy returns the army that is written at a mark, or named there.
func openArmy(source env.Source, at strict.Mark) (env.File, error) {
	if at.IsMapping() || source.OpenArmy == nil {
		text, err := at.Marshal()
		return env.File{Name: source.Name, Text: text}, err
	}
	army, err := source.OpenArmy(at.Text())
	if err != nil {
		return army, at.Errorf("%w", err)
	}
	return army, nil
}

// drawReserve finds a first scenario that loads, and makes room in the bounds for armies that are not drawn.
func (s *scenario) drawReserve() (err error) {
	rng, most := env.Seed{}.Rand(), &s.generator.Most
	for range tries {
		s.reserve, err = s.load(rng)
		if err != nil {
			continue
		}
		if info := s.reserve.Info(); len(s.armies) > 0 || !within(info, *most) {
			most.MaxEntities, most.MaxSteps = most.MaxEntities+info.MaxEntities, most.MaxSteps+2*info.MaxSteps
			most.MaxMenu, most.MaxModels = max(most.MaxMenu, info.MaxMenu), most.MaxModels+info.MaxModels
		}
		return nil
	}
	return err
}

func (s *scenario) load(setup *rand.Rand) (env.Scenario, error) {
	keys := s.generator.Draw(setup)
	keys["rules"] = s.rules.Name
	if s.Name != "" {
		keys["name"] = s.Name
	}
	text, err := json.Marshal(keys)
	if err != nil {
		return nil, err
	}
	return s.rules.Load(env.Source{File: env.File{Name: "a wild scenario", Text: text}, Armies: s.armies})
}

func within(info, most env.Info) bool {
	return info.MaxEntities <= most.MaxEntities && info.MaxModels <= most.MaxModels &&
		info.MaxMenu <= most.MaxMenu && info.MaxSteps <= most.MaxSteps
}

func (s *scenario) Info() env.Info { return s.generator.Most }

func (s *scenario) Draw(setup *rand.Rand) env.Scenario {
	for range tries {
		drawn, err := s.load(setup)
		if err == nil && within(drawn.Info(), s.generator.Most) {
			return drawn.Draw(setup)
		}
	}
	return s.reserve.Draw(setup)
}

func (s *scenario) Start() env.State { panic("a wild scenario must be drawn before it starts") }

func (s *scenario) MarshalJSON() ([]byte, error) {
	var armies []json.RawMessage
	for _, army := range s.armies {
		text, err := s.rules.LoadArmy(army)
		if err != nil {
			return nil, err
		}
		armies = append(armies, text)
	}
	return json.Marshal(struct {
		file
		Armies []json.RawMessage `json:"armies,omitempty"`
	}{s.file, armies})
}
