package acw

import "github.com/sandtable/sandtable/env/internal/floats"

// A prospect is what a unit could do to the enemy from where it stands.
type prospect struct {
	// shot is the harm of the best volley of this turn.
	shot harm
	// now is that volley, and volley and charge are the best of each after a Halt and in a fresh turn.
	now, volley, charge option
}

// An option is an attack that a unit could make, with its mean damage and its worth. At is nil if there is none.
type option struct {
	at            *figure
	damage, worth float32
}

// target returns the index of the option's target, or none.
func (o option) target() int {
	if o.at == nil {
		return none
	}
	return o.at.index
}

// cannotShoot is the penalty of a unit with no volley left this turn.
const cannotShoot = -1

// prospect weighs a unit's targets. Penalty is what its order costs it to hit this turn.
func (s *state) prospect(p *prospect, f *figure, friends, foes []figure, penalty int) {
	*p = prospect{}
	reach := max(f.card.reach, 2*f.card.speed).Inches()
	for k := range foes {
		t := &foes[k]
		if !f.faces(&t.pose) {
			continue
		}
		distance := t.from(f.eyeX, f.eyeY)
		if distance > reach {
			continue
		}
		var volley, charge float32
		fired, dealt := fire(f, t, distance, 0), clash(f, t, distance)
		if fired > 0 {
			volley = s.harm(t, fired, false).total()
		}
		if dealt > 0 && f.card.arm != warEngine {
			charge = s.harm(t, dealt, true).total()
		}
		// No volley of this turn is better than one after a Halt.
		better := penalty != cannotShoot && volley > p.now.worth && !t.is(attacked)
		if volley <= p.volley.worth && charge <= p.charge.worth && !better {
			continue
		}
		view, cover := s.view(f, t, friends)
		if view == 0 {
			continue
		}
		if cover != t.cover && fired > 0 {
			fired = fire(f, t, distance, cover-t.cover)
			volley = s.harm(t, fired, false).total()
		}
		if view*volley > p.volley.worth {
			p.volley = option{t, view * fired, view * volley}
		}
		if view*charge > p.charge.worth {
			p.charge = option{t, view * dealt, view * charge}
		}
		if better {
			now := view * fire(f, t, distance, penalty+cover-t.cover)
			if shot := s.harm(t, now, false); shot.total() > p.now.worth {
				p.shot, p.now = shot, option{t, now, shot.total()}
			}
		}
	}
}

// view returns how much of an attack on a target is likely to come off, and the target's cover.
// The actor's sight is judged by the rules, since a penalty that was not foreseen halves a volley.
func (s *state) view(f, t *figure, friends []figure) (share float32, cover int) {
	if f.index == s.actor {
		seen := s.lookFrom(f.block, f.index, t.index)
		return [...]float32{unseen: 0, doubtful: 0.5, covered: 1, plain: 1}[seen], int(floats.Flag(seen != plain))
	}
	if s.field.screened(f.block.Centre, t.block.Centre) {
		return 0, 0
	}
	return clearView(f, t, friends), t.cover
}

// orderPenalty returns what an order costs a unit to hit in this turn's Shoot phase.
func (s *state) orderPenalty(f *figure, order verb) int {
	switch {
	case !f.shoots || f.is(fired) || s.phase != moving && s.phase != shooting && s.phase != summoning || order == double || order == charge:
		return cannotShoot
	case order == halt || order == noOrder:
		return 0
	}
	return 1
}
