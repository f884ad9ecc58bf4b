package ai

import (
	"github.com/sandtable/sandtable/env/acw/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
)

// A forecast is what a position comes to if each unit does what looks best to
// it alone. All its figures are in worth, from the deciding seat's side.
type forecast struct {
	own, foes []unitEstimate
	// ownTurns and foeTurns are still to come after this one.
	ownTurns, foeTurns int
	// ours and theirs are each side's hold on each objective.
	ours, theirs [rules.MostObjectives]objectiveHold
	// claims is the lead in objectives to expect at the end.
	claims float32
	// inSight and atRisk are the points to expect from routs in this turn and in the next, without the actor's attack.
	inSight, atRisk float32
	// margin is the final lead to expect, and doubt is about how far off that may be.
	margin, doubt float32
	// late is 1 in the game's last turn, and falls quickly before it.
	late float32
}

// An objectiveHold is how one side stands to an objective.
type objectiveHold struct {
	// gap is the least gap to it among the side's troops, and othersGap the least but for the actor's.
	gap, othersGap float32
	// unclaimed is the chance that none of them ends there. Once the forecast is made, it leaves out the actor.
	unclaimed float32
}

// forecast fills in a zero forecast.
func (s *State) forecast(fc *forecast) {
	fc.own, fc.foes = s.estimateUnits()
	fc.ownTurns, fc.foeTurns = s.TurnsLeft()
	turns := float32(fc.ownTurns + fc.foeTurns)
	fc.late, fc.doubt = 1/(1+turns*turns/4), 0.15+0.35*feature.Root(turns)
	s.forecastOwnAttacks(fc)
	s.forecastFoeAttacks(fc)
	s.forecastClaims(fc)
	fc.margin = s.perPoint*float32(s.Taken[s.ToPlay]-s.Taken[s.ToPlay.Other()]) + fc.claims + fc.inSight - fc.atRisk
	// Damage that has been done is likely to tell if there is time.
	for k := range fc.foes {
		f := &fc.foes[k]
		fc.margin += s.routWorth(f) * (1 - f.routs) * f.worn(0)
	}
	for k := range fc.own {
		f := &fc.own[k]
		fc.margin -= s.routWorth(f) * f.worn(0)
	}
}

// routWorth returns the worth of the points that a unit's rout scores.
func (s *State) routWorth(f *unitEstimate) float32 { return s.perPoint * float32(f.Points()) }

// mayCharge reports whether one of the deciding seat's units could still be ordered to charge this turn.
func (s *State) mayCharge(f *unitEstimate) bool {
	return s.Phase == rules.Moving && f.Order == rules.NoOrder && f.lunges && !f.Is(rules.Arrived)
}

func (s *State) forecastOwnAttacks(fc *forecast) {
	for k := range fc.own {
		f := &fc.own[k]
		p := &f.best
		s.findTargets(p, f, fc.own, fc.foes, s.orderPenalty(f, f.Order))
		switch {
		case f.index == s.Actor:
		case s.mayCharge(f) && p.charge.worth > p.now.worth:
			p.charge.at.backing += p.charge.damage
		case p.now.at != nil:
			p.now.at.aimed += p.now.damage
		}
	}
	for k := range fc.foes {
		f := &fc.foes[k]
		fc.inSight += s.routWorth(f) * (f.routs + s.expectedHarm(f).routs)
	}
}

func (s *State) forecastFoeAttacks(fc *forecast) {
	for k := range fc.foes {
		f := &fc.foes[k]
		s.findTargets(&f.best, f, fc.foes, fc.own, cannotShoot)
		best, melee := f.threat(&f.best)
		if best.at == nil || fc.foeTurns == 0 {
			continue
		}
		f.threatened, f.otherwise = best.worth, best.worth
		if melee {
			best.at.backing += best.damage * (1 - f.routs)
		} else {
			best.at.aimed += best.damage * (1 - f.routs)
		}
		if best.at.index == s.Actor {
			var p bestAttacks
			s.findTargets(&p, f, fc.foes, fc.own[:len(fc.own)-1], cannotShoot)
			other, _ := f.threat(&p)
			f.otherwise = other.worth
		}
	}
	for k := range fc.own {
		f := &fc.own[k]
		fc.atRisk += s.routWorth(f) * s.expectedHarm(f).routs
	}
}

