package ai

import (
	"github.com/sandtable/sandtable/env/acw/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
)

// A bestAttacks is what a unit could do to the enemy from where it stands.
type bestAttacks struct {
	// shot is the harm of the best volley of this turn.
	shot harm
	// now is that volley, and volley and charge are the best of each after a Halt and in a fresh turn.
	now, volley, charge option
}

// An option is an attack that a unit could make, with its mean damage and its worth. At is nil if there is none.
type option struct {
	at            *unitEstimate
	damage, worth float32
}

// target returns the index of the option's target, or none.
func (o option) target() int {
	if o.at == nil {
		return rules.None
	}
	return o.at.index
}

// cannotShoot is the penalty of a unit with no volley left this turn.
const cannotShoot = -1

// findTargets weighs a unit's targets. Penalty is what its order costs it to hit this turn.
func (s *State) findTargets(p *bestAttacks, f *unitEstimate, friends, foes []unitEstimate, penalty int) {
	*p = bestAttacks{}
	reach := max(f.Card.Reach, 2*f.Card.Speed).Inches()
	for k := range foes {
		t := &foes[k]
		if t.isBeyond(f.eyeX, f.eyeY, reach) || !f.faces(&t.pose) {
			continue
		}
		known := s.threatTo(f, t)
		distance, fired, dealt, volley, charge := known.distance, known.fired, known.dealt, known.volley, known.charge
		// No volley of this turn is better than one after a Halt.
		better := penalty != cannotShoot && volley > p.now.worth && !t.Is(rules.Attacked)
		if volley <= p.volley.worth && charge <= p.charge.worth && !better {
			continue
		}
		view, cover := s.view(f, t, known, friends)
		if view == 0 {
			continue
		}
		if cover != t.coverFrom(&f.pose) && fired > 0 {
			fired = fire(f, t, distance, cover)
			volley = s.volleyHarm(f.Card, t, fired).total()
		}
		if view*volley > p.volley.worth {
			p.volley = option{t, view * fired, view * volley}
		}
		if view*charge > p.charge.worth {
			p.charge = option{t, view * dealt, view * charge}
		}
		if better {
			now := view * fire(f, t, distance, penalty+cover)
			if shot := s.volleyHarm(f.Card, t, now); shot.total() > p.now.worth {
				p.shot, p.now = shot, option{t, now, shot.total()}
			}
		}
	}
}

// view returns how much of an attack on a target is likely to come off, and the target's cover.
// The actor's sight is judged by the rules, since a penalty that was not foreseen halves a volley.
func (s *State) view(f, t *unitEstimate, known *threat, friends []unitEstimate) (share float32, cover int) {
	if f.index == s.Actor {
		seen := s.LookFrom(f.block, f.index, t.index)
		return s.chanceToSee(seen), cond.Int(seen != rules.Plain)
	}
	if !known.looked {
		known.looked, known.inSight = true, s.inSight(f, t)
	}
	if !known.inSight {
		return 0, 0
	}
	return clearView(f, t, friends), t.coverFrom(&f.pose)
}

func (s *State) chanceToSee(sight rules.Sight) float32 {
	switch sight {
	case rules.Unseen:
		return 0
	case rules.Doubtful:
		return float32(7-s.Field.SightRoll) / 6
	}
	return 1
}

// orderPenalty returns what an order costs a unit to hit in this turn's Shoot phase.
func (s *State) orderPenalty(f *unitEstimate, order rules.Verb) int {
	beforeVolleys := s.Phase == rules.Summoning || s.Phase == rules.Moving || s.Phase == rules.Shooting
	switch {
	case !beforeVolleys || !f.shoots || f.Is(rules.Fired):
		return cannotShoot
	case order == rules.Halt || order == rules.NoOrder:
		return 0
	case order == rules.Double || order == rules.Charge || f.Card.Reload:
		return cannotShoot
	}
	return 1
}
