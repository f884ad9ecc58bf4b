package acw

import "github.com/sandtable/sandtable/env/internal/table"

// A prospect is what a unit could do to the enemy from where it stands.
type prospect struct {
	// shot is the best volley of this turn, with mean damage shotDamage, at the unit target.
	shot       harm
	shotDamage float32
	target     int
	// volley and charge are the worth of the best of each, after a Halt and in a fresh turn.
	volley, charge float32
}

// cannotShoot is the penalty of a unit with no volley left this turn.
const cannotShoot = -1

// prospect weighs a unit's targets. Penalty is what its order costs it to hit this turn.
func (s *state) prospect(f *figure, friends, foes []figure, penalty int) prospect {
	p := prospect{target: none}
	reach, bestShot := max(f.card.reach, 2*f.card.speed).Inches(), float32(0)
	for k := range foes {
		t := &foes[k]
		if !f.faces(&t.pose) {
			continue
		}
		distance := t.from(f.eyeX, f.eyeY)
		if distance > reach {
			continue
		}
		var volley, charge, now float32
		var shot harm
		if mean := fire(f, t, distance, 0); mean > 0 {
			volley = s.harm(t, mean, false).total()
		}
		if mean := clash(f, t, distance); mean > 0 && f.card.arm != warEngine {
			charge = s.harm(t, mean, true).total()
		}
		// No volley of this turn is better than one after a Halt.
		if volley <= p.volley && charge <= p.charge && (penalty == cannotShoot || volley <= bestShot) || s.field.screened(f.centre, t.centre) {
			continue
		}
		view := clearView(f, t, friends)
		p.volley, p.charge = max(p.volley, view*volley), max(p.charge, view*charge)
		if penalty != cannotShoot && !t.is(attacked) {
			now = view * fire(f, t, distance, penalty)
			shot = s.harm(t, now, false)
		}
		if shot.total() > bestShot {
			p.shot, p.shotDamage, p.target, bestShot = shot, now, t.index, shot.total()
		}
	}
	return p
}

// A danger is what the enemy could do to a unit in their next turn.
type danger struct {
	// fire and charge are the mean damage of every enemy that could, and flank the part of charge not from the front.
	fire, charge, flank float32
	// nearest is the nearest enemy, or nil, and distance is how far its champion is.
	nearest  *figure
	distance float32
}

// farAway stands for the distance to something that is not there.
const farAway = 48

func (s *state) danger(f *figure, foes []figure) danger {
	d := danger{distance: farAway}
	for k := range foes {
		e := &foes[k]
		distance := f.from(e.eyeX, e.eyeY)
		if distance < d.distance || d.nearest == nil {
			d.nearest, d.distance = e, distance
		}
		var shot, charge float32
		facing := e.faces(&f.pose)
		switch {
		case !e.shoots:
		case facing && distance <= e.card.reach.Inches():
			shot = fire(e, f, distance, 0)
		default:
			shot = fire(e, f, distance-e.card.speed.Inches(), 1) / 2
		}
		if facing && e.lunges {
			charge = clash(e, f, distance)
		}
		if shot+charge == 0 || s.field.screened(e.centre, f.centre) {
			continue
		}
		d.fire += shot * (1 - e.doom)
		d.charge += charge * (1 - e.doom)
		if charge > 0 && f.arc(&e.pose) != table.Front {
			d.flank += charge * (1 - e.doom)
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
	return (gap + abs(gap)) / 2
}

// leastGap returns the least gap to an objective among a side's troops, but for one unit.
func leastGap(side []figure, o objective, but int) float32 {
	least := float32(farAway)
	for k := range side {
		if f := &side[k]; f.index != but && f.card.holdsGround() {
			if gap := f.gapTo(o); gap < least {
				least = gap
			}
		}
	}
	return least
}
