// Package acw is a game of American Civil War regiments, with an optional army
// of zombies. Units are blocks with a facing on a free-measure table.
//
// It joins the packages under internal: rules, ai (the menu, features and script terms), picture and wild.
package acw

import (
	"io/fs"
	"math/rand/v2"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/acw/internal/ai"
	"github.com/sandtable/sandtable/env/acw/internal/picture"
	"github.com/sandtable/sandtable/env/acw/internal/rules"
	"github.com/sandtable/sandtable/env/acw/internal/wild"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// New returns the rules. The files are its scenarios, armies, prices, script and model, and may be nil.
func New(files fs.FS) *env.Rules {
	loader := rules.NewLoader(files)
	return wild.With(&env.Rules{
		Name:    rules.RulesName,
		Summary: "American Civil War regiments that wheel, volley, charge and rout, with zombies if you like",
		Version: 2, MenuVersion: 2, Dice: true,
		Features: ai.Features,
		Glossary: ai.Glossary,
		Terms:    ai.Terms,
		Files:    files,
		Load: func(source env.Source) (env.Scenario, error) {
			s, err := loader.Load(source)
			return scenario{picture.Editor{Scenario: s}}, err
		},
		LoadArmy: loader.LoadArmy,
		LoadList: loader.LoadList,
	}, ai.MaxMenu)
}

// A scenario adds the layout editor to the rules' scenario, and starts states that have all three parts.
type scenario struct{ picture.Editor }

func (s scenario) Info() env.Info {
	info := s.Scenario.Info()
	info.MaxMenu = ai.MaxMenu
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

func (s *state) Opening() env.Topic {
	switch s.Phase {
	case rules.RollingOff, rules.Choosing:
		return env.OrderOfPlay
	case rules.Deploying:
		return env.Deployment
	}
	return ""
}

func (s *state) picture() *picture.State { return &picture.State{State: &s.State.State} }
