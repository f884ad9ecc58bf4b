package acw

import (
	"github.com/sandtable/sandtable/env/internal/reason"
	"github.com/sandtable/sandtable/env/internal/table"
)

// Reasons takes its figures from the rules, and not from the estimates behind the features.
func (s *state) Reasons(entry int) []string {
	var r reason.List
	switch a := s.entries()[entry]; a.verb {
	case shoot, charge, fight:
		s.explainAttack(&r, &a)
	case deploy, rise, halt, advance, double, sidestep, back, face:
		s.explainPlace(&r, &a, a.end)
	case stay, pursue, retire:
		r.Add(a.verb != stay, `if it goes the average %v"`, meanRegroup(a.verb).Abs())
		s.explainPlace(&r, &a, s.regrouped(&a))
	default:
		r.Add(true, "%s", map[verb]string{
			roll: "there is no choice", first: "fires first, and is first to the objectives", second: "has the last turn, to take the objectives",
			reserve: "safe from fire until it rises, on a 5+ each turn", leave: "there is no room for it",
			wait: "safe from fire, but needs another 5+ to rise", hold: "gives up its volley", end: "the units that are left halt",
		}[a.verb])
	}
	return r.Phrases
}

func (s *state) explainAttack(r *reason.List, a *action) {
	t, odds := &s.units[a.target], s.odds(a)
	damage, wavers, routs := odds[0].Value, odds[1].Value, odds[2].Value
	r.Add(routs >= 0.05, "%.0f%% to rout %s", 100*routs, s.called(a.target))
	if a.verb == charge {
		switch times := multiplier(t.card, a.side); {
		case t.card.arm == warEngine:
			r.Add(true, "three times the dice against a gun")
		case times > 1:
			r.Add(true, "%d times the dice against its %s", times, map[int]string{2: "flank", 3: "rear"}[times])
		}
		s.explainObjective(r, s.with(a.unit, a.end), a.unit)
		r.Add(t.is(attacked), "joins a charge, for one test against all the damage")
	}
	r.Add(true, "%.1f expected damage", damage)
	r.Add(a.verb == shoot && t.is(shaken), "adds to a nerve test that is already due")
	r.Add(wavers >= 0.15, "%.0f%% to make it waver", 100*wavers)
	_, foeTurns := s.turnsLeft()
	r.Add(a.verb == charge && s.field.chargeStopsFire && t.card.ranged != 0 && foeTurns > 0, "stops its fire next turn")
	r.Add(a.verb == shoot && s.penalties(a) == [len(shotPenalties)]bool{}, "no penalty to hit")
}

// with returns a copy in which a unit stands at a place.
func (s *state) with(i int, at table.Block) *state {
	c := s.Copy(nil).(*state)
	c.units[i].Block, c.units[i].place = at, onTable
	return c
}

// explainPlace compares the position with one in which the unit stands at a place.
func (s *state) explainPlace(r *reason.List, a *action, at table.Block) {
	after := s.with(a.unit, at)
	i, u := a.unit, &after.units[a.unit]
	if s.phase == moving && a.verb != rise {
		u.order = a.verb
	}
	ownTurns, foeTurns := s.turnsLeft()
	s.explainObjective(r, after, i)
	r.Add(foeTurns > 0 && s.units[i].fielded() && s.inChargeReach(i) && !after.inChargeReach(i), "out of the way of a charge")
	if target, damage := after.bestVolley(i); target != none && s.phase == moving {
		r.Add(true, "%.1f expected damage to %s this turn", damage, s.called(target))
	}
	if target := after.flankInReach(i); target != none && ownTurns > 0 {
		r.Add(true, "threatens the flank or rear of %s", s.called(target))
	}
	r.Add(s.field.pose(at).cover > 0, "in cover")
	r.Add(after.inspired(i), "an officer gives it +1 nerve")
	steadied := after.unitNear(at, inspiring+1, func(j int) bool { return j != i && s.units[j].seat == s.seat })
	r.Add(u.card.arm == hero && steadied != none, "gives +1 nerve to friends within 6\"")
	if len(r.Phrases) < reason.Most-1 {
		after.explainDistance(r, i)
	}
}

func (s *state) explainObjective(r *reason.List, after *state, i int) {
	for _, o := range s.field.objectives {
		if !after.units[i].holds(o) {
			continue
		}
		deed := "takes"
		if after.holder(o) != s.seat {
			deed = "contests"
		} else if s.holder(o) == s.seat {
			deed = "holds"
		}
		r.Add(true, "%s the objective worth %d", deed, o.Points)
		return
	}
}

// explainDistance says how far a unit is from the nearest objective that it could go for, or else from the enemy.
func (s *state) explainDistance(r *reason.List, i int) {
	u := &s.units[i]
	var nearest *objective
	for k := range s.field.objectives {
		if o := &s.field.objectives[k]; nearest == nil || u.Dist2(o.At) < u.Dist2(nearest.At) {
			nearest = o
		}
	}
	if nearest != nil && u.card.holdsGround() && !u.holds(*nearest) {
		r.Add(true, `%.0f" from the objective worth %d`, table.Root(u.Dist2(nearest.At)).Inches(), nearest.Points)
	} else if j := s.nearestEnemies(u.Centre)[0]; j != none {
		r.Add(true, `%.0f" from %s`, table.Root(s.units[j].Dist2(champion(u.Block))).Inches(), s.called(j))
	}
	r.Add(len(r.Phrases) == 0, "no enemy is on the table yet")
}

// inChargeReach reports whether an enemy that is fit to charge has a unit in sight and in range.
func (s *state) inChargeReach(i int) bool {
	for j := range s.units {
		v := &s.units[j]
		if v.fielded() && v.card.arm != warEngine && !v.is(wavering) && s.checkChargeTarget(&action{verb: charge, unit: j, target: i}) == nil {
			return true
		}
	}
	return false
}

// flankInReach returns an enemy in sight and in charge range whose flank or rear a unit would strike, or none.
func (s *state) flankInReach(i int) int {
	for j := range s.units {
		a := action{verb: charge, unit: i, target: j}
		if s.units[i].card.arm != warEngine && s.checkChargeTarget(&a) == nil && a.side != table.Front && s.units[j].card.arm != hero {
			return j
		}
	}
	return none
}

// bestVolley returns the target to which a unit can expect to do most damage this turn, or none.
func (s *state) bestVolley(i int) (target int, damage float64) {
	target = none
	if s.units[i].order == noOrder || s.checkShooter(&s.units[i]) != nil {
		return target, 0
	}
	for j := range s.units {
		if a := (action{verb: shoot, unit: i, target: j}); s.checkShotTarget(&a) == nil {
			if mean := s.odds(&a)[0].Value; mean > damage {
				target, damage = j, mean
			}
		}
	}
	return target, damage
}
