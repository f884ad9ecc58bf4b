package ai

import (
	"fmt"

	"github.com/sandtable/sandtable/env/acw/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/table"
)

// Reasons takes its figures from the rules, and not from the estimates behind the features.
func (s *State) Reasons(entry int) []string {
	var r phrase.Reasons
	switch a := s.Entries()[entry]; a.Verb {
	case rules.Shoot, rules.Charge, rules.Fight:
		s.explainAttack(&r, &a)
	case rules.Deploy, rules.Rise, rules.Halt, rules.Advance, rules.Double, rules.Sidestep, rules.Back, rules.Face:
		s.explainPlace(&r, &a, a.End)
	case rules.Stay, rules.Pursue, rules.Retire:
		r.Add(a.Verb != rules.Stay, `if it goes the average %v"`, meanRegroup(a.Verb).Abs())
		s.explainPlace(&r, &a, s.regrouped(&a))
	default:
		r.Add(true, "%s", map[rules.Verb]string{
			rules.Roll: "there is no choice", rules.First: "fires first, and is first to the objectives",
			rules.Second:  "has the last turn, to take the objectives",
			rules.Reserve: fmt.Sprintf("safe from fire until it rises, on a %d+ each turn", s.Field.ReserveRoll),
			rules.Leave:   "there is no room for it",
			rules.Wait:    fmt.Sprintf("safe from fire, but needs another %d+ to rise", s.Field.ReserveRoll),
			rules.Hold:    "gives up its volley", rules.End: "the units that are left halt",
		}[a.Verb])
	}
	return r.Phrases
}

func (s *State) explainAttack(r *phrase.Reasons, a *rules.Action) {
	t, odds := &s.Units[a.Target], s.OddsOf(a)
	damage, wavers, routs := odds[0].Value, odds[1].Value, odds[2].Value
	r.Add(routs >= 0.05, "%.0f%% to rout %s", 100*routs, s.Label(a.Target))
	if a.Verb == rules.Charge {
		struck := cond.If(a.Side == table.Rear, "its rear", "its flank")
		if t.Card.Arm == rules.WarEngine {
			struck = "a gun"
		}
		times := s.Field.Multiplier(t.Card, a.Side)
		r.Add(times > 1, "%d times the dice against %s", times, struck)
		r.Add(t.Card.Skirmishers, "+1 to hit skirmishers")
		s.explainObjective(r, s.with(a.Unit, a.End), a.Unit)
		r.Add(t.Is(rules.Attacked), "joins a charge, for one test against all the damage")
	}
	r.Add(true, "%.1f expected damage", damage)
	r.Add(a.Verb == rules.Shoot && t.Is(rules.TestDue), "adds to a nerve test that is already due")
	r.Add(wavers >= 0.15, "%.0f%% to make it waver", 100*wavers)
	_, foeTurns := s.TurnsLeft()
	r.Add(a.Verb == rules.Charge && s.Field.ChargeStopsFire && t.Card.Ranged != 0 && foeTurns > 0,
		"stops its fire next turn")
	r.Add(a.Verb == rules.Shoot && s.Shot(a).ToHit == s.Units[a.Unit].Card.Ranged, "no penalty to hit")
}

// with returns a copy in which a unit stands at a place.
func (s *State) with(i int, at table.Block) *State {
	c := new(State)
	c.CopyFrom(s)
	c.Units[i].Block, c.Units[i].Place = at, rules.OnTable
	return c
}

