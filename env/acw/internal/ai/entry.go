package ai

import (
	"github.com/sandtable/sandtable/env/acw/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A menuContext holds what all the entries of one menu share.
type menuContext struct {
	s *State
	*forecast
	// reads tells the features that are wanted.
	reads          *entryRow
	progress, lead float32
	// brawl is how much better the actor fights than it shoots, and outgunned how much
	// heavier the enemy's fire is than its side's. Both are from -1 to 1.
	brawl, outgunned float32
	// actor is moved from entry to entry. PerDamage is the worth of a point of damage to it.
	actor     unitEstimate
	perDamage float32
	// unaided is what the margin gains without the actor's present claim and risk. Base is the forecast's score.
	unaided, base float32
	// gain gathers what one entry adds to the margin.
	gain float32
	// lanes are the lines of fire of a few friends, which the actor should keep out of.
	lanes     [6][2]*unitEstimate
	laneCount int
}

// newMenuContext prepares to describe the entries of the menu.
func (s *State) newMenuContext(fc *forecast, reads []float32) menuContext {
	own, foes := fc.own, fc.foes
	mc := menuContext{s: s, forecast: fc, progress: s.progress(), base: s.score(fc, 0)}
	mc.reads = feature.Read[entryRow](reads)
	if s.Phase == rules.Shooting || s.Actor == rules.None {
		return mc
	}
	if f := estimateOf(own, s.Actor); f != nil {
		mc.actor, mc.unaided = *f, s.routWorth(f)*s.expectedHarm(f).routs-f.stake
	} else {
		mc.actor = s.estimateUnit(s.Actor, s.Units[s.Actor].Block)
	}
	mc.perDamage = s.harm(&mc.actor, 2, false).total() / 2
	mc.lead = 2*ramp(float32(s.Lead(s.ToPlay))/float32(s.Field.Cost)+0.25, 0.5) - 1
	mc.brawl = contrast(s.meleePower(mc.actor.Card), firePower(mc.actor.Card))
	if mc.reads.outgunnedCloses > 0 {
		mc.outgunned = contrast(sideFirePower(foes), sideFirePower(own))
	}
	for k := 0; k < len(own) && mc.laneCount < len(mc.lanes); k++ {
		if f := &own[k]; f.index != s.Actor && f.Card.Ranged != 0 && f.Card.Arm != rules.Hero && !f.Is(rules.Charging) {
			if t := nearestFaced(f, foes); t != nil && !f.onHill && !t.onHill {
				mc.lanes[mc.laneCount] = [2]*unitEstimate{f, t}
				mc.laneCount++
			}
		}
	}
	return mc
}

// nearestFaced returns the nearest enemy in a unit's arc and range, or nil.
func nearestFaced(f *unitEstimate, foes []unitEstimate) *unitEstimate {
	var nearest *unitEstimate
	least := f.Card.Reach.Squared()
	for k := range foes {
		if d := f.block.Centre.Dist2(foes[k].block.Centre); d < least && f.faces(&foes[k].pose) {
			nearest, least = &foes[k], d
		}
	}
	return nearest
}

// describe fills a row for an entry, and returns the unit that it aims at, or none.
func (mc *menuContext) describe(a *rules.Action, row *entryRow) (target int) {
	*row, mc.gain = entryRow{}, 0
	target = mc.describeVerb(a, row)
	row.scoreGain = 2 * (mc.s.score(mc.forecast, mc.unaided+mc.gain) - mc.base)
	dealt := row.shotRout + row.meleeRout + 0.3*(row.shotWaver+row.meleeWaver) + row.shotWear + row.meleeWear
	row.harmDealt, row.harmThreatened = amplify(dealt), amplify(max(row.nextVolley, row.nextCharge))
	row.exchange = row.harmDealt + (row.harmThreatened+row.decoy+row.disarms)/4 - (row.peril+row.spoilsFire)/2
	return target
}

func (mc *menuContext) describeVerb(a *rules.Action, row *entryRow) (target int) {
	s := mc.s
	row.setVerb(a.Verb)
	switch a.Verb {
	case rules.Reserve:
		row.reserveWorth = s.perPoint * float32(s.Units[a.Unit].Points())
	case rules.Shoot, rules.Fight:
		mc.describeAttack(a, row)
		return a.Target
	case rules.Charge:
		t := mc.describeAttack(a, row)
		// The charger answers for its place only if the target is still there.
		doom := t.routs
		t.routs += row.meleeRout / t.worth
		mc.describePlace(a, a.End.Moved(-rules.Apart, 0), row)
		t.routs = doom
		return a.Target
	case rules.Deploy, rules.Rise, rules.Halt, rules.Advance, rules.Double, rules.Sidestep, rules.Back, rules.Face:
		return mc.describePlace(a, a.End, row)
	case rules.Stay, rules.Pursue, rules.Retire:
		return mc.describePlace(a, s.regrouped(a), row)
	}
	return rules.None
}

// describeAttack weighs a volley, a charge or a combat, and returns the target.
func (mc *menuContext) describeAttack(a *rules.Action, row *entryRow) *unitEstimate {
	s, t := mc.s, estimateOf(mc.foes, a.Target)
	if a.Verb == rules.Fight {
		row.meleeRout, row.damage = t.worth*t.routs, t.coming/8
		return t
	}
	u := &s.Units[a.Unit]
	mean := meanDamage(s.Field.Blow(u.Card, t.Card, a.Side, a.Hindered))
	if a.Verb == rules.Shoot {
		mean = meanDamage(s.Shot(a))
		row.targetNear = 1 - ramp(u.Centre.Dist(t.block.Centre).Inches(), 24)
	} else if t.shoots && s.Field.ChargeStopsFire && mc.foeTurns > 0 {
		row.silences = t.worth
	}
	var h harm
	seen := s.chanceToSee(a.Sight)
	if a.Verb == rules.Shoot {
		h = s.volleyHarm(u.Card, t, mean)
		row.shotRout, row.shotWaver, row.shotWear = seen*h.rout, seen*h.waver, seen*h.wear
	} else {
		h = s.harm(t, mean, true)
		row.meleeRout, row.meleeWaver, row.meleeWear = seen*h.rout, seen*h.waver, seen*h.wear
	}
	mc.describeOutcome(t, seen*mean, h, a.Verb == rules.Charge, row)
	row.onFlank = float32(s.Field.Multiplier(t.Card, a.Side)-1) / 2 * feature.Flag(a.Verb == rules.Charge)
	row.damage, row.doubtful, row.hindered = mean/8, feature.Flag(a.Sight == rules.Doubtful), feature.Flag(a.Hindered)
	for _, o := range s.Field.Objectives {
		if t.Holds(o) {
			row.targetHolds = mc.progress * seen * h.rout / t.worth
		}
	}
	return t
}

// describeOutcome weighs an attack among those of the actor's friends, and what its target could then no longer do.
func (mc *menuContext) describeOutcome(t *unitEstimate, mean float32, h harm, melee bool, row *entryRow) {
	s, routs := mc.s, h.routs
	if melee {
		row.massedCharge = amplify(s.added(t, t.backing, mean, true))
		row.spoilsFire = amplify(s.added(t, 0, t.aimed, false))
		routs = s.harm(t, t.backing+mean, true).routs - s.expectedHarm(t).routs
	} else if t.aimed > 0 {
		with, without := s.harm(t, t.aimed+mean, false), s.harm(t, t.aimed, false)
		row.massedShot, routs = amplify(with.total()-without.total()), with.routs-without.routs
	} else {
		row.massedShot = amplify(h.total())
	}
	row.disarms = amplify(t.threatened * (h.routs + h.waver/t.worth))
	row.freesObjective, row.routsTarget = amplify(t.stake*h.routs*mc.late), t.routs+h.routs
	mc.gain += routs*(s.routWorth(t)+t.stake) + h.wear
}

// describePlace weighs the actor's standing at a place, and returns the best target from there.
func (mc *menuContext) describePlace(a *rules.Action, at table.Block, row *entryRow) (target int) {
	s := mc.s
	f, p := &mc.actor, &mc.actor.best
	f.pose = poseOf(s.Field, at)
	mc.describeFriends(f, row)
	s.findTargets(p, f, mc.own, mc.foes, s.orderPenalty(f, a.Verb))
	if p.now.at != nil {
		row.shotRout, row.shotWaver, row.shotWear, row.damage = p.shot.rout, p.shot.waver, p.shot.wear, p.now.damage/8
		mc.describeOutcome(p.now.at, p.now.damage, p.shot, false, row)
	}
	if mc.ownTurns > 0 {
		row.nextVolley, row.nextCharge = p.volley.worth, p.charge.worth
	}
	mc.describeEnemies(f, row)
	if f.Card.HoldsGround() {
		mc.describeObjectives(f, row)
	}
	row.cover, row.rough = float32(f.cover), feature.Flag(f.rough)
	row.onHill = feature.Flag(f.onHill && f.Card.Ranged != 0)
	row.gunOnHill = feature.Flag(f.onHill && f.Card.Arm == rules.WarEngine)
	row.reloadMoves = feature.Flag(f.Card.Reload && a.Verb > rules.Halt && a.Verb <= rules.Charge)
	row.x, row.y = s.placeFeatures(at.Centre)
	row.facesRight, row.facesForward = s.facingFeatures(&f.pose)
	row.offCentre = feature.Abs(row.x)
	if f.Fielded() {
		row.moved, row.pivot = f.Centre.Dist(at.Centre).Inches()/12, float32(f.Facing.To(at.Facing))/180
	}
	return p.now.target()
}

func (mc *menuContext) describeFriends(f *unitEstimate, row *entryRow) {
	nearest, reach := (farAway * table.Inch).Squared(), mc.s.Field.InspiringRange
	for k := range mc.own {
		friend := &mc.own[k]
		if friend.index == f.index {
			continue
		}
		squared := friend.block.Centre.Dist2(f.block.Centre)
		nearest = min(nearest, squared)
		row.friendsNear += friend.worth * (1 - ramp(feature.Root(float32(squared))/float32(table.Inch), nearby)) / 2
		if friend.Card.Inspiring && f.near(&friend.pose, reach) {
			row.byOfficer = 1
		}
		if f.Card.Inspiring && friend.near(&f.pose, reach) {
			row.inspires += friend.worth * (0.25 + plainTest.routs(friend.strain+2))
			if mc.reads.steadies > 0 {
				row.steadies += friend.saving()
			}
		}
	}
	f.test = testOf(f.Card.Inspiring || row.byOfficer > 0)
	row.friendsNear = min(row.friendsNear, 3)
	row.nearFriend = 1 - ramp(feature.Root(float32(nearest))/float32(table.Inch), 24)
	for _, lane := range mc.lanes[:mc.laneCount] {
		row.masksFriend += lane[0].worth * f.cuts(&lane[0].pose, &lane[1].pose)
	}
}

// saving returns the worth that a second roll would save a friend from the attacks it can expect, unless it has one.
func (f *unitEstimate) saving() float32 {
	if f.steadied {
		return 0
	}
	routs := plainTest.routsAfter(f.strain, max(f.aimed, f.backing), false)
	return amplify(f.worth * routs * (1 - routs))
}

func (mc *menuContext) describeEnemies(f *unitEstimate, row *entryRow) {
	s := mc.s
	d := s.danger(f, mc.own, mc.foes, mc.perDamage)
	if d.nearest == nil {
		return
	}
	if mc.foeTurns > 0 {
		// The enemy have other targets, so only some of what could come does.
		row.fireRisk = s.harm(f, d.fire/2, false).total()
		if d.charge > 0 {
			row.chargeRisk = s.harm(f, d.charge, true).total() * ramp(d.charge, 1)
			row.flankRisk = row.chargeRisk * d.flank / d.charge
		}
		row.fireDamage, row.chargeDamage = ramp(d.fire, 12), ramp(d.charge, 24)
		row.harmRisked, row.decoy = amplify(row.fireRisk+row.chargeRisk), amplify(d.spared)
		if drawn := max(d.drawnFire, d.drawnCharge); drawn > 0 {
			h := s.harm(f, drawn, false)
			row.peril, row.routsActor = amplify(h.total()), h.routs
			row.perilCharged, row.leaderPeril = row.peril*feature.Flag(d.drawnCharge > d.drawnFire), row.peril*mc.base
			row.inspiredPeril = row.peril * row.byOfficer
			mc.gain -= h.routs*s.routWorth(f) + h.wear
		}
	}
	if mc.ownTurns == 0 {
		return
	}
	row.sureCharge = amplify(row.nextCharge) * (1 - ramp(d.drawnCharge, 2))
	row.outflanks, row.outflanked = squash(d.turned)*feature.Flag(f.Card.Arm != rules.WarEngine), squash(d.behind)
	row.foesNear, row.outnumbered = squash(d.mass/2), d.mass/(d.mass+2*row.friendsNear+f.worth)
	closeness := 1 - d.distance/farAway
	switch {
	case f.Card.Ranged == 0:
		row.deadClose = closeness
	case f.Card.Arm == rules.Infantry:
		row.footCloses = closeness
	case f.Card.Arm == rules.Cavalry:
		row.horseCloses = closeness
	case f.Card.Arm == rules.WarEngine:
		row.gunCloses = closeness
	default:
		row.officerCloses = closeness
	}
	row.hurtCloses, row.leaderCloses = closeness*f.frailty(), closeness*mc.lead
	row.shamblerCloses, row.freshCloses = closeness*feature.Flag(f.Card.Shambling), closeness*(1-mc.progress)
	row.brawlerCloses, row.outgunnedCloses = closeness*mc.brawl, closeness*mc.outgunned
	// A unit that shoots further than the nearest enemy has reason to keep away, and one that is outranged to close.
	row.outranges = closeness * squash((f.Card.Reach-d.nearest.Card.Reach).Inches()/12)
	row.facesEnemy = f.towards(d.nearest.x, d.nearest.y)
}

// describeObjectives draws a unit to the objective that most needs it: one that no friend is nearer.
func (mc *menuContext) describeObjectives(f *unitEstimate, row *entryRow) {
	march := f.stride() * float32(mc.ownTurns)
	for k, o := range mc.s.Field.Objectives {
		gap := f.gapTo(o)
		value := min(1.5*mc.s.perPoint*float32(o.Points), 4)
		need := value * (0.3 + 0.7*ramp(mc.ours[k].othersGap-gap+6, 12))
		if pull := need * (1 - ramp(gap, farAway)); pull > row.objectivePull {
			row.objectivePull = pull
			row.facesObjective = need * (1 + ramp(gap, 2)*(f.towards(o.At.X.Inches(), o.At.Y.Inches())-1))
		}
		row.objectiveInTime = max(row.objectiveInTime, need*(1-ramp(gap-march/2, march+1)))
		row.objectiveDeadline = max(row.objectiveDeadline, need*(1-ramp(gap-1.3*march, 8)))
		row.claim = max(row.claim, value/1.5*mc.ours[k].unclaimed*f.arrival(o, gap, mc.ownTurns))
		if gap == 0 {
			row.objectiveHeld += value * (0.2 + 0.8*feature.Flag(mc.ours[k].othersGap > 0))
		}
	}
	row.claim *= 1 - row.routsActor
	mc.gain += row.claim * f.endurance(mc.foeTurns)
	row.claimLate = row.claim * mc.late
	row.objectivePullLate = row.objectivePull * mc.progress
	row.horsePull = row.objectivePull * feature.Flag(f.Card.Arm == rules.Cavalry)
	row.objectiveHeldLast = row.objectiveHeld / float32(1+mc.ownTurns*mc.ownTurns)
}

// meanRegroup returns how far ahead a way of regrouping goes on average.
func meanRegroup(v rules.Verb) table.Length {
	return [...]table.Length{0, 7 * table.Inch / 2, -2 * table.Inch}[v-rules.Stay]
}

// regrouped returns where an average roll would leave a unit that regroups.
func (s *State) regrouped(a *rules.Action) table.Block {
	return s.Units[a.Unit].Moved(s.Furthest(a.Unit, meanRegroup(a.Verb)), 0)
}
