// Package blitzkrieg is an attack on a thinly held table, fought by detachments
// of infantry, vehicles, flyers and war engines. Seat 0 is the Attacker, and
// seat 1 the Defender, whose first detachments are hidden among dummies.
//
// The rule numbers in comments and refusals are those of docs/rules/blitzkrieg.md.
// The core rules follow Epic Remastered, by Eric Weston and contributors.
//
// It joins the packages under internal: rules, ai (the menu, features and script terms), picture and wild.
package blitzkrieg

import (
	"io/fs"
	"math/rand/v2"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/ai"
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/picture"
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	generator "github.com/sandtable/sandtable/env/blitzkrieg/internal/wild"
	"github.com/sandtable/sandtable/env/internal/wild"
	"github.com/sandtable/sandtable/env/kit/scene"
	"github.com/sandtable/sandtable/env/kit/sheet"
)

// New returns the rule set. Beside what any game ships, files holds units.yaml:
// the units that every army may field without describing them. It may be nil.
func New(files fs.FS) *env.Rules {
	checkArmy := rules.ArmyChecker(files)
	return wild.With(&env.Rules{
		Name:        rules.RulesName,
		Summary:     "An armoured attack on a thinly held table, against hidden defenders and their reserves",
		Version:     2,
		MenuVersion: 2,
		Dice:        true,
		Secrets:     true,
		Features:    ai.Features,
		Glossary:    ai.Glossary,
		Terms:       ai.Terms,
		Files:       files,
		Load: func(source env.Source) (env.Scenario, error) {
			s, err := rules.Load(source, checkArmy)
			return scenario{picture.Editor{Scenario: s}}, err
		},
		LoadArmy: sheet.ArmyLoader(rules.RulesName, checkArmy),
		LoadList: sheet.ListLoader(rules.RulesName, checkArmy, rules.ListOf),
	}, generator.Generator(ai.MaxMenu))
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

func (s *state) Units() []env.Unit                   { return s.ArmyUnits() }
func (s *state) Scene(viewer env.Seat) scene.Scene   { return s.picture().Scene(viewer) }
func (s *state) Sketch(g scene.Gesture) scene.Sketch { return s.picture().Sketch(g) }
func (s *state) Trace(action string) scene.Trace     { return s.picture().Trace(action) }
func (s *state) Caution(action string) scene.Caution { return s.picture().Caution(action) }
func (s *state) Plain(text string) string            { return s.picture().Plain(text) }

func (s *state) Opening() env.Topic {
	switch {
	case s.Turn > 1 || s.Stage > rules.ChoosingMover:
		return ""
	case s.Ask == rules.AskEdge:
		return env.Edge
	case s.Ask == rules.AskObjective:
		return "objectives"
	case s.Stage.Phase() == rules.SetUp:
		return env.Deployment
	case s.Stage == rules.ChoosingMover:
		return env.OrderOfPlay
	}
	return "first orders"
}

func (s *state) picture() *picture.State { return &picture.State{State: &s.State.State} }