// explainPlace compares the position with one in which the unit stands at a place.
func (s *State) explainPlace(r *phrase.Reasons, a *rules.Action, at table.Block) {
	after := s.with(a.Unit, at)
	i, u := a.Unit, &after.Units[a.Unit]
	if s.Phase == rules.Moving && a.Verb != rules.Rise {
		u.Order = a.Verb
	}
	ownTurns, foeTurns := s.TurnsLeft()
	s.explainObjective(r, after, i)
	r.Add(foeTurns > 0 && s.Units[i].Fielded() && s.inChargeReach(i) &&
		!after.inChargeReach(i), "out of the way of a charge")
	if target, damage := after.bestVolley(i); target != rules.None && s.Phase == rules.Moving {
		r.Add(true, "%.1f expected damage to %s this turn", damage, s.Label(target))
	}
	if target := after.flankInReach(i); target != rules.None && ownTurns > 0 {
		r.Add(true, "threatens the flank or rear of %s", s.Label(target))
	}
	r.Add(poseOf(s.Field, at).cover > 0, "in cover")
	r.Add(u.Card.Ranged != 0 && s.Field.OnHill(at.Centre), "on a hill, with a view over other units")
	r.Add(!u.Card.Inspiring && after.Inspired(i), "inspired, so it tests again if it routs")
	isFriend := func(j int) bool { return j != i && s.Units[j].Seat == s.ToPlay }
	r.Add(u.Card.Inspiring && after.UnitNear(at, s.Field.InspiringRange+1, isFriend) != rules.None,
		`inspires friends within %v"`, s.Field.InspiringRange)
	if len(r.Phrases) < phrase.MostReasons-1 {
		after.explainDistance(r, i)
	}
}

func (s *State) explainObjective(r *phrase.Reasons, after *State, i int) {
	for _, o := range s.Field.Objectives {
		if !after.Units[i].Holds(o) {
			continue
		}
		deed := "takes"
		if after.Holder(o) != s.ToPlay {
			deed = "contests"
		} else if s.Holder(o) == s.ToPlay {
			deed = "holds"
		}
		r.Add(true, "%s the objective worth %d", deed, o.Points)
		return
	}
}

// explainDistance says how far a unit is from the nearest objective that it could go for, or else from the enemy.
func (s *State) explainDistance(r *phrase.Reasons, i int) {
	u := &s.Units[i]
	var nearest *rules.Objective
	for k := range s.Field.Objectives {
		if o := &s.Field.Objectives[k]; nearest == nil || u.Dist2(o.At) < u.Dist2(nearest.At) {
			nearest = o
		}
	}
	if nearest != nil && u.Card.HoldsGround() && !u.Holds(*nearest) {
		r.Add(true, `%.0f" from the objective worth %d`, table.Root(u.Dist2(nearest.At)).Inches(), nearest.Points)
	} else if j := s.NearestEnemies(u.Centre)[0]; j != rules.None {
		r.Add(true, `%.0f" from %s`, table.Root(s.Units[j].Dist2(rules.Champion(u.Block))).Inches(), s.Label(j))
	}
	r.Add(len(r.Phrases) == 0, "no enemy is on the table yet")
}

// inChargeReach reports whether an enemy that is fit to charge has a unit in sight and in range.
func (s *State) inChargeReach(i int) bool {
	for j := range s.Units {
		v := &s.Units[j]
		if v.Fielded() && v.Card.Arm != rules.WarEngine && !v.Is(rules.Wavering) &&
			s.CheckChargeTarget(&rules.Action{Verb: rules.Charge, Unit: j, Target: i}) == nil {
			return true
		}
	}
	return false
}

// flankInReach returns an enemy in sight and in charge range whose flank or rear a unit would strike, or none.
func (s *State) flankInReach(i int) int {
	for j := range s.Units {
		a := rules.Action{Verb: rules.Charge, Unit: i, Target: j}
		if s.Units[i].Card.Arm != rules.WarEngine && s.CheckChargeTarget(&a) == nil &&
			a.Side != table.Front && s.Units[j].Card.Arm != rules.Hero {
			return j
		}
	}
	return rules.None
}

// bestVolley returns the target to which a unit can expect to do most damage this turn, or none.
func (s *State) bestVolley(i int) (target int, damage float64) {
	target = rules.None
	if s.Units[i].Order == rules.NoOrder || s.CheckShooter(&s.Units[i]) != nil {
		return target, 0
	}
	for j := range s.Units {
		if a := (rules.Action{Verb: rules.Shoot, Unit: i, Target: j}); s.CheckShotTarget(&a) == nil {
			if mean := s.OddsOf(&a)[0].Value; mean > damage {
				target, damage = j, mean
			}
		}
	}
	return target, damage
}