// threat strikes from an enemy's best attacks what it is unfit to do in its next turn.
// It returns the better attack that is left, and whether that is a charge.
func (f *unitEstimate) threat(p *bestAttacks) (best option, melee bool) {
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

// expectedHarm returns the harm of the attacks that a unit can expect. Nobody shoots into a combat.
func (s *State) expectedHarm(f *unitEstimate) harm {
	switch {
	case f.backing > 0:
		return s.harm(f, max(f.backing, f.aimed), true)
	case f.aimed > 0:
		return s.harm(f, f.aimed, false)
	}
	return harm{}
}

// arrival returns the chance that a unit with some moves left ends the game at an objective, if it tries.
func (f *unitEstimate) arrival(o rules.Objective, gap float32, moves int) float32 {
	if gap == 0 {
		return 1
	}
	speed := f.stride()
	gap += 0.7 * speed * (1 - f.towards(o.At.X.Inches(), o.At.Y.Inches()))
	return 0.95 * (1 - ramp(gap, 2.2*speed*float32(moves)))
}

// valueOf returns the worth of an objective's points.
func (s *State) valueOf(o rules.Objective) float32 { return s.perPoint * float32(o.Points) }

func (s *State) forecastClaims(fc *forecast) {
	objectives := s.Field.Objectives
	s.claim(fc.foes, fc.foeTurns, fc.ownTurns, fc.theirs[:len(objectives)])
	s.claim(fc.own, fc.ownTurns, fc.foeTurns, fc.ours[:len(objectives)])
	for k, o := range objectives {
		fc.claims += s.valueOf(o) * (fc.theirs[k].unclaimed - fc.ours[k].unclaimed)
	}
	if actor := estimateOf(fc.own, s.Actor); actor != nil && actor.goal != rules.None {
		fc.ours[actor.goal].unclaimed /= 1 - actor.claim
	}
}

// claim sends each of a side's troops to its nearest objective.
func (s *State) claim(side []unitEstimate, turns, enemyTurns int, holds []objectiveHold) {
	objectives := s.Field.Objectives
	for k := range holds {
		holds[k] = objectiveHold{gap: farAway, othersGap: farAway, unclaimed: 1}
	}
	for i := range side {
		f := &side[i]
		s.findGoal(f, holds)
		if f.goal == rules.None {
			continue
		}
		moves := turns
		if f.Seat == s.ToPlay && s.Phase == rules.Moving && f.Order == rules.NoOrder {
			moves++
		}
		f.claim = 0.99 * f.arrival(objectives[f.goal], f.gap, moves) * (1 - f.routs) * f.endurance(enemyTurns)
		holds[f.goal].unclaimed *= 1 - f.claim
	}
	for i := range side {
		if f := &side[i]; f.goal != rules.None {
			f.stake = s.valueOf(objectives[f.goal]) * f.claim * holds[f.goal].unclaimed / (1 - f.claim)
		}
	}
}

// findGoal measures a unit's gap to each objective.
func (s *State) findGoal(f *unitEstimate, holds []objectiveHold) {
	f.goal, f.gap = rules.None, farAway
	for k, o := range s.Field.Objectives {
		gap, t := f.gapTo(o), &holds[k]
		if gap < f.gap {
			f.goal, f.gap = k, gap
		}
		if f.Card.HoldsGround() && gap < t.othersGap {
			t.gap = min(t.gap, gap)
			if f.index != s.Actor {
				t.othersGap = gap
			}
		}
	}
	if !f.Card.HoldsGround() {
		f.goal = rules.None
	}
}

// endurance returns a rough chance that a unit outlasts some enemy turns.
func (f *unitEstimate) endurance(turns int) float32 {
	return 1 - ramp(float32(turns), 2)*(0.1+0.7*f.frailty())
}

// winningLead returns the worth of the lead that a side needs to win.
func (s *State) winningLead() float32 { return s.perPoint * float32(s.Field.WinningLead()) }

// score returns the result to expect, from -1 to 1, of a margin that is so much larger than the forecast's.
func (s *State) score(fc *forecast, more float32) float32 {
	return (squash((fc.margin+more-s.winningLead())/fc.doubt) + squash((fc.margin+more+s.winningLead())/fc.doubt)) / 2
}

// progress runs from 0 before the first turn to 1 in the last.
func (s *State) progress() float32 {
	own, other := s.TurnsLeft()
	return 1 - float32(own+other)/float32(2*s.Field.Turns)
}
