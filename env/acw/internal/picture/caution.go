package picture

import (
	"github.com/sandtable/sandtable/env/acw/internal/rules"
	"github.com/sandtable/sandtable/env/kit/scene"
	"github.com/sandtable/sandtable/env/kit/table"
)

// Caution says what an order exposes its unit to, and whether it wastes a volley.
func (s *State) Caution(text string) (c scene.Caution) {
	a, refusal := s.Read(text)
	switch {
	case refusal != nil:
	case a.Verb == rules.End && s.Phase == rules.Shooting:
		var idle []string
		for i := range s.Units {
			if s.awaited(i) && s.bestShot(i) != "" {
				idle = append(idle, s.Label(i))
			}
		}
		c.Warn(len(idle) > 0, "%s can still shoot.", scene.Listed(idle))
	case a.Verb >= rules.Advance && a.Verb <= rules.Face || a.Verb == rules.Rise:
		loses := a.Verb == rules.Double || s.Units[a.Unit].Card.Reload
		c.Warn(loses && a.Verb != rules.Rise && s.bestShot(a.Unit) != "",
			"%s has a target now, and cannot shoot after this order.", s.Label(a.Unit))
		s.expose(&c, a.Unit, a.End)
	}
	return c
}

// bestShot returns the volley of a unit that is expected to do most damage, if it has a target.
func (s *State) bestShot(i int) (action string) {
	most := -1.0
	for j := range s.Units {
		a := rules.Action{Verb: rules.Shoot, Unit: i, Target: j}
		if s.Units[i].Card.Ranged == 0 || s.CheckShotTarget(&a) != nil {
			continue
		}
		if damage := s.OddsOf(&a)[0].Value; damage > most {
			action, most = s.ActionText(a), damage
		}
	}
	return action
}

// expose lists the enemies that could shoot at a unit in a place, or charge it there, from where they stand.
func (s *State) expose(c *scene.Caution, i int, at table.Block) {
	after := new(rules.State)
	after.CopyFrom(s.State)
	after.Units[i].Block, after.Units[i].Place = at, rules.OnTable
	var shooters []string
	var chargers [4][]string
	for j := range after.Units {
		enemy := &after.Units[j]
		if enemy.Seat == after.Units[i].Seat || !enemy.Fielded() || enemy.Is(rules.Wavering) {
			continue
		}
		shot, charge := rules.Action{Unit: j, Target: i}, rules.Action{Verb: rules.Charge, Unit: j, Target: i}
		shoots := enemy.Card.Ranged > 0 && after.CheckShotTarget(&shot) == nil
		if shoots {
			shooters = append(shooters, s.Label(j))
		}
		charges := enemy.Card.Arm != rules.WarEngine && after.CheckChargeTarget(&charge) == nil
		if charges {
			side := at.Arc(rules.Champion(enemy.Block))
			chargers[side] = append(chargers[side], s.Label(j))
		}
		if shoots || charges {
			c.Shapes = append(c.Shapes, scene.Route(scene.Threat, rules.Champion(enemy.Block), at.Centre).Of(enemy.Seat))
		}
	}
	for side, names := range chargers {
		c.Expose("Its "+sideNames[side]+" is within a charge of", names)
	}
	c.Expose("Under fire from", shooters)
	if len(c.Threats) == 0 {
		c.Threats = []string{"No enemy can shoot or charge here from where it stands"}
	}
}
