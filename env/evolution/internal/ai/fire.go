package ai

import (
	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/feature"
)

// A fireEstimate is an estimate of one Shoot action.
type fireEstimate struct {
	// harm is on the scale of features, and pins is the actions that suppression costs, from 0 to 2.
	harm, pins float32
	// leader is the chance to kill the leader with a zone for that alone.
	leader float32
}

// A stance says which of a unit's weapons count as set up (E6).
type stance uint8

const (
	asItStands stance = iota
	afterMoving
	afterReady
)

// estimateFire estimates one unit's fire at another.
func (s *State) estimateFire(from, at *Summary, target *rules.Unit, b *visibility, firing stance) fireEstimate {
	if b.sighted == 0 || b.within(from.reach) == 0 {
		return fireEstimate{}
	}
	kind := cond.Int(at.body.Armoured)
	hits, counted, double := s.gunfire(from.guns[kind][:from.gunCount[kind]], at.body, b, firing)
	if counted == 0 {
		// The weapons for the other kind of target may reach further.
		hits, counted, double = s.gunfire(from.guns[1-kind][:from.gunCount[1-kind]], at.body, b, firing)
	}
	out := fireEstimate{harm: at.harm(hits), pins: s.expectedPins(target, counted, double)}
	// A zone for the leader alone has its centre behind the unit, which terrain round it mostly hides.
	if target.Leader >= 0 && target.Alive > 2 {
		hits = feature.Clamp(hits, 0, 2)
		out.leader = 0.9 * hits * (1 - hits/4) * (1 - b.covered) * b.sighted
	}
	return out
}

// gunfire returns the Hits that some guns take from a card, their dice as
// suppression counts them, and whether any counts double.
func (s *State) gunfire(
	guns []gun, body *rules.Card, b *visibility, firing stance,
) (hits, counted float32, double bool) {
	toHit, toKill := body.Target-b.weakness, body.Kill-b.weakness
	for i := range guns {
		g := &guns[i]
		r := g.Dice
		if firing == afterReady || g.ready > 0 && firing == asItStands {
			r = g.ReadyDice
		} else if g.NeedsReady {
			continue
		}
		n := g.models * float32(r.Count) * fireRate(g.Weapon) * b.sighted * b.within(g.Reach)
		if n == 0 {
			continue
		}
		fails, twice := failsSave(body, g.Piercing), g.Double && s.DoubleSuppression
		each := hitsPerDie(r, toHit, toKill, fails, body.Hits) * (1 - b.obscured - b.covered)
		if b.obscured > 0 {
			each += hitsPerDie(r, toHit+s.Obscuring, toKill, fails, body.Hits) * b.obscured
		}
		if b.covered > 0 {
			each += hitsPerDie(r, toHit+s.Cover, toKill+s.Cover, fails, body.Hits) * b.covered
		}
		hits, counted, double = hits+n*each, counted+n+n*feature.Flag(twice), double || twice
	}
	return hits, counted, double
}

// worth returns the better of the fire's two uses, on a unit that has some actions still to lose.
func (v fireEstimate) worth(at *Summary, actions float32) float32 {
	each := at.ActionWorth()
	denied := feature.Clamp(v.pins, 0, actions) * each
	return denied + feature.Max(v.harm, v.leader*(at.perHit+actions*each-denied))
}

// expectedPins estimates the actions that a unit would lose to some counted dice before they are rolled (E14, W6).
func (s *State) expectedPins(u *rules.Unit, counted float32, double bool) float32 {
	if s.Immune(u) || counted < float32(u.Alive) {
		return 0
	}
	// A straight line stands in for the chance that enough dice are not 1s.
	enough := func(need float32) float32 { return feature.Share(0.5 + (counted*(5.0/6)-need+0.4)*0.35) }
	pins := enough(float32(u.Alive))
	if double && s.Strict {
		return pins + enough(2*float32(u.Alive))
	}
	return pins + pins*feature.Flag(double)
}
