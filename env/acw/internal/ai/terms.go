package ai

import (
	"github.com/sandtable/sandtable/env/acw/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
)

// A termRow is the script's terms for a menu entry.
type termRow struct {
	halt              float32 `about:"1 for Halt."`
	advance           float32 `about:"1 for Advance."`
	double            float32 `about:"1 for At the Double."`
	sidestep          float32 `about:"1 for Sidestep."`
	back              float32 `about:"1 for Back."`
	face              float32 `about:"1 for Change Facing."`
	charge            float32 `about:"1 for a Charge."`
	reserve           float32 `about:"1 for keeping a unit in reserve."`
	wait              float32 `about:"1 for keeping a reserve back that could come on."`
	holdFire          float32 `about:"1 for holding fire."`
	second            float32 `about:"1 for choosing to go second."`
	pursue            float32 `about:"1 for regrouping forwards."`
	retire            float32 `about:"1 for regrouping backwards."`
	shotRout          float32 `about:"The worth that its shot, now or after this move, is expected to rout."`
	shotWaver         float32 `about:"The worth that the shot is expected to make waver."`
	shotWear          float32 `about:"The worth of the lasting damage that the shot does."`
	meleeRout         float32 `about:"The worth that its charge or melee is expected to rout."`
	meleeWaver        float32 `about:"The worth that the charge is expected to make waver."`
	meleeWear         float32 `about:"The worth of the lasting damage that the charge does."`
	silences          float32 `about:"The worth of a target that the charge stops from shooting."`
	targetNear        float32 `about:"For a volley, 1 at no distance and 0 from 24 inches."`
	targetHolds       float32 `about:"The chance of routing a target that holds an objective, times progress."`
	nextVolley        float32 `about:"The harm of its best volley from there in its next turn."`
	nextCharge        float32 `about:"The harm of its best charge from there in its next turn."`
	fireRisk          float32 `about:"The harm to it of half the fire that could reach it there."`
	chargeRisk        float32 `about:"The harm to it of the charges that could reach it there."`
	flankRisk         float32 `about:"The part of charge_risk that is in the flank or rear."`
	cover             float32 `about:"1 if it ends in cover."`
	inspires          float32 `about:"The worth of the friends that it then inspires, more for the shaken."`
	masksFriend       float32 `about:"The worth of the friends whose line of fire it cuts."`
	facesEnemy        float32 `about:"How directly it then faces the nearest enemy."`
	footCloses        float32 `about:"For infantry with guns, its closeness."`
	deadClose         float32 `about:"For a unit without guns, its closeness."`
	horseCloses       float32 `about:"For cavalry with guns, its closeness."`
	gunCloses         float32 `about:"For a war engine, its closeness."`
	officerCloses     float32 `about:"For a hero with a gun, its closeness."`
	hurtCloses        float32 `about:"Its closeness times its frailty."`
	leaderCloses      float32 `about:"Its closeness times the lead in points, from -1 to 1."`
	nearFriend        float32 `about:"1 next to a friend, falling to 0 at 24 inches."`
	offCentre         float32 `about:"How far it ends from the table's middle, across, from 0 to 1."`
	objectivePull     float32 `about:"Its nearness to an objective, times that objective's need of it."`
	objectivePullLate float32 `about:"objective_pull times progress."`
	objectiveInTime   float32 `about:"The need of an objective that it can reach with time to spare."`
	objectiveDeadline float32 `about:"The need of an objective that it can only just reach."`
	horsePull         float32 `about:"objective_pull, for cavalry only."`
	objectiveHeld     float32 `about:"The value of the objectives that it holds, more if it is alone there."`
	objectiveHeldLast float32 `about:"objective_held, fading with the own turns left."`
	facesObjective    float32 `about:"How directly it faces the objective that pulls it, times the need."`
	reserveWorth      float32 `about:"The worth of the unit that is kept in reserve."`
	massedShot        float32 `about:"The harm that its shot adds to friends' likely volleys."`
	massedCharge      float32 `about:"The harm that its charge adds to friends' likely charges."`
	spoilsFire        float32 `about:"The harm of friends' volleys that its charge prevents."`
	disarms           float32 `about:"The target's menace times the chance that it routs or wavers."`
	freesObjective    float32 `about:"The target's stake times the chance that it routs, times late."`
	peril             float32 `about:"The harm to it from enemies that have nothing better to attack."`
	perilCharged      float32 `about:"peril, if that is mostly from charges."`
	leaderPeril       float32 `about:"peril times the forecast of the result."`
	decoy             float32 `about:"The harm that those enemies then leave undone elsewhere."`
	sureCharge        float32 `about:"next_charge, as far as no enemy is likely to charge it first."`
	outflanks         float32 `about:"The worth of nearby enemies whose flank or rear it faces."`
	outflanked        float32 `about:"The worth of nearby enemies at its flank or rear."`
	friendsNear       float32 `about:"The worth of friends within 28 inches, the nearer the more."`
	foesNear          float32 `about:"The worth of enemies within 28 inches, the nearer the more."`
	outnumbered       float32 `about:"The enemy's share of all the worth nearby."`
	claim             float32 `about:"Its chance to end on an objective that no friend will, times the value."`
	claimLate         float32 `about:"claim times late."`
	scoreGain         float32 `about:"Twice the gain in the forecast of the result."`
	onHill            float32 `about:"1 if a unit with guns ends on a hill."`
	gunOnHill         float32 `about:"1 if a war engine ends on a hill."`
	inspiredPeril     float32 `about:"peril, if a friend inspires it there."`
	steadies          float32 `about:"The worth that its inspiring saves friends from likely attacks."`
	reloadMoves       float32 `about:"1 if a unit that must reload moves, and so cannot shoot."`
	shamblerCloses    float32 `about:"For a Shambling unit, its closeness."`
	freshCloses       float32 `about:"Its closeness times the share of the game to come."`
	outranges         float32 `about:"Its closeness times how far it outranges the nearest enemy."`
	brawlerCloses     float32 `about:"Its closeness times how much better it fights than it shoots."`
	outgunnedCloses   float32 `about:"Its closeness times how much heavier the enemy's fire is."`
}

