package acw

import "github.com/sandtable/sandtable/env/internal/table"

// The features of a menu entry. Those before scriptTerms are also the script's terms.
const (
	isHalt = iota
	isAdvance
	isDouble
	isSidestep
	isBack
	isFace
	isCharge
	isReserve
	isWait
	isHoldFire
	isSecond
	isPursue
	isRetire
	shotRout
	shotWaver
	shotWear
	meleeRout
	meleeWaver
	meleeWear
	silences
	targetNear
	targetHolds
	nextVolley
	nextCharge
	fireRisk
	chargeRisk
	flankRisk
	inCover
	inspires
	masksFriend
	facesEnemy
	footCloses
	deadClose
	horseCloses
	gunCloses
	officerCloses
	hurtCloses
	leaderCloses
	nearFriend
	offCentre
	objectivePull
	objectivePullLate
	objectiveInTime
	objectiveDeadline
	horsePull
	objectiveHeld
	objectiveHeldLast
	facesObjective
	reserveWorth
	scriptTerms
)

const (
	isPlacement = scriptTerms + iota
	endX
	endY
	endFacesRight
	endFacesForward
	distanceMoved
	pivotMade
	meanDamage
	isDoubtful
	isHindered
	inRough
	byOfficer
	fireDamage
	chargeDamage
	entryWidth
)

var entryFeatures = [entryWidth]string{
	"halt", "advance", "double", "sidestep", "back", "face", "charge", "reserve", "wait", "hold_fire", "second", "pursue", "retire",
	"shot_rout", "shot_waver", "shot_wear", "melee_rout", "melee_waver", "melee_wear", "silences", "target_near", "target_holds",
	"next_volley", "next_charge", "fire_risk", "charge_risk", "flank_risk", "cover", "inspires",
	"masks_friend", "faces_enemy", "foot_closes", "dead_close", "horse_closes", "gun_closes", "officer_closes", "hurt_closes",
	"leader_closes", "near_friend", "off_centre", "objective_pull", "objective_pull_late", "objective_in_time",
	"objective_deadline", "horse_pull", "objective_held", "objective_held_last", "faces_objective", "reserve_worth",
	"placement", "x", "y", "faces_right", "faces_forward", "moved", "pivot", "damage", "doubtful", "hindered",
	"rough", "by_officer", "fire_damage", "charge_damage",
}

// verbFeatures gives the feature that marks each verb, counted from 1.
var verbFeatures = [len(grammar)]int{
	halt: 1 + isHalt, advance: 1 + isAdvance, double: 1 + isDouble, sidestep: 1 + isSidestep, back: 1 + isBack,
	face: 1 + isFace, charge: 1 + isCharge, reserve: 1 + isReserve, wait: 1 + isWait, hold: 1 + isHoldFire,
	second: 1 + isSecond, pursue: 1 + isPursue, retire: 1 + isRetire, deploy: 1 + isPlacement, rise: 1 + isPlacement,
}

type entryRow [entryWidth]float32

// mostObjectives is what a scenario's list comes to with every one mirrored.
const mostObjectives = 24

// An appraisal holds what all the entries of one menu share.
type appraisal struct {
	s         *state
	own, foes []figure
	// ownTurns and foeTurns are still to come after this one.
	ownTurns, foeTurns int
	progress, lead     float32
	// rivals is, for each objective, the least gap to it among the actor's friends.
	rivals [mostObjectives]float32
	// lanes are the lines of fire of a few friends, which the actor should keep out of.
	lanes     [6][2]*figure
	laneCount int
}

func (s *state) appraise(own, foes []figure) appraisal {
	ap := appraisal{s: s, own: own, foes: foes, progress: s.progress()}
	ap.ownTurns, ap.foeTurns = s.turnsLeft()
	if s.phase == shooting || s.actor == none {
		return ap
	}
	ap.lead = 2*ramp(float32(s.lead(s.seat))/float32(s.field.cost)+0.25, 0.5) - 1
	for k, o := range s.field.objectives {
		ap.rivals[k] = leastGap(own, o, s.actor)
	}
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
		if d := f.centre.Dist2(foes[k].centre); d < least && f.faces(&foes[k].pose) {
			nearest, least = &foes[k], d
		}
	}
	return nearest
}

func figureOf(side []figure, index int) *figure {
	for k := range side {
		if side[k].index == index {
			return &side[k]
		}
	}
	return nil
}

