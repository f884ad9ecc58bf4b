package acw

import (
	"github.com/sandtable/sandtable/env/internal/floats"
	"github.com/sandtable/sandtable/env/internal/table"
)

// An appraisal holds what all the entries of one menu share.
type appraisal struct {
	s *state
	*forecast
	progress, lead float32
	// actor is moved from entry to entry. PerDamage is the worth of a point of damage to it.
	actor     figure
	perDamage float32
	// unaided is what the margin gains without the actor's present claim and risk. Base is the forecast's score.
	unaided, base float32
	// gain gathers what one entry adds to the margin.
	gain float32
	// lanes are the lines of fire of a few friends, which the actor should keep out of.
	lanes     [6][2]*figure
	laneCount int
}

// appraise prepares to describe the entries of the menu.
func (s *state) appraise(fc *forecast) appraisal {
	own, foes := fc.own, fc.foes
	ap := appraisal{s: s, forecast: fc, progress: s.progress(), base: s.score(fc, 0)}
	if s.phase == shooting || s.actor == none {
		return ap
	}
	if f := figureOf(own, s.actor); f != nil {
		ap.actor, ap.unaided = *f, s.prize(f)*s.fate(f).routs-f.stake
	} else {
		ap.actor = s.figure(s.actor, s.units[s.actor].Block)
	}
	ap.perDamage = s.harm(&ap.actor, 2, false).total() / 2
	ap.lead = 2*ramp(float32(s.lead(s.seat))/float32(s.field.cost)+0.25, 0.5) - 1
	for k := 0; k < len(own) && ap.laneCount < len(ap.lanes); k++ {
		if f := &own[k]; f.index != s.actor && f.card.ranged != 0 && f.card.arm != hero && !f.is(charging) {
			if t := nearestFaced(f, foes); t != nil {
				ap.lanes[ap.laneCount] = [2]*figure{f, t}
				ap.laneCount++
			}
		}
	}
	return ap
}

// nearestFaced returns the nearest enemy in a unit's arc and range, or nil.
func nearestFaced(f *figure, foes []figure) *figure {
	var nearest *figure
	least := f.card.reach.Squared()
	for k := range foes {
		if d := f.block.Centre.Dist2(foes[k].block.Centre); d < least && f.faces(&foes[k].pose) {
			nearest, least = &foes[k], d
		}
	}
	return nearest
}

// describe fills a row for an entry, and returns the unit that it aims at, or none.
func (ap *appraisal) describe(a *action, row *entryRow) (target int) {
	*row, ap.gain = entryRow{}, 0
	target = ap.describeVerb(a, row)
	row[scoreGain] = 2 * (ap.s.score(ap.forecast, ap.unaided+ap.gain) - ap.base)
	dealt := row[shotRout] + row[meleeRout] + 0.3*(row[shotWaver]+row[meleeWaver]) + row[shotWear] + row[meleeWear]
	row[harmDealt], row[harmThreatened] = loud(dealt), loud(max(row[nextVolley], row[nextCharge]))
	row[exchange] = row[harmDealt] + (row[harmThreatened]+row[decoy]+row[disarms])/4 - (row[peril]+row[spoilsFire])/2
	return target
}

func (ap *appraisal) describeVerb(a *action, row *entryRow) (target int) {
	s := ap.s
	if feature := verbFeatures[a.verb]; feature > 0 {
		row[feature-1] = 1
	}
	switch a.verb {
	case reserve:
		row[reserveWorth] = s.field.perPoint * float32(s.units[a.unit].points())
	case shoot, fight:
		ap.describeAttack(a, row)
		return a.target
	case charge:
		t := ap.describeAttack(a, row)
		// The charger answers for its place only if the target is still there.
		doom := t.doom
		t.doom += row[meleeRout] / t.worth
		ap.describePlace(a, a.end.Moved(-apart, 0), row)
		t.doom = doom
		return a.target
	case deploy, rise, halt, advance, double, sidestep, back, face:
		return ap.describePlace(a, a.end, row)
	case stay, pursue, retire:
		return ap.describePlace(a, s.regrouped(a), row)
	}
	return none
}