// An entryRow is the features of a menu entry.
type entryRow struct {
	termRow
	placement      float32 `about:"1 for deploying a unit, or bringing one on."`
	x              float32 `about:"Where the unit ends across the table, from -1 to 1."`
	y              float32 `about:"Where it ends up the table, from -1 at the own edge to 1."`
	facesRight     float32 `about:"The sine of the facing that it ends with."`
	facesForward   float32 `about:"The cosine of the facing that it ends with."`
	moved          float32 `about:"How far its centre moves, over 12 inches."`
	pivot          float32 `about:"How far it turns, over 180 degrees."`
	damage         float32 `about:"The mean damage of its attack, over 8."`
	doubtful       float32 `about:"1 if sight of the target must be rolled for."`
	hindered       float32 `about:"1 for a hindered charge."`
	rough          float32 `about:"1 if it ends in difficult ground."`
	byOfficer      float32 `about:"1 if a friend inspires it there."`
	fireDamage     float32 `about:"The mean damage of all the fire that could reach it, over 12, up to 1."`
	chargeDamage   float32 `about:"The mean damage of all the charges that could reach it, over 24, up to 1."`
	harmDealt      float32 `about:"The harm of its shot or charge in this turn."`
	harmThreatened float32 `about:"The harm of its best attack in its next turn."`
	harmRisked     float32 `about:"fire_risk and charge_risk together."`
	routsTarget    float32 `about:"The chance that its target routs."`
	routsActor     float32 `about:"The chance that enemies with nothing better to attack rout it."`
	onFlank        float32 `about:"For a charge, half of what its side of the target adds to the multiplier."`
	exchange       float32 `about:"The harm that it deals and threatens, less that which it risks."`

	// These are how far the entry falls short of the menu's best.
	dealtShort    float32 `about:"How far harm_dealt is below the menu's best."`
	riskShort     float32 `about:"How far peril is above the menu's least."`
	exchangeShort float32 `about:"How far exchange is below the menu's best."`
	claimShort    float32 `about:"How far claim is below the menu's best."`
	scoreShort    float32 `about:"How far score_gain is below the menu's best."`
	pullShort     float32 `about:"How far objective_pull is below the menu's best."`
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
	mc := s.newMenuContext(&fc, nil)
	var row entryRow
	for i := range menu {
		mc.describe(&menu[i], &row)
		feature.Bound(feature.Values(&row.termRow))
		rows = feature.Append(rows, &row.termRow)
	}
	return rows
}
