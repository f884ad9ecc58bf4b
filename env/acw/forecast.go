package acw

import "github.com/sandtable/sandtable/env/internal/floats"

// A forecast is what a position comes to if each unit does what looks best to
// it alone. All its figures are in worth, from the deciding seat's side.
type forecast struct {
	own, foes []figure
	// ownTurns and foeTurns are still to come after this one.
	ownTurns, foeTurns int
	// ours and theirs are each side's hold on each objective.
	ours, theirs [mostObjectives]tenure
	// claims is the lead in objectives to expect at the end.
	claims float32
	// inSight and atRisk are the points to expect from routs in this turn and in the next, without the actor's attack.
	inSight, atRisk float32
	// margin is the final lead to expect, and doubt is about how far off that may be.
	margin, doubt float32
	// late is 1 in the game's last turn, and falls quickly before it.
	late float32
}

// A tenure is how one side stands to an objective.
type tenure struct {
	// gap is the least gap to it among the side's troops, and othersGap the least but for the actor's.
	gap, othersGap float32
	// unclaimed is the chance that none of them ends there. Once the forecast is made, it leaves out the actor.
	unclaimed float32
}

// forecast fills in a zero forecast.
func (s *state) forecast(fc *forecast) {
	fc.own, fc.foes = s.survey()
	fc.ownTurns, fc.foeTurns = s.turnsLeft()
	turns := float32(fc.ownTurns + fc.foeTurns)
	fc.late, fc.doubt = 1/(1+turns*turns/4), 0.15+0.35*floats.Root(turns)
	s.forecastOwnAttacks(fc)
	s.forecastFoeAttacks(fc)
	s.forecastClaims(fc)
	fc.margin = s.field.perPoint*float32(s.taken[s.seat]-s.taken[s.seat.Other()]) + fc.claims + fc.inSight - fc.atRisk
	// Damage that has been done is likely to tell if there is time.
	for k := range fc.foes {
		f := &fc.foes[k]
		fc.margin += s.prize(f) * (1 - f.doom) * f.worn(0)
	}
	for k := range fc.own {
		f := &fc.own[k]
		fc.margin -= s.prize(f) * f.worn(0)
	}
}

// prize returns the worth of the points that a unit's rout scores.
func (s *state) prize(f *figure) float32 { return s.field.perPoint * float32(f.points()) }

// mayCharge reports whether one of the deciding seat's units could still be ordered to charge this turn.
func (s *state) mayCharge(f *figure) bool {
	return s.phase == moving && f.order == noOrder && f.lunges && !f.is(arrived)
}

func (s *state) forecastOwnAttacks(fc *forecast) {
	for k := range fc.own {
		f := &fc.own[k]
		p := &f.prospect
		s.prospect(p, f, fc.own, fc.foes, s.orderPenalty(f, f.order))
		switch {
		case f.index == s.actor:
		case s.mayCharge(f) && p.charge.worth > p.now.worth:
			p.charge.at.backing += p.charge.damage
		case p.now.at != nil:
			p.now.at.aimed += p.now.damage
		}
	}
	for k := range fc.foes {
		f := &fc.foes[k]
		fc.inSight += s.prize(f) * (f.doom + s.fate(f).routs)
	}
}

func (s *state) forecastFoeAttacks(fc *forecast) {
	for k := range fc.foes {
		f := &fc.foes[k]
		s.prospect(&f.prospect, f, fc.foes, fc.own, cannotShoot)
		best, melee := f.threat(&f.prospect)
		if best.at == nil || fc.foeTurns == 0 {
			continue
		}
		if f.menace, f.otherwise = best.worth, best.worth; melee {
			best.at.backing += best.damage * (1 - f.doom)
		} else {
			best.at.aimed += best.damage * (1 - f.doom)
		}
		if best.at.index == s.actor {
			var p prospect
			s.prospect(&p, f, fc.foes, fc.own[:len(fc.own)-1], cannotShoot)
			other, _ := f.threat(&p)
			f.otherwise = other.worth
		}
	}
	for k := range fc.own {
		f := &fc.own[k]
		fc.atRisk += s.prize(f) * s.fate(f).routs
	}
}

