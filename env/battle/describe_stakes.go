package battle

// The columns that look beyond an entry: to the rest of the turn, to the enemy's reply and to the result.

import "github.com/sandtable/sandtable/env/internal/floats"

// threatScale brings gains to about the scale of 1.
const threatScale = 4

// describeFocus describes an attack as one of those that can still fall on its target this turn.
func (s *state) describeFocus(r *row, u, target *unit, own volley, o *outlook) {
	rest := o.incoming
	if u.place == onMap && s.threatens(u, target.card, target.at) {
		rest.add(s.volley(u, target).times(-1))
	}
	without := rest.disables(target)
	r[targetWounded], r[followUp] = 1-float32(target.hp)/float32(target.HitPoints), min(rest.mean/float32(target.hp), 3)/2
	r[overkill] = without * r[hitChance]
	rest.add(own)
	k, cost := &s.work.stakes, s.forfeit(target)
	with := max(rest.disables(target), r[disableChance])
	if r[followUp] < 1e-3 {
		with = r[disableChance]
	}
	r[finishWorth] = min(threatScale*max(with-without, 0)*float32(cost)/float32(s.matchup.dearest), 3)
	r[takesLead] = 2 * with * k.urgency() * floats.Flag(k.lead <= 0 && k.lead+cost >= 0)
	r[winsOutright] = with * floats.Flag(k.isLast(target))
}

// describeRisk describes the enemy's reply to a unit that ends its turn on a
// square. The entry's target, if it has one, replies only if it survives.
func (s *state) describeRisk(r *row, u *unit, q square, target unitID, outlooks []outlook) {
	if s.work.stakes.replies == 0 {
		return
	}
	var incoming volley
	var added, sure, open float32
	least := 4
	foes := s.foesOf(u, outlooks)
	for i := range foes {
		f := &foes[i]
		distance := f.at.distance(q)
		if f.gain > 0 {
			least = min(least, distance-f.radius)
		}
		if !s.covers(f, q, distance) {
			continue
		}
		alive := 1 - floats.Flag(f.id == target)*r[disableChance]
		incoming.add(f.volley.times(alive))
		added, sure = added+alive*f.added, sure+alive*f.sure
		if distance <= f.reach && !s.screens(u.card, q, f.unit) {
			open += alive * f.gain
		}
	}
	if jet := s.work.stakes.raider; jet != noUnit {
		r[airThreat] = threatScale * s.gain(&s.units[jet], u) * s.openSky(&s.units[jet], u, q)
	}
	r[addedThreat], r[sureThreat], r[openThreat] = min(threatScale*added, 3), min(threatScale*sure, 3), min(threatScale*open, 3)
	r[slack] = clamp(float32(least) / 4)
	r[elbowRoom] = float32(min(int(q.x), s.width-1-int(q.x), 4)+min(int(q.y), s.height-1-int(q.y), 4)) / 8
	s.describeLoss(r, u, incoming.disables(u))
}

// describeLoss says what hangs on a chance of losing a unit.
func (s *state) describeLoss(r *row, u *unit, chance float32) {
	k, cost := &s.work.stakes, s.forfeit(u)
	r[lossChance], r[lossWorth] = chance, min(2*chance*float32(cost)/float32(s.matchup.dearest), 3)
	r[losesLead] = 2 * chance * k.urgency() * floats.Flag(k.lead >= 0 && k.lead <= cost)
	r[losesOutright] = chance * floats.Flag(s.phase > deploying && k.isLast(u))
}

// openSky returns how little the guns around a square deter a flight at a unit on it, from 0 to 1.
func (s *state) openSky(aircraft, u *unit, q square) float32 {
	var flak float32
	for i := range s.units {
		if gun := &s.units[i]; gun.guards(aircraft) && (gun.id == u.id || gun.at.distance(q) <= gun.airReach-aircraft.groundReach) {
			flak += s.harm(gun, aircraft)
		}
	}
	return max(1-flak/float32(aircraft.hp), 0)
}
