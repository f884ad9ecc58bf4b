package acw

import (
	"github.com/sandtable/sandtable/env/internal/floats"
	"github.com/sandtable/sandtable/env/internal/table"
)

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

// unit returns the index of the option's target, or none.
func (o option) unit() int {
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

// A danger is what the enemy could do to a unit in their next turn.
type danger struct {
	// fire and charge are the mean damage of every enemy that could, and flank the part of charge not from the front.
	fire, charge, flank float32
	// drawnFire and drawnCharge count only those with nothing better to do, and spared is the worth of what they then leave undone.
	drawnFire, drawnCharge, spared float32
	// mass is the worth of the enemies nearby; behind, of those at the unit's flank or rear; and turned, of those whose flank or rear it is at.
	mass, behind, turned float32
	// nearest is the nearest enemy, or nil, and distance is how far its champion is.
	nearest  *figure
	distance float32
}

// farAway stands for the distance to something that is not there.
const farAway = 48

// nearby is the distance at which a unit no longer counts as part of a local fight.
const nearby = 28

// danger weighs what could come at a unit. Tender is the worth of a point of damage to it.
func (s *state) danger(f *figure, friends, foes []figure, tender float32) danger {
	d := danger{distance: farAway}
	for k := range foes {
		e := &foes[k]
		distance := f.from(e.eyeX, e.eyeY)
		if distance < d.distance || d.nearest == nil {
			d.nearest, d.distance = e, distance
		}
		stands, speed := 1-e.doom, e.card.speed.Inches()
		facing, flanked := e.faces(&f.pose), f.arc(&e.pose) != table.Front
		d.mass += stands * e.worth * (1 - ramp(distance, nearby))
		if flanked && e.card.arm != warEngine {
			d.behind += stands * e.worth * (1 - ramp(distance-2*speed, 2*speed))
		}
		if lunge := 2 * f.card.speed.Inches(); distance < 2*lunge && e.arc(&f.pose) != table.Front && f.faces(&e.pose) {
			d.turned += stands * e.worth * (1 - ramp(distance-lunge, lunge))
		}
		var shot, charge float32
		switch {
		case !e.shoots:
		case facing && distance <= e.card.reach.Inches():
			shot = stands * fire(e, f, distance, 0)
		default:
			shot = stands * fire(e, f, distance-speed, 1) / 2
		}
		if facing && e.lunges {
			charge = stands * clash(e, f, distance)
		}
		if shot+charge == 0 || s.field.screened(e.block.Centre, f.block.Centre) {
			continue
		}
		d.fire += shot
		d.charge += charge
		d.flank += charge * floats.Flag(flanked)
		gain := tender * max(shot, charge)
		if gain < e.otherwise/2 {
			continue
		}
		share := clearView(f, e, friends) * ramp(gain-e.otherwise/2, e.otherwise)
		if d.spared += share * stands * e.otherwise; charge > shot {
			d.drawnCharge += share * charge
		} else {
			d.drawnFire += share * shot
		}
	}
	return d
}

// penalty returns what an order costs a unit to hit in this turn's Shoot phase.
func (s *state) penalty(f *figure, order verb) int {
	switch {
	case !f.shoots || f.is(fired) || s.phase != moving && s.phase != shooting && s.phase != summoning || order == double || order == charge:
		return cannotShoot
	case order == halt || order == noOrder:
		return 0
	}
	return 1
}

// turnsLeft returns how many turns the deciding seat and the other have after the present one.
func (s *state) turnsLeft() (own, other int) {
	if s.turn == 0 {
		return s.field.turns, s.field.turns
	}
	own = s.field.turns - s.turn
	if s.seat == s.first {
		return own, own + 1
	}
	return own, own
}

// progress runs from 0 before the first turn to 1 in the last.
func (s *state) progress() float32 {
	own, other := s.turnsLeft()
	return 1 - float32(own+other)/float32(2*s.field.turns)
}

// gapTo returns how much nearer a unit must be to hold an objective.
func (p *pose) gapTo(o objective) float32 {
	gap := p.from(o.At.X.Inches(), o.At.Y.Inches()) - holding.Inches()
	return (gap + floats.Abs(gap)) / 2
}

// meanRegroup returns how far ahead a way of regrouping goes on average.
func meanRegroup(v verb) table.Length { return [...]table.Length{0, 7 * inch / 2, -2 * inch}[v-stay] }

// regrouped returns where an average roll would leave a unit that regroups.
func (s *state) regrouped(a *action) table.Block {
	return s.units[a.unit].Moved(s.furthest(a.unit, meanRegroup(a.verb)), 0)
}