// describeAttack weighs a volley, a charge or a combat, and returns the target.
func (ap *appraisal) describeAttack(a *action, row *entryRow) *figure {
	s, t := ap.s, figureOf(ap.foes, a.target)
	if a.verb == fight {
		row[meleeRout], row[meanDamage] = t.worth*t.doom, t.coming/8
		return t
	}
	u := &s.units[a.unit]
	// Both kinds of attack have their rout, waver and wear terms in that order.
	mean, terms := blow(u.card, t.card, a.side, a.hindered).mean(), row[meleeRout:]
	if a.verb == shoot {
		mean, terms = s.shot(a).mean(), row[shotRout:]
		row[targetNear] = 1 - ramp(u.Centre.Dist(t.block.Centre).Inches(), 24)
	} else if t.shoots && s.field.chargeStopsFire && ap.foeTurns > 0 {
		row[silences] = t.worth
	}
	seen := 1 - floats.Flag(a.sight == doubtful)/2
	h := s.harm(t, mean, a.verb == charge)
	terms[0], terms[1], terms[2] = seen*h.rout, seen*h.waver, seen*h.wear
	ap.describeOutcome(t, seen*mean, h, a.verb == charge, row)
	row[onFlank] = float32(multiplier(t.card, a.side)-1) / 2 * floats.Flag(a.verb == charge)
	row[meanDamage], row[isDoubtful], row[isHindered] = mean/8, floats.Flag(a.sight == doubtful), floats.Flag(a.hindered)
	for _, o := range s.field.objectives {
		if t.holds(o) {
			row[targetHolds] = ap.progress * seen * h.rout / t.worth
		}
	}
	return t
}

// describeOutcome weighs an attack among those of the actor's friends, and what its target could then no longer do.
func (ap *appraisal) describeOutcome(t *figure, mean float32, h harm, melee bool, row *entryRow) {
	s, routs := ap.s, h.routs
	if melee {
		row[massedCharge], row[spoilsFire] = loud(s.added(t, t.backing, mean, true)), loud(s.added(t, 0, t.aimed, false))
		routs = s.harm(t, t.backing+mean, true).routs - s.fate(t).routs
	} else if t.aimed > 0 {
		with, without := s.harm(t, t.aimed+mean, false), s.harm(t, t.aimed, false)
		row[massedShot], routs = loud(with.total()-without.total()), with.routs-without.routs
	} else {
		row[massedShot] = loud(h.total())
	}
	row[disarms] = loud(t.menace * (h.routs + h.waver/t.worth))
	row[freesObjective], row[routsTarget] = loud(t.stake*h.routs*ap.late), t.doom+h.routs
	ap.gain += routs*(s.prize(t)+t.stake) + h.wear
}

// describePlace weighs the actor's standing at a place, and returns the best target from there.
func (ap *appraisal) describePlace(a *action, at table.Block, row *entryRow) (target int) {
	s := ap.s
	f, p := &ap.actor, &ap.actor.prospect
	f.pose, f.strain = s.field.pose(at), int(f.damage)-f.card.nerve
	ap.describeFriends(f, row)
	s.prospect(p, f, ap.own, ap.foes, s.orderPenalty(f, a.verb))
	if p.now.at != nil {
		row[shotRout], row[shotWaver], row[shotWear], row[meanDamage] = p.shot.rout, p.shot.waver, p.shot.wear, p.now.damage/8
		ap.describeOutcome(p.now.at, p.now.damage, p.shot, false, row)
	}
	if ap.ownTurns > 0 {
		row[nextVolley], row[nextCharge] = p.volley.worth, p.charge.worth
	}
	ap.describeEnemies(f, row)
	if f.card.holdsGround() {
		ap.describeObjectives(f, row)
	}
	row[inCover], row[inRough] = float32(f.cover), floats.Flag(f.rough)
	row[endX], row[endY] = s.placeFeatures(at.Centre)
	row[endFacesRight], row[endFacesForward] = s.facingFeatures(&f.pose)
	row[offCentre] = floats.Abs(row[endX])
	if f.fielded() {
		row[distanceMoved], row[pivotMade] = f.Centre.Dist(at.Centre).Inches()/12, float32(f.Facing.To(at.Facing))/180
	}
	return p.now.target()
}

func (ap *appraisal) describeFriends(f *figure, row *entryRow) {
	nearest := (farAway * inch).Squared()
	for k := range ap.own {
		friend := &ap.own[k]
		if friend.index == f.index {
			continue
		}
		squared := friend.block.Centre.Dist2(f.block.Centre)
		nearest = min(nearest, squared)
		row[friendsNear] += friend.worth * (1 - ramp(floats.Root(float32(squared))/float32(inch), nearby)) / 2
		if friend.card.arm == hero && row[byOfficer] == 0 && f.near(&friend.pose) {
			row[byOfficer] = 1
			f.strain--
		}
		if f.card.arm == hero && friend.near(&f.pose) {
			row[inspires] += friend.worth * (0.25 + routChance(friend.strain+2))
		}
	}
	row[friendsNear] = min(row[friendsNear], 3)
	row[nearFriend] = 1 - ramp(floats.Root(float32(nearest))/float32(inch), 24)
	for _, lane := range ap.lanes[:ap.laneCount] {
		row[masksFriend] += lane[0].worth * f.cuts(&lane[0].pose, &lane[1].pose)
	}
}