// describe fills a row for an entry, and returns the unit that it aims at, or none.
func (ap *appraisal) describe(a *action, row *entryRow) (target int) {
	s := ap.s
	*row = entryRow{}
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
		ahead := [...]table.Length{0, 7 * inch / 2, -2 * inch}[a.verb-stay]
		return ap.describePlace(a, s.units[a.unit].Moved(s.furthest(a.unit, ahead), 0), row)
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
	mean, terms := blow(u.card, t.card, a.side, a.hindered).mean(), row[meleeRout:]
	if a.verb == shoot {
		mean, terms = s.shot(a).mean(), row[shotRout:]
		row[targetNear] = 1 - ramp(u.Centre.Dist(t.centre).Inches(), 24)
	} else if t.shoots && s.field.chargeStopsFire && ap.foeTurns > 0 {
		row[silences] = t.worth
	}
	seen := 1 - flag(a.sight == doubtful)/2
	h := s.harm(t, mean, a.verb == charge)
	terms[0], terms[1], terms[2] = seen*h.rout, seen*h.waver, seen*h.wear
	row[meanDamage], row[isDoubtful], row[isHindered] = mean/8, flag(a.sight == doubtful), flag(a.hindered)
	for _, o := range s.field.objectives {
		if t.holds(o) {
			row[targetHolds] = ap.progress * seen * h.rout / t.worth
		}
	}
	return t
}

// describePlace weighs the actor's standing at a place, and returns the best target from there.
func (ap *appraisal) describePlace(a *action, at table.Block, row *entryRow) (target int) {
	s := ap.s
	f := s.figure(a.unit, at)
	ap.describeFriends(&f, row)
	p := s.prospect(&f, ap.own, ap.foes, s.penalty(&f, a.verb))
	if a.verb != charge {
		row[shotRout], row[shotWaver], row[shotWear], row[meanDamage] = p.shot.rout, p.shot.waver, p.shot.wear, p.shotDamage/8
	}
	if ap.ownTurns > 0 {
		row[nextVolley], row[nextCharge] = p.volley, p.charge
	}
	ap.describeEnemies(&f, row)
	if f.card.holdsGround() {
		ap.describeObjectives(&f, row)
	}
	row[inCover], row[inRough] = float32(f.cover), flag(f.rough)
	row[endX], row[endY] = s.placeFeatures(at.Centre)
	row[endFacesRight], row[endFacesForward] = s.facingFeatures(&f.pose)
	row[offCentre] = abs(row[endX])
	if f.fielded() {
		row[distanceMoved], row[pivotMade] = f.Centre.Dist(at.Centre).Inches()/12, float32(f.Facing.To(at.Facing))/180
	}
	return p.target
}

func (ap *appraisal) describeFriends(f *figure, row *entryRow) {
	nearest := (farAway * inch).Squared()
	for k := range ap.own {
		friend := &ap.own[k]
		if friend.index == f.index {
			continue
		}
		nearest = min(nearest, friend.centre.Dist2(f.centre))
		if friend.card.arm == hero && row[byOfficer] == 0 && f.near(&friend.pose) {
			row[byOfficer] = 1
			f.strain--
		}
		if f.card.arm == hero && friend.near(&f.pose) {
			row[inspires] += friend.worth * (0.25 + routChance(friend.strain+2))
		}
	}
	row[nearFriend] = 1 - ramp(root(float32(nearest))/float32(inch), 24)
	for _, lane := range ap.lanes[:ap.laneCount] {
		row[masksFriend] += lane[0].worth * f.cuts(&lane[0].pose, &lane[1].pose)
	}
}

func (ap *appraisal) describeEnemies(f *figure, row *entryRow) {
	s := ap.s
	d := s.danger(f, ap.foes)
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
	}
	if ap.ownTurns == 0 {
		return
	}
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
		need := value * (0.3 + 0.7*ramp(ap.rivals[k]-gap+6, 12))
		if pull := need * (1 - ramp(gap, farAway)); pull > row[objectivePull] {
			row[objectivePull] = pull
			row[facesObjective] = need * (1 + ramp(gap, 2)*(f.towards(o.At.X.Inches(), o.At.Y.Inches())-1))
		}
		row[objectiveInTime] = max(row[objectiveInTime], need*(1-ramp(gap-march/2, march+1)))
		row[objectiveDeadline] = max(row[objectiveDeadline], need*(1-ramp(gap-1.3*march, 8)))
		if gap == 0 {
			row[objectiveHeld] += value * (0.2 + 0.8*flag(ap.rivals[k] > 0))
		}
	}
	row[objectivePullLate] = row[objectivePull] * ap.progress
	row[horsePull] = row[objectivePull] * flag(f.card.arm == cavalry)
	row[objectiveHeldLast] = row[objectiveHeld] / float32(1+ap.ownTurns*ap.ownTurns)
}

func (s *state) MenuTerms(rows []float32) []float32 {
	menu := s.entries()
	ap := s.appraise(s.survey())
	var row entryRow
	for i := range menu {
		ap.describe(&menu[i], &row)
		rows = append(rows, row[:scriptTerms]...)
	}
	return rows
}
