package ai

import (
	"github.com/sandtable/sandtable/env/acw/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
)

// A termRow is the script's terms for a menu entry.
type termRow struct {
	halt, advance, double, sidestep, back, face, charge, reserve, wait, holdFire, second, pursue, retire float32
	shotRout, shotWaver, shotWear, meleeRout, meleeWaver, meleeWear, silences, targetNear, targetHolds   float32
	nextVolley, nextCharge, fireRisk, chargeRisk, flankRisk, cover, inspires, masksFriend, facesEnemy    float32
	footCloses, deadClose, horseCloses, gunCloses, officerCloses, hurtCloses, leaderCloses, nearFriend   float32
	offCentre, objectivePull, objectivePullLate, objectiveInTime, objectiveDeadline, horsePull           float32
	objectiveHeld, objectiveHeldLast, facesObjective, reserveWorth, massedShot, massedCharge, spoilsFire float32
	disarms, freesObjective, peril, perilCharged, leaderPeril, decoy, sureCharge, outflanks, outflanked  float32
	friendsNear, foesNear, outnumbered, claim, claimLate, scoreGain                                      float32
	onHill, gunOnHill, inspiredPeril, steadies, reloadMoves, shamblerCloses, freshCloses, outranges      float32
	brawlerCloses, outgunnedCloses                                                                       float32
}

// An entryRow is the features of a menu entry.
type entryRow struct {
	termRow
	placement, x, y, facesRight, facesForward, moved, pivot, damage, doubtful, hindered, rough          float32
	byOfficer, fireDamage, chargeDamage, harmDealt, harmThreatened, harmRisked, routsTarget, routsActor float32
	onFlank, exchange                                                                                   float32
	// These are how far the entry falls short of the menu's best.
	dealtShort, riskShort, exchangeShort, claimShort, scoreShort, pullShort float32
}

// setVerb marks the kind of action.
func (r *entryRow) setVerb(v rules.Verb) {
	is := func(other rules.Verb) float32 { return feature.Flag(v == other) }
	r.halt = is(rules.Halt)
	r.advance = is(rules.Advance)
	r.double = is(rules.Double)
	r.sidestep = is(rules.Sidestep)
	r.back = is(rules.Back)
	r.face = is(rules.Face)
	r.charge = is(rules.Charge)
	r.reserve = is(rules.Reserve)
	r.wait = is(rules.Wait)
	r.holdFire = is(rules.Hold)
	r.second = is(rules.Second)
	r.pursue = is(rules.Pursue)
	r.retire = is(rules.Retire)
	r.placement = is(rules.Deploy) + is(rules.Rise)
}

// compareEntries fills in how far each row of a menu falls short of the best, which a
// network that scores them one by one cannot see.
func compareEntries(rows []entryRow) {
	merits := func(r *entryRow) [6]float32 {
		return [...]float32{
			4 * r.harmDealt, -4 * r.peril, 4 * r.exchange, 8 * r.claim, 8 * r.scoreGain, 8 * r.objectivePull,
		}
	}
	best := merits(&rows[0])
	for i := range rows {
		for k, merit := range merits(&rows[i]) {
			best[k] = feature.Max(best[k], merit)
		}
	}
	for i := range rows {
		r, own := &rows[i], merits(&rows[i])
		short := func(k int) float32 { return 2 * squash((best[k]-own[k])/2) }
		r.dealtShort, r.riskShort, r.exchangeShort = short(0), short(1), short(2)
		r.claimShort, r.scoreShort, r.pullShort = short(3), short(4), short(5)
	}
}

func (s *State) MenuTerms(rows []float32) []float32 {
	menu := s.Entries()
	var fc forecast
	s.forecast(&fc)
	mc := s.newMenuContext(&fc)
	var row entryRow
	for i := range menu {
		mc.describe(&menu[i], &row)
		feature.Bound(feature.Values(&row.termRow))
		rows = feature.Append(rows, &row.termRow)
	}
	return rows
}
