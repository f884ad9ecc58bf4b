package acw

import (
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/floats"
	"github.com/sandtable/sandtable/env/internal/table"
)

var globalFeatures = slices.Concat([]string{
	"choosing", "deploying", "moving", "shooting", "fighting", "regrouping", "progress", "own_turns", "own_last_turn",
	"foe_done", "own_routed", "foe_routed", "unordered", "own_confederate", "foe_confederate", "own_zombie", "foe_zombie",
	"late", "win_margin", "loss_margin", "lead_now",
}, evaluationTerms[lastWord:])

// The features of a unit or an objective.
const (
	sideOf = iota
	isObjective
	isActor
	isOffTable
	isUndeployed
	atX
	atY
	facesRight
	facesForward
	aheadOfActor
	leftOfActor
	nearActor
	facesActor
	worthOf
	isCavalry
	isGun
	isOfficer
	isUndead
	widthOf
	meleeOf
	fireOf
	defenceOf
	nerveOf
	damageOf
	frailtyOf
	doomOf
	isWavering
	isSilenced
	isEngaged
	isToAct
	hasCover
	hasOfficer
	bestShot
	bestVolley
	bestCharge
	objectiveGap
	ownGap
	foeGap
	volleysAimed
	chargesAimed
	likelyHarm
	likelyRout
	menaceOf
	stakeOf
	strainOf
	entityWidth
)

var entityFeatures = [entityWidth]string{
	"side", "objective", "actor", "off_table", "undeployed", "x", "y", "faces_right", "faces_forward", "ahead_of_actor",
	"left_of_actor", "near_actor", "faces_actor", "worth", "cavalry", "cannon", "officer", "undead", "width", "melee", "fire",
	"defence", "nerve", "damage", "frailty", "doom", "wavering", "silenced", "engaged", "to_act", "cover", "by_officer",
	"best_shot", "best_volley", "best_charge", "objective_gap", "own_gap", "foe_gap",
	"volleys_aimed", "charges_aimed", "likely_harm", "likely_rout", "menace", "stake", "strain",
}

type entityRow [entityWidth]float32

// Observe has a row for each unit that is not routed, in their order, and then one for each objective.
func (s *state) Observe(obs *env.Observation) {
	obs.Reset()
	menu := s.entries()
	var fc forecast
	s.forecast(&fc)
	own, foes := fc.own, fc.foes
	for i := range s.units {
		if s.units[i].place != routed {
			row := s.cardRow(i)
			obs.Entities = append(obs.Entities, row[:]...)
		}
	}
	actor := figureOf(own, s.actor)
	for _, side := range [...][]figure{own, foes} {
		for k := range side {
			s.fillFigure((*entityRow)(obs.Entities[entityWidth*s.rowOf(side[k].index):]), &side[k], actor)
		}
	}
	for k, o := range s.field.objectives {
		row := entityRow{isObjective: 1, worthOf: float32(o.Points) / float32(s.field.cost) * 5}
		row[ownGap], row[foeGap] = ramp(fc.ours[k].gap, 24), ramp(fc.theirs[k].gap, 24)
		s.fillPlace(&row, o.At, actor)
		obs.Entities = append(obs.Entities, row[:]...)
	}
	terms := s.evaluate(&fc)
	obs.Globals = append(s.appendGlobals(obs.Globals, &fc), terms[lastWord:]...)

	ap := s.appraise(&fc)
	var row entryRow
	for i := range menu {
		target := ap.describe(&menu[i], &row)
		obs.Menu = append(obs.Menu, row[:]...)
		obs.Links = append(obs.Links, env.Link{Actor: s.rowOf(s.actor), Target: s.rowOf(target)})
	}
	compareEntries(obs.Menu)
}

// rowOf returns a unit's row among the entities.
func (s *state) rowOf(index int) int32 {
	if index == none {
		return env.NoEntity
	}
	var row int32
	for i := range s.units[:index] {
		if s.units[i].place != routed {
			row++
		}
	}
	return row
}

