// Package evolution is Battlefield Evolution and its World at War options: squad
// combat with single models on a free-measure table.
//
// It joins the packages under internal: rules, ai (the menu, features and script terms), picture and wild.
package evolution

import (
	"io/fs"
	"math/rand/v2"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/evolution/internal/ai"
	"github.com/sandtable/sandtable/env/evolution/internal/picture"
	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	generator "github.com/sandtable/sandtable/env/evolution/internal/wild"
	"github.com/sandtable/sandtable/env/internal/wild"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// New returns the rules of Battlefield Evolution. files holds what the game
// ships, and may be nil; its armoury.yaml has cards that any army may name.
func New(files fs.FS) *env.Rules {
	return newRules("evolution", "Battlefield Evolution: near-future squads and vehicles, with reactions", files, false)
}

// NewWorldAtWar is [New] with the four World at War options on, unless a
// scenario turns them off.
func NewWorldAtWar(files fs.FS) *env.Rules {
	return newRules("world-at-war",
		"World at War: Battlefield Evolution in 1944, with initiative and alternating activation", files, true)
}

func newRules(name, summary string, files fs.FS, atWar bool) *env.Rules {
	l := rules.NewLoader(name, files, atWar)
	return wild.With(&env.Rules{
		Name: name, Summary: summary, Version: 2, MenuVersion: 2, Dice: true,
		Features: ai.Features, Glossary: ai.Glossary, Terms: ai.Terms, Files: files,
		LoadArmy: l.LoadArmy, LoadList: l.LoadList,
		Load: func(source env.Source) (env.Scenario, error) {
			s, err := l.LoadScenario(source)
			return scenario{picture.Editor{Scenario: s}}, err
		},
	}, generator.Generator(atWar, ai.MostEntries))
}

// A scenario adds the layout editor to the rules' scenario, and starts states that have all three parts.
type scenario struct{ picture.Editor }

func (s scenario) Info() env.Info {
	info := s.Scenario.Info()
	info.MaxMenu = ai.MostEntries
	return info
}

func (s scenario) Draw(setup *rand.Rand) env.Scenario {
	return scenario{picture.Editor{Scenario: s.Scenario.Draw(setup)}}
}

func (s scenario) Start() env.State { return &state{ai.New(s.Scenario.Start())} }

// A state is a position with its menu and features, and its picture.
type state struct{ ai.State }

func (s *state) Copy(into env.State) env.State {
	c, ok := into.(*state)
	if !ok {
		c = new(state)
	}
	c.CopyFrom(&s.State)
	return c
}

func (s *state) Units() []env.Unit                   { return s.Roster() }
func (s *state) Scene(viewer env.Seat) scene.Scene   { return s.picture().Scene(viewer) }
func (s *state) Sketch(g scene.Gesture) scene.Sketch { return s.picture().Sketch(g) }
func (s *state) Trace(action string) scene.Trace     { return s.picture().Trace(action) }
func (s *state) Caution(action string) scene.Caution { return s.picture().Caution(action) }
func (s *state) Plain(text string) string            { return s.picture().Plain(text) }

func (s *state) Opening() env.Topic {
	switch {
	case s.Turn > 0:
		return ""
	case s.Phase == rules.Deploying:
		return env.Deployment
	}
	return env.OrderOfPlay
}

func (s *state) picture() *picture.State {
	return &picture.State{State: &s.State.State, Menu: s.menu}
}

func (s *state) menu() (actions []string) {
	for entry := range s.Menu() {
		actions = append(actions, s.Text(entry))
	}
	return actions
}
