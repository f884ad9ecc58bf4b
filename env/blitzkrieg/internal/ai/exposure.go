package ai

import (
	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/table"
)

// An exposure is how a detachment would stand at a point.
type exposure struct {
	// fire is its best shot, threat the enemy's shots at it, and looming those after the enemy has moved.
	fire, threat, looming float32
	// prospect is its best assault, risk the enemy's best on it, and firefight
	// what it stands to gain by those in range of one.
	prospect, risk, firefight float32
	// nearest is the distance to an enemy, and friends how close the nearest friend is, from 0 to 1.
	cover, nearest, friends float32
	// coming is the enemy's fire in this turn, on their orders and after what move they have left.
	// added is the part of it that they could not as well spend on another target.
	coming, added float32
	// halves is the most morale that its own fire may cost an enemy, and siege that fire at a bunker.
	halves, siege float32
	entrenched    bool
}

// exposureAt works out an exposure, with every enemy nearer than it is by a move that is still to come.
func (s *State) exposureAt(d int, at table.Point, move float32) exposure {
	k, ground := &s.summaries[d], s.GroundAt(at)
	o := exposure{
		nearest: 120, cover: feature.Flag(ground&rules.GivesCover != 0), entrenched: ground&rules.Fortification != 0,
	}
	if ground&(rules.Building|rules.Fortification) != 0 {
		o.cover = k.infantry
	}
	for e := range s.summaries {
		enemy := &s.summaries[e]
		if !enemy.present || e == d {
			continue
		}
		distance := feature.Max(feature.Distance(at, enemy.at)-move, 0)
		if enemy.Seat == k.Seat {
			o.friends = feature.Max(o.friends, 1-distance/50)
			continue
		}
		if distance > feature.Max(feature.Max(k.longRange, k.sweep), enemy.longRange+enemy.speed)+k.firefightRange {
			continue
		}
		seen := cond.If[float32](s.InSight(at, enemy.at), 1, cond.If[float32](move > 0, 0.6, 0.15))
		fire := k.harm(enemy, distance, enemy.cover) *
			cond.If(k.Abilities&(rules.Artillery|rules.Skimmer) != 0, 1, seen)
		o.fire, o.halves = feature.Max(o.fire, fire), feature.Max(o.halves, enemy.halving(fire*k.fireShare))
		o.prospect = feature.Max(o.prospect, feature.Max(k.chargeStake(enemy, distance), k.closeStake(enemy, distance)))
		if enemy.Class == rules.Bunker {
			o.siege = feature.Max(o.siege, fire)
		} else {
			o.nearest = feature.Min(o.nearest, distance)
			s.addThreat(&o, k, e, distance, seen)
		}
	}
	// However many can shoot at it, they have its friends to shoot at too, and it is lost only once.
	dilution := dilution(&s.Sides[k.Seat])
	for _, harm := range [...]*float32{&o.threat, &o.looming, &o.coming, &o.added} {
		*harm = feature.Min(*harm*dilution, 1.5*k.worth)
	}
	o.firefight = feature.Max(feature.Min(o.firefight, k.worth), -k.worth)
	return o
}

// addThreat adds what an enemy may do to an exposure.
func (s *State) addThreat(o *exposure, k *summary, e int, distance, seen float32) {
	enemy, det := &s.summaries[e], &s.Detachments[e]
	// The nearest units of two detachments are about this much nearer than their middles.
	const spread = 9
	if inside := k.firefightRange + spread - distance; inside > 0 {
		o.firefight += feature.Share(inside/6) * k.stake(enemy, k.firefight, enemy.firefight)
	}
	if det.Is(rules.Broken) {
		return
	}
	if !enemy.marching {
		o.threat += enemy.harm(k, distance, o.cover) * seen
	}
	o.looming += enemy.harm(k, distance-enemy.speed, o.cover) * feature.Max(seen, 0.6)
	if s.Stage <= rules.Moving && enemy.fireShare > 0 {
		coming := enemy.harm(k, distance-enemy.pending, o.cover) * enemy.fireShare *
			feature.Max(seen, feature.Share(enemy.pending/30))
		o.coming, o.added = o.coming+coming, o.added+feature.Max(coming-s.distractions[e], 0)
	}
	if det.Order == rules.Assault || enemy.Class == rules.Engine {
		move := cond.If(s.Stage <= rules.Moving && s.First == k.Seat, enemy.speed, 0)
		o.risk = max(o.risk, enemy.chargeStake(k, distance-move), enemy.closeStake(k, distance-move))
	}
}

// distract notes what each enemy can do in this turn to the friends of a detachment that have made their move.
func (s *State) distract(d int) {
	seat := s.Rosters[d].Seat
	for e := s.Sides[seat.Other()].First; e < s.Sides[seat.Other()].End; e++ {
		enemy := &s.summaries[e]
		for f := s.Sides[seat].First; f < s.Sides[seat].End && enemy.present; f++ {
			friend := &s.summaries[f]
			if f == d || !friend.present || friend.pending > s.OverwatchMove.Inches() {
				continue
			}
			distance := feature.Distance(enemy.at, friend.at) - enemy.pending
			harm := enemy.harm(friend, distance, friend.cover) * enemy.fireShare
			if harm > s.distractions[e] && s.InSight(enemy.at, friend.at) {
				s.distractions[e] = harm
			}
		}
	}
}