func (s *state) appendGlobals(globals []float32, fc *forecast) []float32 {
	own, ownTurns, foeTurns := fc.own, fc.ownTurns, fc.foeTurns
	var unordered float32
	for k := range own {
		unordered += floats.Flag(s.phase == moving && own[k].order == noOrder) / float32(len(own))
	}
	ours, theirs, cost := s.field.armies[s.seat], s.field.armies[s.seat.Other()], float32(s.field.cost)
	return append(globals,
		floats.Flag(s.phase == choosing), floats.Flag(s.phase == deploying), floats.Flag(s.phase == moving), floats.Flag(s.phase == shooting),
		floats.Flag(s.phase == fighting), floats.Flag(s.phase == regrouping), s.progress(), ramp(float32(ownTurns), 10), floats.Flag(ownTurns == 0),
		floats.Flag(foeTurns == 0), float32(s.taken[s.seat.Other()])/cost, float32(s.taken[s.seat])/cost, unordered,
		floats.Flag(ours.Allegiance == confederate), floats.Flag(theirs.Allegiance == confederate),
		floats.Flag(ours.Allegiance == zombie), floats.Flag(theirs.Allegiance == zombie),
		fc.late, squash((fc.margin-s.winningLead())/fc.doubt), squash((fc.margin+s.winningLead())/fc.doubt),
		squash(float32(s.lead(s.seat))*drawShare/2/cost))
}

// yardstick is the target against which a card's attacks are measured.
var yardstick = standardCard("line", company)

// cardRow returns the features that a unit has wherever it is.
func (s *state) cardRow(i int) entityRow {
	u := &s.units[i]
	c := u.card
	row := entityRow{
		sideOf: 2*floats.Flag(u.seat == s.seat) - 1, isActor: floats.Flag(i == s.actor), isOffTable: floats.Flag(!u.fielded()),
		isUndeployed: floats.Flag(u.place == undeployed), worthOf: float32(u.points()) / float32(s.field.cost) * 5,
		isCavalry: floats.Flag(c.arm == cavalry), isGun: floats.Flag(c.arm == warEngine), isOfficer: floats.Flag(c.arm == hero),
		isUndead: floats.Flag(c.undead()), widthOf: c.width.Inches() / 8, defenceOf: float32(c.defence-4) / 2, nerveOf: float32(c.nerve) / 9,
		damageOf: ramp(float32(u.damage), 12), isWavering: floats.Flag(u.is(wavering)), isEngaged: floats.Flag(u.is(charging | attacked)),
		isToAct: floats.Flag(u.place == summoned),
	}
	if c.arm != warEngine {
		row[meleeOf] = blow(c, yardstick, table.Front, false).mean() / 6
	}
	if c.ranged != 0 {
		row[fireOf] = volley(c, yardstick, 0).mean() / 4
	}
	return row
}

// fillFigure adds the features of a unit that is on the table.
func (s *state) fillFigure(row *entityRow, f *figure, actor *figure) {
	s.fillPlace(row, f.block.Centre, actor)
	row[facesRight], row[facesForward] = s.facingFeatures(&f.pose)
	if actor != nil && f != actor {
		row[facesActor] = f.towards(actor.x, actor.y)
	}
	row[frailtyOf], row[doomOf], row[isSilenced] = routChance(f.strain+1), f.doom, floats.Flag(!f.shoots)
	row[isToAct] = floats.Flag(f.seat == s.seat && (s.phase == moving && f.order == noOrder || s.phase == shooting && s.checkShooter(f.unit) == nil))
	row[hasCover], row[hasOfficer] = float32(f.cover), floats.Flag(f.inspired)
	row[bestShot], row[bestVolley], row[bestCharge] = f.prospect.now.worth, f.prospect.volley.worth, f.prospect.charge.worth
	fate := s.fate(f)
	row[volleysAimed], row[chargesAimed], row[likelyHarm], row[likelyRout] = ramp(f.aimed, 4), ramp(f.backing, 10), loud(fate.total()), fate.routs
	row[menaceOf], row[stakeOf], row[strainOf] = loud(f.menace), squash(f.stake), squash(float32(f.strain)/5)
	row[objectiveGap] = ramp(f.gap, 24)
}

func (s *state) fillPlace(row *entityRow, at table.Point, actor *figure) {
	row[atX], row[atY] = s.placeFeatures(at)
	if actor != nil {
		local := actor.Local(at)
		row[aheadOfActor], row[leftOfActor] = local.X.Inches()/36, local.Y.Inches()/36
		row[nearActor] = 1 - ramp(local.Dist(table.Point{}).Inches(), 30)
	}
}

// placeFeatures returns a point in the deciding seat's frame, from -1 to 1 across the table and up it.
func (s *state) placeFeatures(p table.Point) (x, y float32) {
	p, size := s.field.seenBy(s.seat, p), s.field.bounds.Max
	return 2*float32(p.X)/float32(size.X) - 1, 2*float32(p.Y)/float32(size.Y) - 1
}

// facingFeatures returns a facing in the deciding seat's frame.
func (s *state) facingFeatures(p *pose) (right, forward float32) {
	if s.seat == 0 {
		return p.cos, p.sin
	}
	return -p.cos, -p.sin
}
