package ai

import (
	"github.com/sandtable/sandtable/env/battle/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
)

// threatScale brings gains to about the scale of 1.
const threatScale = 4

// describeFocus describes an attack as one of those that can still fall on its target this turn.
func (s *State) describeFocus(r *row, u, target *rules.Unit, own DamageEstimate, o *summary) {
	rest := o.incoming
	if u.Place == rules.OnMap && s.threatens(u, target.Card, target.At) {
		rest.add(s.damageOf(u, target).times(-1))
	}
	without := rest.Disables(target)
	r.targetWounded, r.followUp = 1-float32(target.HP)/float32(target.HitPoints), min(rest.mean/float32(target.HP), 3)/2
	r.overkill = without * r.hitChance
	rest.add(own)
	k, cost := &s.work.stakes, s.forfeit(target)
	with := max(rest.Disables(target), r.disableChance)
	if r.followUp < 1e-3 {
		with = r.disableChance
	}
	r.finishWorth = min(threatScale*max(with-without, 0)*float32(cost)/float32(s.matchup.dearest), 3)
	r.takesLead = 2 * with * k.urgency() * feature.Flag(k.lead <= 0 && k.lead+cost >= 0)
	r.winsOutright = with * feature.Flag(k.isLast(target))
}

// describeRisk describes the enemy's reply to a unit that ends its turn on a
// square. The entry's target, if it has one, replies only if it survives.
func (s *State) describeRisk(r *row, u *rules.Unit, q rules.Square, target rules.UnitID, summaries []summary) {
	if s.work.stakes.replies == 0 {
		return
	}
	var incoming DamageEstimate
	var added, sure, open float32
	least := 4
	foes := s.foesOf(u, summaries)
	for i := range foes {
		f := &foes[i]
		distance := f.At.Distance(q)
		if f.gain > 0 {
			least = min(least, distance-f.radius)
		}
		if !s.covers(f, q, distance) {
			continue
		}
		alive := 1 - feature.Flag(f.ID == target)*r.disableChance
		incoming.add(f.damage.times(alive))
		added, sure = added+alive*f.added, sure+alive*f.sure
		if distance <= f.reach && !s.Screens(u.Card, q, f.Unit) {
			open += alive * f.gain
		}
	}
	if jet := s.work.stakes.raider; jet != rules.NoUnit {
		r.airThreat = threatScale * s.gain(&s.Units[jet], u) * s.openSky(&s.Units[jet], u, q)
	}
	r.addedThreat = min(threatScale*added, 3)
	r.sureThreat = min(threatScale*sure, 3)
	r.openThreat = min(threatScale*open, 3)
	r.slack = feature.Clamp(float32(least)/4, -1, 1)
	r.elbowRoom = float32(min(int(q.X), s.Width-1-int(q.X), 4)+min(int(q.Y), s.Height-1-int(q.Y), 4)) / 8
	s.describeLoss(r, u, incoming.Disables(u))
}

// describeLoss says what hangs on a chance of losing a unit.
func (s *State) describeLoss(r *row, u *rules.Unit, chance float32) {
	k, cost := &s.work.stakes, s.forfeit(u)
	r.lossChance, r.lossWorth = chance, min(2*chance*float32(cost)/float32(s.matchup.dearest), 3)
	r.losesLead = 2 * chance * k.urgency() * feature.Flag(k.lead >= 0 && k.lead <= cost)
	r.losesOutright = chance * feature.Flag(s.Phase > rules.Deploying && k.isLast(u))
}

// openSky returns how little the guns around a square deter a flight at a unit on it, from 0 to 1.
func (s *State) openSky(aircraft, u *rules.Unit, q rules.Square) float32 {
	var flak float32
	for i := range s.Units {
		if gun := &s.Units[i]; gun.Opposes(aircraft) &&
			(gun.ID == u.ID || gun.At.Distance(q) <= gun.AirReach-aircraft.GroundReach) {
			flak += s.harm(gun, aircraft)
		}
	}
	return max(1-flak/float32(aircraft.HP), 0)
}
