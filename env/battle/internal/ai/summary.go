package ai

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/battle/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/feature"
)

// A summary is what a unit can expect of a turn, with everything where it is now.
type summary struct {
	// danger is the expected damage, over its hit points, if every enemy that can attacks it.
	danger float32
	// prospect is the gain of its best attack, on its quarry, and second that on any other enemy.
	prospect, second float32
	// punch is its mean gain on all enemies, near or far.
	punch float32
	// sitting is the gain of its best attack on an enemy that has no move left this turn, its prey.
	sitting      float32
	quarry, prey rules.UnitID
	// targets counts the enemies that it threatens, and nearest is the distance of the nearest enemy.
	targets, nearest int16
	// incoming holds every attack that can still be made on it before its side's next
	// turn, aimed those of the enemies whose quarry it is, and sure those whose prey it is.
	incoming, aimed, sure DamageEstimate
}

// scan returns the summary of each unit, and notes the stakes in the workspace.
func (s *State) scan() []summary {
	summaries := s.workspace().summaries[:len(s.Units)]
	for i := range summaries {
		summaries[i] = summary{quarry: rules.NoUnit, prey: rules.NoUnit, nearest: rules.MaxSide}
	}
	s.listTargets()
	var gains [2][rules.MaxCards]cardGain
	for i := range s.Units {
		u, o := &s.Units[i], &summaries[i]
		if u.Place != rules.OnMap && u.Place != rules.Circling {
			continue
		}
		s.lookOut(u, &gains[u.Seat][u.Index], summaries)
		if u.Place == rules.Circling || !u.CanAttack() {
			continue
		}
		if o.quarry != rules.NoUnit {
			summaries[o.quarry].aimed.add(s.damageOf(u, &s.Units[o.quarry]))
		}
		if o.prey != rules.NoUnit {
			summaries[o.prey].sure.add(s.damageOf(u, &s.Units[o.prey]))
		}
	}
	s.work.stakes, s.work.subject = s.weighStakes(), subject{}
	return summaries
}

// A target is a unit on the map, packed for the loops over all pairs.
type target struct {
	at   rules.Square
	unit rules.UnitID
}

// listTargets notes each seat's units on the map.
func (s *State) listTargets() {
	targets := &s.workspace().targets
	targets[0], targets[1] = targets[0][:0], targets[1][:0]
	for i := range s.Units {
		if u := &s.Units[i]; u.Place == rules.OnMap {
			targets[u.Seat] = append(targets[u.Seat], target{u.At, u.ID})
		}
	}
}

// A cardGain is the sum and the best of a card's gains on all enemies, once it is known. Units of one card share it.
type cardGain struct {
	known     bool
	sum, best float32
}

func (s *State) fillGain(g *cardGain, u *rules.Unit) {
	g.known = true
	for _, enemy := range s.work.targets[u.Side().Other()] {
		gain := s.gain(u, &s.Units[enemy.unit])
		g.sum, g.best = g.sum+gain, feature.Max(g.best, gain)
	}
}

// lookOut adds what one unit can do to its own summary and to its enemies'.
func (s *State) lookOut(u *rules.Unit, g *cardGain, summaries []summary) {
	o, enemies := &summaries[u.ID], s.work.targets[u.Side().Other()]
	if !g.known {
		s.fillGain(g, u)
	}
	o.punch = g.sum * (usefulness(u.Crew()) / float32(max(len(enemies), 1)))
	if u.Place == rules.Circling {
		o.prospect = g.best
		return
	}
	at, radius, nearest := u.At, cond.If(u.Crew() > rules.NoCrew, u.Speed+u.GroundReach, -1), int(o.nearest)
	for _, enemy := range enemies {
		distance := at.Distance(enemy.at)
		nearest = min(nearest, distance)
		if e := &s.Units[enemy.unit]; distance <= radius && s.threatens(u, e.Card, e.At) {
			s.addTarget(u, e, summaries)
		}
	}
	o.nearest = int16(nearest)
}

// addTarget notes that a unit threatens an enemy.
func (s *State) addTarget(u, enemy *rules.Unit, summaries []summary) {
	o, theirs, gain := &summaries[u.ID], &summaries[enemy.ID], s.gain(u, enemy)
	o.targets++
	if gain > o.prospect {
		o.prospect, o.second, o.quarry = gain, o.prospect, enemy.ID
	} else if gain > o.second {
		o.second = gain
	}
	if gain > o.sitting && !enemy.CanMove() {
		o.sitting, o.prey = gain, enemy.ID
	}
	theirs.danger += s.harm(u, enemy) / float32(enemy.HP)
	if u.CanAttack() {
		theirs.incoming.add(s.damageOf(u, enemy))
	}
}

// stakes is how near the game is to being decided (B14), as the deciding seat knows it.
type stakes struct {
	// lead is its surviving cost less the other's.
	lead int
	// fighters counts, by seat, the deployed units that keep a side in the game.
	fighters [2]int
	// replies is how many turns the other seat has yet to take.
	replies int
	// raider is one of its armed flyby aircraft, or NoUnit.
	raider rules.UnitID
}

func (s *State) weighStakes() (k stakes) {
	var cost [2]int
	k.raider = rules.NoUnit
	for i := range s.Units {
		if u := &s.Units[i]; u.Place != rules.Disabled {
			cost[u.Seat] += u.Cost
			if s.KeepsInGame(u) {
				k.fighters[u.Seat]++
			} else if u.Place == rules.Circling && u.Side() != s.ToPlay && len(u.Weapons) > 0 {
				k.raider = u.ID
			}
		}
	}
	for seat := range env.Seat(len(cost)) {
		cost[seat] += s.outstanding(seat)
	}
	k.lead, k.replies = cost[s.ToPlay]-cost[s.ToPlay.Other()], s.Rounds-s.Round
	if s.ToPlay == s.First {
		k.replies++
	}
	return k
}

// urgency rises to 1 in the last turn of the game.
func (k *stakes) urgency() float32 { return 2 / float32(2+k.replies) }

// forfeit returns the cost of a unit and of the troops that would be lost with it (B7).
func (s *State) forfeit(u *rules.Unit) int {
	cost := u.Cost
	for i := 0; u.Riders > 0 && u.Flies() && i < len(s.Units); i++ {
		if s.Units[i].Carrier == u.ID {
			cost += s.Units[i].Cost
		}
	}
	return cost
}

// isLast reports whether a side would lose with a unit (B14), unless it has reserves.
func (k *stakes) isLast(u *rules.Unit) bool {
	return u.Fights() && k.fighters[u.Seat] == 1+int(u.Riders)
}
