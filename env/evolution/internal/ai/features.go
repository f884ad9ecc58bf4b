package ai

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
)

// Features names the columns of an observation.
var Features = env.Features{
	Globals: feature.Names[globalRow](), Entities: feature.Names[entityRow](), Menu: feature.Names[menuRow](),
}

// Glossary explains the features.
var Glossary = env.Glossary{
	Words: "Worth is points, scaled so that the mean unit has 4. Harm is the worth that an attack is expected " +
		"to destroy. A lead is the deciding seat's figure less the foe's. The count is the comparison of objectives " +
		"at the turn limit. Drawn fire is what enemies could do to a unit and not as well to its friends. " +
		"A figure that is over a typical value is capped at 2.",
	Globals:  feature.About[globalRow](),
	Entities: feature.About[entityRow](),
	Menu:     feature.About[menuRow](),
}

func (s *State) Observe(obs *env.Observation) {
	obs.Reset()
	estimates, w := s.EstimateMenu(), s.Overview()
	best := BestOffer(estimates)
	obs.Globals = feature.Append(obs.Globals, &globalRow{
		w.features(), w.forecastFeatures(), best.features(), s.optionFeatures(),
	})

	// rows maps a unit to its row, as the destroyed have none.
	rows, count, actor := s.Cache.rows[:0], int32(0), s.Summary(s.subject()).at
	for i := range s.Units {
		rows = append(rows, env.NoEntity)
		if s.Units[i].Alive > 0 {
			rows[i] = count
			count++
			e := s.unitEntity(&s.Units[i], actor)
			obs.Entities = feature.Append(obs.Entities, new(e.features()))
		}
	}
	for i, at := range s.Objectives {
		e := entity{
			objective: 1, contest: w.contests[i], grip: s.forecastObjectives().grip(s.forecastObjectives().lead[i]),
		}
		s.locate(&e, at, actor)
		obs.Entities = feature.Append(obs.Entities, new(e.features()))
	}
	s.Cache.rows = rows

	for i := range estimates {
		obs.Menu = feature.Append(obs.Menu, new(estimates[i].features()))
		obs.Links = append(obs.Links, s.link(&s.Entries[i], count))
	}
}

// subject returns the unit that the menu is mostly about.
func (s *State) subject() *rules.Unit {
	if u := &s.Units[s.Entries[0].Unit]; u.Alive > 0 {
		return u
	}
	// Only the choice of order names no unit.
	for i := range s.Units {
		if s.Units[i].Alive > 0 {
			return &s.Units[i]
		}
	}
	panic("a game goes on without models")
}

// link points an entry at its unit, and at its target or the objective that it heads for.
func (s *State) link(a *MenuEntry, unitRows int32) env.Link {
	link := env.Link{Actor: s.Cache.rows[a.Unit], Target: env.NoEntity}
	switch {
	case s.Phase < rules.Deploying:
		link.Actor = env.NoEntity
	case a.Verb == rules.DoShoot || a.Verb == rules.DoCharge || a.Target.Number > 0:
		link.Target = s.Cache.rows[a.Target.Unit]
	case a.Purpose == toObjective:
		for i, at := range s.Objectives {
			if link.Target == env.NoEntity || a.At.Dist2(at) < a.At.Dist2(s.Objectives[link.Target-unitRows]) {
				link.Target = unitRows + int32(i)
			}
		}
	}
	return link
}

// scaled brings a figure that is mostly below a typical value to about 1, and caps it at 2.
func scaled(x, typical float32) float32 { return feature.Cap(x*(1/typical), 2) }

// bounded keeps a figure in range however strong a player's own cards are.
func bounded(x float32) float32 { return feature.Cap(x, feature.Widest) }