func (ap *appraisal) describeEnemies(f *figure, row *entryRow) {
	s := ap.s
	d := s.danger(f, ap.own, ap.foes, ap.perDamage)
	if d.nearest == nil {
		return
	}
	if ap.foeTurns > 0 {
		// The enemy have other targets, so only some of what could come does.
		row[fireRisk] = s.harm(f, d.fire/2, false).total()
		if d.charge > 0 {
			row[chargeRisk] = s.harm(f, d.charge, true).total() * ramp(d.charge, 1)
			row[flankRisk] = row[chargeRisk] * d.flank / d.charge
		}
		row[fireDamage], row[chargeDamage] = ramp(d.fire, 12), ramp(d.charge, 24)
		row[harmRisked], row[decoy] = loud(row[fireRisk]+row[chargeRisk]), loud(d.spared)
		if drawn := max(d.drawnFire, d.drawnCharge); drawn > 0 {
			h := s.harm(f, drawn, false)
			row[peril], row[routsActor] = loud(h.total()), h.routs
			row[perilCharged], row[leaderPeril] = row[peril]*floats.Flag(d.drawnCharge > d.drawnFire), row[peril]*ap.base
			ap.gain -= h.routs*s.prize(f) + h.wear
		}
	}
	if ap.ownTurns == 0 {
		return
	}
	row[sureCharge] = loud(row[nextCharge]) * (1 - ramp(d.drawnCharge, 2))
	row[outflanks], row[outflanked] = squash(d.turned)*floats.Flag(f.card.arm != warEngine), squash(d.behind)
	row[foesNear], row[outnumbered] = squash(d.mass/2), d.mass/(d.mass+2*row[friendsNear]+f.worth)
	closeness := 1 - d.distance/farAway
	term := [...]int{infantry: footCloses, cavalry: horseCloses, warEngine: gunCloses, hero: officerCloses}[f.card.arm]
	if f.card.ranged == 0 {
		term = deadClose
	}
	row[term], row[hurtCloses], row[leaderCloses] = closeness, closeness*routChance(f.strain+1), closeness*ap.lead
	row[facesEnemy] = f.towards(d.nearest.x, d.nearest.y)
}

// describeObjectives draws a unit to the objective that most needs it: one that no friend is nearer.
func (ap *appraisal) describeObjectives(f *figure, row *entryRow) {
	march := f.card.speed.Inches() * float32(ap.ownTurns)
	for k, o := range ap.s.field.objectives {
		gap := f.gapTo(o)
		value := min(1.5*ap.s.field.perPoint*float32(o.Points), 4)
		need := value * (0.3 + 0.7*ramp(ap.ours[k].othersGap-gap+6, 12))
		if pull := need * (1 - ramp(gap, farAway)); pull > row[objectivePull] {
			row[objectivePull] = pull
			row[facesObjective] = need * (1 + ramp(gap, 2)*(f.towards(o.At.X.Inches(), o.At.Y.Inches())-1))
		}
		row[objectiveInTime] = max(row[objectiveInTime], need*(1-ramp(gap-march/2, march+1)))
		row[objectiveDeadline] = max(row[objectiveDeadline], need*(1-ramp(gap-1.3*march, 8)))
		row[claims] = max(row[claims], value/1.5*ap.ours[k].unclaimed*f.arrival(o, gap, ap.ownTurns))
		if gap == 0 {
			row[objectiveHeld] += value * (0.2 + 0.8*floats.Flag(ap.ours[k].othersGap > 0))
		}
	}
	row[claims] *= 1 - row[routsActor]
	ap.gain += row[claims] * f.endurance(ap.foeTurns)
	row[claimsLate] = row[claims] * ap.late
	row[objectivePullLate] = row[objectivePull] * ap.progress
	row[horsePull] = row[objectivePull] * floats.Flag(f.card.arm == cavalry)
	row[objectiveHeldLast] = row[objectiveHeld] / float32(1+ap.ownTurns*ap.ownTurns)
}

// meanRegroup returns how far ahead a way of regrouping goes on average.
func meanRegroup(v verb) table.Length { return [...]table.Length{0, 7 * inch / 2, -2 * inch}[v-stay] }

// regrouped returns where an average roll would leave a unit that regroups.
func (s *state) regrouped(a *action) table.Block {
	return s.units[a.unit].Moved(s.furthest(a.unit, meanRegroup(a.verb)), 0)
}