// threat strikes from an enemy's prospect what it is unfit to do in its next turn.
// It returns the better attack that is left, and whether that is a charge.
func (f *figure) threat(p *prospect) (best option, melee bool) {
	if !f.shoots {
		p.volley = option{}
	}
	if !f.lunges {
		p.charge = option{}
	}
	if p.charge.worth > p.volley.worth {
		return p.charge, true
	}
	return p.volley, false
}

// fate returns the harm of the attacks that a unit can expect. Nobody shoots into a combat.
func (s *state) fate(f *figure) harm {
	switch {
	case f.backing > 0:
		return s.harm(f, max(f.backing, f.aimed), true)
	case f.aimed > 0:
		return s.harm(f, f.aimed, false)
	}
	return harm{}
}

// arrival returns the chance that a unit with some moves left ends the game at an objective, if it tries.
func (f *figure) arrival(o objective, gap float32, moves int) float32 {
	if gap == 0 {
		return 1
	}
	speed := f.card.speed.Inches()
	gap += 0.7 * speed * (1 - f.towards(o.At.X.Inches(), o.At.Y.Inches()))
	return 0.95 * (1 - ramp(gap, 2.2*speed*float32(moves)))
}

// valueOf returns the worth of an objective's points.
func (s *state) valueOf(o objective) float32 { return s.field.perPoint * float32(o.Points) }

func (s *state) forecastClaims(fc *forecast) {
	objectives := s.field.objectives
	s.claim(fc.foes, fc.foeTurns, fc.ownTurns, fc.theirs[:len(objectives)])
	s.claim(fc.own, fc.ownTurns, fc.foeTurns, fc.ours[:len(objectives)])
	for k, o := range objectives {
		fc.claims += s.valueOf(o) * (fc.theirs[k].unclaimed - fc.ours[k].unclaimed)
	}
	if actor := figureOf(fc.own, s.actor); actor != nil && actor.goal != none {
		fc.ours[actor.goal].unclaimed /= 1 - actor.claim
	}
}

// claim sends each of a side's troops to its nearest objective.
func (s *state) claim(side []figure, turns, enemyTurns int, tenures []tenure) {
	objectives := s.field.objectives
	for k := range tenures {
		tenures[k] = tenure{gap: farAway, othersGap: farAway, unclaimed: 1}
	}
	for i := range side {
		f := &side[i]
		if s.findGoal(f, tenures); f.goal == none {
			continue
		}
		moves := turns
		if f.seat == s.seat && s.phase == moving && f.order == noOrder {
			moves++
		}
		f.claim = 0.99 * f.arrival(objectives[f.goal], f.gap, moves) * (1 - f.doom) * f.endurance(enemyTurns)
		tenures[f.goal].unclaimed *= 1 - f.claim
	}
	for i := range side {
		if f := &side[i]; f.goal != none {
			f.stake = s.valueOf(objectives[f.goal]) * f.claim * tenures[f.goal].unclaimed / (1 - f.claim)
		}
	}
}

// findGoal measures a unit's gap to each objective.
func (s *state) findGoal(f *figure, tenures []tenure) {
	f.goal, f.gap = none, farAway
	for k, o := range s.field.objectives {
		gap, t := f.gapTo(o), &tenures[k]
		if gap < f.gap {
			f.goal, f.gap = k, gap
		}
		if f.card.holdsGround() && gap < t.othersGap {
			if t.gap = min(t.gap, gap); f.index != s.actor {
				t.othersGap = gap
			}
		}
	}
	if !f.card.holdsGround() {
		f.goal = none
	}
}

// endurance returns a rough chance that a unit outlasts some enemy turns.
func (f *figure) endurance(turns int) float32 {
	return 1 - ramp(float32(turns), 2)*(0.1+0.7*routChance(f.strain+1))
}

// winningLead returns the worth of the lead that a side needs to win.
func (s *state) winningLead() float32 { return s.field.perPoint * float32(s.field.cost) / drawShare }

// score returns the result to expect, from -1 to 1, of a margin that is so much larger than the forecast's.
func (s *state) score(fc *forecast, more float32) float32 {
	return (squash((fc.margin+more-s.winningLead())/fc.doubt) + squash((fc.margin+more+s.winningLead())/fc.doubt)) / 2
}

// progress runs from 0 before the first turn to 1 in the last.
func (s *state) progress() float32 {
	own, other := s.turnsLeft()
	return 1 - float32(own+other)/float32(2*s.field.turns)
}
