package picture

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// Caution says what an action exposes its unit to, and whether it is wasted.
func (s *State) Caution(text string) (c scene.Caution) {
	a, d, trial, err := s.Read(text)
	if err != nil {
		return c
	}
	after, u := &State{State: trial}, &trial.Units[a.Unit]
	switch a.Verb {
	case rules.DoMove, rules.DoLeave, rules.DoDeploy, rules.DoCharge:
		before := slices.Clone(after.Members(u))
		after.GoTo(u, a, d.Plan, nil)
		stays := slices.EqualFunc(before, after.Members(u), func(m, n rules.Model) bool { return m.At == n.At })
		c.Warn(a.Verb == rules.DoMove && stays && !hasFront(u.Cards[0]), "No model moves, so the action is wasted.")
		if a.Verb == rules.DoCharge {
			after.Contacts(&after.Volley, u)
			c.Warn(len(after.Volley.Targets) == 0, "The charge cannot reach: no model ends touching an enemy.")
		}
		after.expose(&c, u)
	case rules.DoShoot:
		after.warnOfVolley(&c, u)
	case rules.DoHold:
		shoots := func(action string) bool { return strings.HasPrefix(action, "shoot "+cardID(u)+" ") }
		c.Warn(slices.ContainsFunc(s.Menu(), shoots), "%s has a target, and gives up its shot.", phrase.Title(u.String()))
		return c
	default:
		return c
	}
	if s.Phase == rules.Acting {
		c.Expose("May draw a reaction at once from", after.reactors(u, a.Verb == rules.DoShoot))
	}
	return c
}

// struck reports whether the aimed volley can give a die to any model of a unit.
func (s *State) struck(u *rules.Unit) bool {
	for n, target := range s.Volley.Targets {
		if target.Unit == u.ID && s.Volley.Attackable(n) {
			return true
		}
	}
	return false
}

func (s *State) warnOfVolley(c *scene.Caution, firing *rules.Unit) {
	enemies := 0
	for i := range s.Units {
		u := &s.Units[i]
		c.Warn(u.Side == firing.Side && s.struck(u), "Your own %v is in the Fire Zone.", u)
		if u.Side != firing.Side && s.struck(u) {
			enemies++
		}
	}
	c.Warn(enemies == 0, "No enemy there is in range and sight, so the shot is wasted.")
}

// reactors names the enemies that may answer a unit's action (E17).
func (s *State) reactors(u *rules.Unit, shot bool) (names []string) {
	for _, enemy := range s.Force(u.Side.Other()) {
		if enemy.MayReact() && (s.Within(u, &enemy, s.ReactionRange) || shot && s.struck(&enemy)) {
			names = append(names, enemy.String())
		}
	}
	return names
}

// expose lists the enemies that could shoot at a unit or charge it, from where they stand.
func (s *State) expose(c *scene.Caution, u *rules.Unit) {
	s.Phase = rules.Acting
	var shooters, chargers []string
	for _, enemy := range s.Force(u.Side.Other()) {
		if !enemy.Present() {
			continue
		}
		if dice := s.diceAt(&enemy, u); dice > 0 {
			shooters = append(shooters, fmt.Sprintf("%v (%s)", &enemy, phrase.Plural(dice, "die", "dice")))
			c.Shapes = append(c.Shapes, scene.Route(scene.Threat, enemy.Centre, u.Centre).Of(enemy.Side))
		}
		if first := s.Members(&enemy)[0]; first.Melee.Count > 0 && s.Within(u, &enemy, first.Move) {
			chargers = append(chargers, enemy.String())
		}
	}
	c.Expose("Under fire from", shooters)
	c.Expose("Within a charge of", chargers)
	if len(shooters) == 0 && s.Turn > 0 {
		c.Threats = append(c.Threats, "No enemy can shoot here without moving")
	}
}

// diceAt returns the most dice that an enemy could roll at a unit, with its Fire Zone on any of that unit's models.
func (s *State) diceAt(enemy, u *rules.Unit) (most int) {
	if !s.Within(enemy, u, enemy.Longest) {
		return 0
	}
	for _, m := range s.Members(u) {
		s.Aim(&s.Volley, enemy, rules.Action{Verb: rules.DoShoot, At: m.At}, nil)
		dice := 0
		for i, f := range s.Volley.Firers {
			for n, seen := range s.Volley.Row(i) {
				if seen != rules.Blocked && s.Volley.Targets[n].Unit == u.ID {
					dice += f.Count
					break
				}
			}
		}
		most = max(most, dice)
	}
	return most
}
