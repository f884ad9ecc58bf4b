package battle

import "github.com/sandtable/sandtable/env"

// An outlook is what a unit can expect of a turn, with everything where it is now.
type outlook struct {
	// danger is the expected damage, over its hit points, if every enemy that can attacks it.
	danger float32
	// prospect is the gain of its best attack, on its quarry, and second that on any other enemy.
	prospect, second float32
	// punch is its mean gain on all enemies, near or far.
	punch float32
	// sitting is the gain of its best attack on an enemy that has no move left this turn, its prey.
	sitting      float32
	quarry, prey unitID
	// targets counts the enemies that it threatens, and nearest is the distance of the nearest enemy.
	targets, nearest int16
	// incoming holds every attack that can still be made on it before its side's next
	// turn, aimed those of the enemies whose quarry it is, and sure those whose prey it is.
	incoming, aimed, sure volley
}

// scan returns the outlook of each unit, and notes the stakes in the workspace.
func (s *state) scan() []outlook {
	outlooks := s.workspace().outlooks[:len(s.units)]
	for i := range outlooks {
		outlooks[i] = outlook{quarry: noUnit, prey: noUnit, nearest: maxSide}
	}
	for i := range s.units {
		u, o := &s.units[i], &outlooks[i]
		if u.place != onMap && u.place != circling {
			continue
		}
		if s.lookOut(u, outlooks); u.place == circling || !u.canAttack() {
			continue
		}
		if o.quarry != noUnit {
			outlooks[o.quarry].aimed.add(s.volley(u, &s.units[o.quarry]))
		}
		if o.prey != noUnit {
			outlooks[o.prey].sure.add(s.volley(u, &s.units[o.prey]))
		}
	}
	s.work.stakes, s.work.subject = s.weighStakes(), subject{}
	return outlooks
}

// lookOut adds what one unit can do to its own outlook and to its enemies'.
func (s *state) lookOut(u *unit, outlooks []outlook) {
	o, enemies, crewed, loaded := &outlooks[u.id], 0, u.crew() > 0, u.canAttack()
	for j := range s.units {
		target := &s.units[j]
		if target.seat == u.seat || target.place != onMap {
			continue
		}
		gain := s.gain(u, target)
		o.punch, enemies = o.punch+gain, enemies+1
		if u.place == circling {
			o.prospect = max(o.prospect, gain)
			continue
		}
		distance := u.at.distance(target.at)
		o.nearest = min(o.nearest, int16(distance))
		if !crewed || distance > u.Speed+u.groundReach || !s.threatens(u, target.card, target.at) {
			continue
		}
		if o.targets++; gain > o.prospect {
			o.prospect, o.second, o.quarry = gain, o.prospect, target.id
		} else if gain > o.second {
			o.second = gain
		}
		if gain > o.sitting && !target.canMove() {
			o.sitting, o.prey = gain, target.id
		}
		if outlooks[j].danger += s.harm(u, target) / float32(target.hp); loaded {
			outlooks[j].incoming.add(s.volley(u, target))
		}
	}
	o.punch *= usefulness(u.crew()) / float32(max(enemies, 1))
}

// stakes is how near the game is to being decided (B14), as the deciding seat knows it.
type stakes struct {
	// lead is its surviving cost less the other's.
	lead int
	// fighters counts, by seat, the deployed units that keep a side in the game.
	fighters [2]int
	// replies is how many turns the other seat has yet to take.
	replies int
	// raider is one of its flyby aircraft, or noUnit.
	raider unitID
}

func (s *state) weighStakes() (k stakes) {
	var cost [2]int
	k.raider = noUnit
	for i := range s.units {
		if u := &s.units[i]; u.place != disabled {
			if cost[u.seat] += u.Cost; u.fights() {
				k.fighters[u.seat]++
			} else if u.place == circling && u.side() != s.seat {
				k.raider = u.id
			}
		}
	}
	for seat := range env.Seat(len(cost)) {
		cost[seat] += s.outstanding(seat)
	}
	if k.lead, k.replies = cost[s.seat]-cost[s.seat.Other()], s.rounds-s.round; s.seat == s.first {
		k.replies++
	}
	return k
}

// urgency rises to 1 in the last turn of the game.
func (k *stakes) urgency() float32 { return 2 / float32(2+k.replies) }

// forfeit returns the cost of a unit and of the troops that would be lost with it (B7).
func (s *state) forfeit(u *unit) int {
	cost := u.Cost
	for i := 0; u.riders > 0 && u.flies() && i < len(s.units); i++ {
		if s.units[i].carrier == u.id {
			cost += s.units[i].Cost
		}
	}
	return cost
}

// isLast reports whether a side would lose with a unit (B14), unless it has reserves.
func (k *stakes) isLast(u *unit) bool { return u.fights() && k.fighters[u.seat] == 1+int(u.riders) }
