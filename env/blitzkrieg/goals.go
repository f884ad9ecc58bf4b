package blitzkrieg

// Rough figures of where the objectives draw a detachment, for features and terms.

import "math"

// handicapObjectives makes those objectives seem further off that friends are nearer to, or that are worth less.
func (s *state) handicapObjectives(d int, from point) {
	const perFriend, minor = 14, 12
	// In a large army most of the friends that are still far off are bound for other objectives.
	side := &s.sides[s.rosters[d].seat]
	farOff := side.dilution()
	s.handicaps = s.handicaps[:0]
	for _, o := range s.objectives {
		detour, own := minor*bit(!o.kind.held()), o.at.Dist2(from)
		for e := side.first; e < side.end && o.live(); e++ {
			if friend := &s.summaries[e]; e != d && friend.present && friend.at.Dist2(o.at) < own {
				detour += perFriend * either(friend.at.Within(o.at, near), 1, farOff)
			}
		}
		s.handicaps = append(s.handicaps, detour)
	}
}

// dilution is 1 for an army of the usual size, and less for a larger one, in which each detachment counts for less.
func (s *side) dilution() float32 {
	const usualArmy = 8
	return lesser(usualArmy/float32(s.end-s.first), 1)
}

// nearestGoal returns the objective that seems nearest to a point, or that point if none is left, and how far off it seems.
func (s *state) nearestGoal(at point) (goal point, seems float32) {
	goal, seems = at, math.MaxFloat32
	for i := range s.objectives {
		if o := &s.objectives[i]; o.live() {
			if cost := apart(at, o.at) + s.handicaps[i]; cost < seems {
				goal, seems = o.at, cost
			}
		}
	}
	return goal, seems
}

// goalCost is how far off the nearest goal seems, within a bound.
func (s *state) goalCost(at point) float32 {
	_, seems := s.nearestGoal(at)
	return lesser(seems, 1000)
}

// claims returns how many objectives a detachment at a point would control that no friend would.
func (s *state) claims(d int, at point) (n float32) {
	const hold = 18
	for _, o := range s.objectives {
		own := apart(at, o.at)
		if !o.kind.held() || own > hold {
			continue
		}
		rival := [2]float32{hold, hold}
		for e := range s.summaries {
			if k := &s.summaries[e]; e != d && k.present && k.class != bunker {
				rival[k.seat] = lesser(rival[k.seat], apart(k.at, o.at))
			}
		}
		seat := s.rosters[d].seat
		if enemy := rival[seat.Other()]; rival[seat] >= enemy {
			n += share((enemy-own)/4+0.25) * (1 - own/(4*hold))
		}
	}
	return n
}

// toObjective returns the distance from a point to the nearest live objective.
func (s *state) toObjective(at point) float32 {
	least := (120 * cm).Squared()
	for i := range s.objectives {
		if o := &s.objectives[i]; o.live() {
			least = min(least, at.Dist2(o.at))
		}
	}
	return root(least)
}

// A contest is the distances from an objective to the nearest unit of one detachment, of its friends and of its enemies.
type contest struct{ own, friend, enemy float32 }

// unclaimed stands for any distance that is too great to control an objective.
const unclaimed = 16

// control is 1 if the detachment's side would control the objective with the detachment at a distance, and -1 if the enemy would.
func (c contest) control(own float32) float32 {
	own = lesser(own, c.friend)
	return bit(own < c.enemy && own <= near.Inches()) - bit(c.enemy < own && c.enemy <= near.Inches())
}

func (s *state) surveyContests(d int) {
	s.contests = s.contests[:0]
	for i := range s.objectives {
		c, at := contest{unclaimed, unclaimed, unclaimed}, s.objectives[i].at
		for e, box := 0, around(at, near); e < s.sides[defender].end; e++ {
			if !s.detachments[e].bounds.Meets(box) {
				continue
			}
			least := either(e == d, &c.own, either(s.rosters[e].seat == s.rosters[d].seat, &c.friend, &c.enemy))
			if u := s.nearestOf(e, at); u != none {
				*least = lesser(*least, apart(s.units[u].at, at))
			}
		}
		s.contests = append(s.contests, c)
	}
}

// swing estimates what a detachment's move to a point does to its side's lead in victory points, and to the
// morale that objectives give each turn. Its units stand up to a spread from that point.
func (s *state) swing(to point, spread float32) (points, income float32) {
	for i := range s.objectives {
		o, c := &s.objectives[i], s.contests[i]
		middle := apart(to, o.at)
		own := greater(middle-spread, lesser(middle, 1))
		if s.stage <= moving {
			// Snap Fire keeps it from the enemy.
			own = greater(own, lesser(snapRange.Inches()-c.enemy, c.own))
		}
		switch {
		case o.kind.held():
			now, then, sign := c.control(c.own), c.control(own), s.favours(o.owner)
			points += 2 * (then - now)
			income += sign * (bit(then == sign) - bit(now == sign)) * o.kind.income()
		case o.kind == captureIt && o.live() && s.seat == attacker && c.friend > 2:
			points += 2 * (bit(own <= 2) - bit(c.own <= 2))
		}
	}
	return points, income
}

// income is the mean morale that an objective gives its owner in each turn of control (C9).
func (k objectiveKind) income() float32 { return either[float32](k == takeAndHold, 2, 1) }

// toOpenGoal returns the distance to the nearest objective that the friends of the detachment being weighed leave to it.
func (s *state) toOpenGoal(at point) float32 {
	least := float32(150)
	for i := range s.objectives {
		o := &s.objectives[i]
		if o.kind.held() && s.contests[i].control(unclaimed) <= 0 || o.kind == captureIt && o.live() && s.seat == attacker {
			least = lesser(least, apart(at, o.at))
		}
	}
	return least
}

// surveyControl notes who controls each objective, and the lead in victory points (Z11).
func (s *state) surveyControl() {
	s.controls, s.lead = s.controls[:0], 0
	for i := range s.objectives {
		o, control := &s.objectives[i], float32(0)
		if o.kind.held() {
			control = s.favours(s.controller(o))
			s.lead += 2 * control
		} else if o.kind != forgone {
			s.lead += s.favours(either(o.achieved, attacker, defender))
		}
		s.controls = append(s.controls, control)
	}
}

// verdict is 1 for a lead that wins, and -1 for one that loses.
func verdict(lead float32) float32 { return bit(lead > 0) - bit(lead < 0) }
