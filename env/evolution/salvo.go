package evolution

import "github.com/sandtable/sandtable/env/internal/floats"

// A salvo is an estimate of one Shoot action.
type salvo struct {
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

// salvo estimates one unit's fire at another.
func (s *state) salvo(from, at *outlook, target *unit, b *bead, firing stance) salvo {
	if b.sighted == 0 || b.within(from.reach) == 0 {
		return salvo{}
	}
	kind := bit(at.body.armoured)
	hits, counted, double := s.gunfire(from.guns[kind][:from.gunCount[kind]], at.body, b, firing)
	if counted == 0 {
		// The weapons for the other kind of target may reach further.
		hits, counted, double = s.gunfire(from.guns[1-kind][:from.gunCount[1-kind]], at.body, b, firing)
	}
	out := salvo{harm: at.harm(hits), pins: s.expectedPins(target, counted, double)}
	// A zone for the leader alone has its centre behind the unit, which terrain round it mostly hides.
	if target.leader >= 0 && target.alive > 2 {
		hits = clamp(hits, 0, 2)
		out.leader = 0.9 * hits * (1 - hits/4) * (1 - b.covered) * b.sighted
	}
	return out
}

// gunfire returns the Hits that some guns take from a card, their dice as
// suppression counts them, and whether any counts double.
func (s *state) gunfire(guns []gun, body *card, b *bead, firing stance) (hits, counted float32, double bool) {
	toHit, toKill := body.target-b.weakness, body.kill-b.weakness
	for i := range guns {
		g := &guns[i]
		r := g.dice
		if firing == afterReady || g.ready > 0 && firing == asItStands {
			r = g.readyDice
		} else if g.needsReady {
			continue
		}
		n := g.models * float32(r.count) * g.pace() * b.sighted * b.within(g.reach)
		if n == 0 {
			continue
		}
		fails, twice := failsSave(body, g.piercing), g.double && s.DoubleSuppression
		each := r.hits(toHit, toKill, fails) * (1 - b.obscured - b.covered)
		if b.obscured > 0 {
			each += r.hits(toHit+1, toKill, fails) * b.obscured
		}
		if b.covered > 0 {
			each += r.hits(toHit+s.Cover, toKill+s.Cover, fails) * b.covered
		}
		hits, counted, double = hits+n*each, counted+n+n*floats.Flag(twice), double || twice
	}
	return hits, counted, double
}

// worth returns the better of a salvo's two uses, on a unit that has some actions still to lose.
func (v salvo) worth(at *outlook, actions float32) float32 {
	each := at.actionWorth()
	denied := clamp(v.pins, 0, actions) * each
	return denied + larger(v.harm, v.leader*(at.perHit+actions*each-denied))
}

// expectedPins estimates the actions that a unit would lose to some counted dice before they are rolled (E14, W6).
func (s *state) expectedPins(u *unit, counted float32, double bool) float32 {
	if s.armoured(u) || counted < float32(u.alive) {
		return 0
	}
	// A straight line stands in for the chance that enough dice are not 1s.
	enough := func(need float32) float32 { return clamp(0.5+(counted*(5.0/6)-need+0.4)*0.35, 0, 1) }
	pins := enough(float32(u.alive))
	if double && s.Strict {
		return pins + enough(2*float32(u.alive))
	}
	return pins + pins*floats.Flag(double)
}
