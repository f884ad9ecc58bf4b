package ai

import (
	"cmp"
	"math"

	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/table"
)

// handicapObjectives makes those objectives seem further off that friends are nearer to, or that are worth less.
func (s *State) handicapObjectives(d int, from table.Point) {
	const perFriend, minor = 14, 12
	// In a large army most of the friends that are still far off are bound for other objectives.
	side := &s.Sides[s.Rosters[d].Seat]
	farOff := dilution(side)
	s.handicaps = s.handicaps[:0]
	for _, o := range s.Objectives {
		detour, own := minor*feature.Flag(!o.Kind.Held()), o.At.Dist2(from)
		for e := side.First; e < side.End && o.Live(); e++ {
			if friend := &s.summaries[e]; e != d && friend.present && friend.at.Dist2(o.At) < own {
				detour += perFriend * cond.If(friend.at.Within(o.At, s.ObjectiveRange), 1, farOff)
			}
		}
		s.handicaps = append(s.handicaps, detour)
	}
}

// dilution is 1 for an army of the usual size, and less for a larger one, in which each detachment counts for less.
func dilution(s *rules.Side) float32 {
	const usualArmy = 8
	return feature.Min(usualArmy/float32(s.End-s.First), 1)
}

// nearestGoal returns the objective that seems nearest to a point, or that point
// if none is left, and how far off it seems.
func (s *State) nearestGoal(at table.Point) (goal table.Point, seems float32) {
	goal, seems = at, math.MaxFloat32
	for i := range s.Objectives {
		if o := &s.Objectives[i]; o.Live() {
			if cost := feature.Distance(at, o.At) + s.handicaps[i]; cost < seems {
				goal, seems = o.At, cost
			}
		}
	}
	return goal, seems
}

// goalCost is how far off the nearest goal seems, within a bound.
func (s *State) goalCost(at table.Point) float32 {
	_, seems := s.nearestGoal(at)
	return feature.Min(seems, 1000)
}

// claims returns how many objectives a detachment at a point would control that no friend would.
func (s *State) claims(d int, at table.Point) (n float32) {
	// A detachment's nearest unit is about this much nearer than its middle.
	const spread = 3
	hold := s.ObjectiveRange.Inches() + spread
	for _, o := range s.Objectives {
		own := feature.Distance(at, o.At)
		if !o.Kind.Held() || own > hold {
			continue
		}
		rival := [2]float32{hold, hold}
		for e := range s.summaries {
			if k := &s.summaries[e]; e != d && k.present && k.Class != rules.Bunker {
				rival[k.Seat] = feature.Min(rival[k.Seat], feature.Distance(k.at, o.At))
			}
		}
		seat := s.Rosters[d].Seat
		if enemy := rival[seat.Other()]; rival[seat] >= enemy {
			n += feature.Share((enemy-own)/4+0.25) * (1 - own/(4*hold))
		}
	}
	return n
}

// toObjective returns the distance from a point to the nearest live objective.
func (s *State) toObjective(at table.Point) float32 {
	least := (120 * rules.Cm).Squared()
	for _, goal := range s.goals {
		least = min(least, at.Dist2(goal))
	}
	return feature.Length(least)
}

// A contest is the distances from an objective to the nearest unit of one
// detachment, of its friends and of its enemies. Within is the range of control.
type contest struct{ own, friend, enemy, within float32 }

// unclaimed stands for any distance that is too great to control an objective.
const unclaimed = 100

// control is 1 if the detachment's side would control the objective with the
// detachment at a distance, and -1 if the enemy would.
func (c contest) control(own float32) float32 {
	own = feature.Min(own, c.friend)
	return feature.Flag(own < c.enemy && own <= c.within) -
		feature.Flag(c.enemy < own && c.enemy <= c.within)
}

func (s *State) findContests(d int) {
	s.contests = s.contests[:0]
	for range s.Objectives {
		s.contests = append(s.contests, contest{unclaimed, unclaimed, unclaimed, s.ObjectiveRange.Inches()})
	}
	for e := range s.Sides[rules.Defender].End {
		k := &s.summaries[e]
		for _, near := range k.claimed {
			c := &s.contests[near.objective]
			least := cond.If(e == d, &c.own, cond.If(k.Seat == s.Rosters[d].Seat, &c.friend, &c.enemy))
			*least = feature.Min(*least, feature.Length(near.squared))
		}
	}
}

// swing estimates what a detachment's move to a point does to its side's lead in victory points, and to the
// morale that objectives give each turn. Its units stand up to a spread from that point.
func (s *State) swing(to table.Point, spread float32) (points, income float32) {
	for i := range s.Objectives {
		o, c := &s.Objectives[i], s.contests[i]
		middle := feature.Distance(to, o.At)
		own := feature.Max(middle-spread, feature.Min(middle, 1))
		if s.Stage <= rules.Moving {
			// Snap Fire keeps it from the enemy.
			own = feature.Max(own, feature.Min(s.SnapRange.Inches()-c.enemy, c.own))
		}
		switch {
		case o.Kind.Held():
			now, then, sign := c.control(c.own), c.control(own), s.favours(o.Owner)
			points += 2 * (then - now)
			income += sign * (feature.Flag(then == sign) - feature.Flag(now == sign)) * incomeOf(o.Kind)
		case o.Kind == rules.CaptureIt && o.Live() && s.ToPlay == rules.Attacker && c.friend > 2:
			points += 2 * (feature.Flag(own <= 2) - feature.Flag(c.own <= 2))
		}
	}
	return points, income
}

// incomeOf is the mean morale that an objective gives its owner in each turn of control (C9).
func incomeOf(k rules.ObjectiveKind) float32 { return cond.If[float32](k == rules.TakeAndHold, 2, 1) }

// toOpenGoal returns the distance to the nearest objective that the friends of
// the detachment being weighed leave to it.
func (s *State) toOpenGoal(at table.Point) float32 {
	least := float32(150)
	for i := range s.Objectives {
		o := &s.Objectives[i]
		if o.Kind.Held() && s.contests[i].control(unclaimed) <= 0 ||
			o.Kind == rules.CaptureIt && o.Live() && s.ToPlay == rules.Attacker {
			least = feature.Min(least, feature.Distance(at, o.At))
		}
	}
	return least
}

// findControl notes who controls each objective, and the lead in victory points (Z11).
func (s *State) findControl() {
	s.controls, s.nearest, s.lead = s.controls[:0], s.nearest[:0], 0
	for range s.Objectives {
		s.nearest = append(s.nearest, [2]int64{math.MaxInt64, math.MaxInt64})
	}
	for d := range s.Sides[rules.Defender].End {
		k := &s.summaries[d]
		for _, near := range k.claimed {
			least := &s.nearest[near.objective][k.Seat]
			*least = min(*least, near.squared)
		}
	}
	for i := range s.Objectives {
		o, control := &s.Objectives[i], float32(0)
		if o.Kind.Held() {
			control = s.favours(rules.Attacker) * float32(cmp.Compare(s.nearest[i][rules.Defender], s.nearest[i][rules.Attacker]))
			s.lead += 2 * control
		} else if o.Kind != rules.Forgone {
			s.lead += s.favours(cond.If(o.Achieved, rules.Attacker, rules.Defender))
		}
		s.controls = append(s.controls, control)
	}
}

// verdict is 1 for a lead that wins, and -1 for one that loses.
func verdict(lead float32) float32 { return feature.Flag(lead > 0) - feature.Flag(lead < 0) }
