package ai

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/acw/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/table"
)

// Features names the columns of an observation, and terms what the script weighs.
var (
	Features = env.Features{
		Globals: feature.Names[globalRow](), Entities: feature.Names[entityRow](), Menu: feature.Names[entryRow](),
	}
	Terms = env.Terms{Menu: feature.Names[termRow](), Evaluation: feature.Names[evaluationRow]()}
)

type globalRow struct {
	choosing, deploying, moving, shooting, fighting, regrouping, progress, ownTurns, ownLastTurn         float32
	foeDone, ownRouted, foeRouted, unordered, ownConfederate, foeConfederate, ownZombie, foeZombie, late float32
	winMargin, lossMargin, leadNow                                                                       float32
	leadRow
	optionRow
}

// An optionRow is the scenario's options, each 0 at its default, and the table in the deciding seat's frame.
type optionRow struct {
	routsOn, waverBand, inspiringRange, objectiveRange, flankAttacks, rearAttacks, rebelYell, chargeSparesFire float32
	reserveRoll, reserveGap, sightRoll, drawMargin, tableWidth, tableDepth, zoneGap                            float32
}

// An entityRow is the features of a unit or an objective.
type entityRow struct {
	side, objective, actor, offTable, undeployed, x, y, facesRight, facesForward, aheadOfActor        float32
	leftOfActor, nearActor, facesActor, worth, cavalry, cannon, officer, undead, width, melee, fire   float32
	defence, nerve, damage, frailty, doom, wavering, silenced, engaged, toAct, cover, byOfficer       float32
	bestShot, bestVolley, bestCharge, objectiveGap, ownGap, foeGap, volleysAimed, chargesAimed        float32
	likelyHarm, likelyRout, menace, stake, strain                                                     float32
	speed, reach, crushing, piercing, blast, shambling, skirmishers, elite, inspiring, reload, onHill float32
}

// Observe has a row for each unit that is not routed, in their order, and then one for each objective.
func (s *State) Observe(obs *env.Observation) {
	obs.Reset()
	menu := s.Entries()
	var fc forecast
	s.forecast(&fc)
	own, foes := fc.own, fc.foes
	for i := range s.Units {
		if s.Units[i].Place != rules.Routed {
			row := s.cardRow(i)
			obs.Entities = feature.Append(obs.Entities, &row)
		}
	}
	actor := estimateOf(own, s.Actor)
	for _, side := range [...][]unitEstimate{own, foes} {
		for k := range side {
			s.fillUnit(&feature.Rows[entityRow](obs.Entities)[s.rowOf(side[k].index)], &side[k], actor)
		}
	}
	for k, o := range s.Field.Objectives {
		row := entityRow{objective: 1, worth: float32(o.Points) / float32(s.Field.Cost) * 5}
		row.ownGap, row.foeGap = ramp(fc.ours[k].gap, 24), ramp(fc.theirs[k].gap, 24)
		s.fillPlace(&row, o.At, actor)
		obs.Entities = feature.Append(obs.Entities, &row)
	}
	obs.Globals = feature.Append(obs.Globals, new(s.globalRow(&fc)))

	mc := s.newMenuContext(&fc)
	var row entryRow
	for i := range menu {
		target := mc.describe(&menu[i], &row)
		obs.Menu = feature.Append(obs.Menu, &row)
		obs.Links = append(obs.Links, env.Link{Actor: s.rowOf(s.Actor), Target: s.rowOf(target)})
	}
	compareEntries(feature.Rows[entryRow](obs.Menu))
	feature.Bound(obs.Globals)
	feature.Bound(obs.Entities)
	feature.Bound(obs.Menu)
}

// rowOf returns a unit's row among the entities.
func (s *State) rowOf(index int) int32 {
	if index == rules.None {
		return env.NoEntity
	}
	var row int32
	for i := range s.Units[:index] {
		if s.Units[i].Place != rules.Routed {
			row++
		}
	}
	return row
}

func (s *State) globalRow(fc *forecast) globalRow {
	own, ownTurns, foeTurns := fc.own, fc.ownTurns, fc.foeTurns
	var unordered float32
	for k := range own {
		unordered += feature.Flag(s.Phase == rules.Moving && own[k].Order == rules.NoOrder) / float32(len(own))
	}
	ours, theirs, cost := s.Field.Armies[s.ToPlay], s.Field.Armies[s.ToPlay.Other()], float32(s.Field.Cost)
	return globalRow{
		choosing:       feature.Flag(s.Phase == rules.Choosing),
		deploying:      feature.Flag(s.Phase == rules.Deploying),
		moving:         feature.Flag(s.Phase == rules.Moving),
		shooting:       feature.Flag(s.Phase == rules.Shooting),
		fighting:       feature.Flag(s.Phase == rules.Fighting),
		regrouping:     feature.Flag(s.Phase == rules.Regrouping),
		progress:       s.progress(),
		ownTurns:       ramp(float32(ownTurns), 10),
		ownLastTurn:    feature.Flag(ownTurns == 0),
		foeDone:        feature.Flag(foeTurns == 0),
		ownRouted:      float32(s.Taken[s.ToPlay.Other()]) / cost,
		foeRouted:      float32(s.Taken[s.ToPlay]) / cost,
		unordered:      unordered,
		ownConfederate: feature.Flag(ours.Allegiance == rules.Confederate),
		foeConfederate: feature.Flag(theirs.Allegiance == rules.Confederate),
		ownZombie:      feature.Flag(ours.Allegiance == rules.Zombie),
		foeZombie:      feature.Flag(theirs.Allegiance == rules.Zombie),
		late:           fc.late,
		winMargin:      squash((fc.margin - s.winningLead()) / fc.doubt),
		lossMargin:     squash((fc.margin + s.winningLead()) / fc.doubt),
		leadNow:        squash(float32(s.Lead(s.ToPlay)) / float32(2*s.Field.WinningLead())),
		leadRow:        s.evaluate(fc).leadRow,
		optionRow:      s.optionRow(),
	}
}

func (s *State) optionRow() optionRow {
	f, camp := s.Field, &s.Field.Camps[s.ToPlay]
	row := optionRow{
		routsOn:          float32(f.RoutsOn-rules.UsualRoutsOn) / 4,
		waverBand:        float32(f.RoutsOn-f.WaversOn-2) / 4,
		inspiringRange:   f.InspiringRange.Inches()/6 - 1,
		flankAttacks:     float32(f.FlankAttacks - 2),
		rearAttacks:      float32(f.RearAttacks - 3),
		rebelYell:        float32(f.RebelYell - 1),
		chargeSparesFire: feature.Flag(!f.ChargeStopsFire),
		reserveRoll:      float32(f.ReserveRoll-5) / 2,
		reserveGap:       f.ReserveGap.Inches()/6 - 1,
		sightRoll:        float32(f.SightRoll-4) / 2,
		drawMargin:       float32(f.DrawMargin-5) / 10,
		tableWidth:       camp.Size().X.Inches()/72 - 1,
		tableDepth:       camp.Size().Y.Inches()/48 - 1,
		zoneGap:          (camp.Halfway-camp.Extent.Max.Y).Inches()/12 - 1,
	}
	if len(f.Objectives) > 0 {
		row.objectiveRange = f.Objectives[0].Radius.Inches()/3 - 1
	}
	return row
}

// cardRow returns the features that a unit has wherever it is.
func (s *State) cardRow(i int) entityRow {
	u := &s.Units[i]
	c := u.Card
	row := entityRow{
		side: feature.Side(u.Seat, s.ToPlay), actor: feature.Flag(i == s.Actor), offTable: feature.Flag(!u.Fielded()),
		undeployed: feature.Flag(u.Place == rules.Undeployed), worth: float32(u.Points()) / float32(s.Field.Cost) * 5,
		cavalry: feature.Flag(c.Arm == rules.Cavalry),
		cannon:  feature.Flag(c.Arm == rules.WarEngine), officer: feature.Flag(c.Arm == rules.Hero),
		undead: feature.Flag(c.Undead()), width: c.Width.Inches() / 8,
		defence: float32(c.Defence-4) / 2, nerve: float32(c.Nerve) / 9,
		damage: ramp(float32(u.Damage), 12), wavering: feature.Flag(u.Is(rules.Wavering)),
		engaged: feature.Flag(u.Is(rules.Charging | rules.Attacked)),
		toAct:   feature.Flag(u.Place == rules.Summoned),
		speed:   c.Speed.Inches() / 12, crushing: float32(c.Crushing) / 2, piercing: float32(c.Piercing) / 4,
		blast: meanOf(c.Blast) / 7, shambling: feature.Flag(c.Shambling), skirmishers: feature.Flag(c.Skirmishers),
		elite: feature.Flag(c.Elite), inspiring: feature.Flag(c.Inspiring), reload: feature.Flag(c.Reload),
	}
	row.melee, row.fire = s.meleePower(c)/6, firePower(c)/4
	row.reach = feature.Flag(c.Ranged != 0) * c.Reach.Inches() / 48
	return row
}

// fillUnit adds the features of a unit that is on the table.
func (s *State) fillUnit(row *entityRow, f *unitEstimate, actor *unitEstimate) {
	s.fillPlace(row, f.block.Centre, actor)
	row.facesRight, row.facesForward = s.facingFeatures(&f.pose)
	if actor != nil && f != actor {
		row.facesActor = f.towards(actor.x, actor.y)
	}
	row.frailty, row.doom, row.silenced = f.frailty(), f.routs, feature.Flag(!f.shoots)
	row.toAct = feature.Flag(f.Seat == s.ToPlay && (s.Phase == rules.Moving && f.Order == rules.NoOrder ||
		s.Phase == rules.Shooting && s.CheckShooter(f.Unit) == nil))
	row.cover, row.byOfficer, row.onHill = float32(f.cover), feature.Flag(f.inspired), feature.Flag(f.onHill)
	row.bestShot, row.bestVolley, row.bestCharge = f.best.now.worth, f.best.volley.worth, f.best.charge.worth
	fate := s.expectedHarm(f)
	row.volleysAimed = ramp(f.aimed, 4)
	row.chargesAimed = ramp(f.backing, 10)
	row.likelyHarm = amplify(fate.total())
	row.likelyRout = fate.routs
	row.menace, row.stake, row.strain = amplify(f.threatened), squash(f.stake), squash(float32(f.strain)/5)
	row.objectiveGap = ramp(f.gap, 24)
}

func (s *State) fillPlace(row *entityRow, at table.Point, actor *unitEstimate) {
	row.x, row.y = s.placeFeatures(at)
	if actor != nil {
		local := actor.Local(at)
		row.aheadOfActor, row.leftOfActor = local.X.Inches()/36, local.Y.Inches()/36
		row.nearActor = 1 - ramp(local.Dist(table.Point{}).Inches(), 30)
	}
}

// placeFeatures returns a point in the deciding seat's frame, from -1 to 1 across the table and up it.
func (s *State) placeFeatures(p table.Point) (x, y float32) {
	camp := &s.Field.Camps[s.ToPlay]
	return feature.Place(camp.Seen(p), camp.Size())
}

// facingFeatures returns a facing in the deciding seat's frame.
func (s *State) facingFeatures(p *pose) (right, forward float32) {
	turn := (p.block.Facing - s.Field.Camps[s.ToPlay].Facing).Normal().Heading()
	return -float32(turn.Y) / headingLength, float32(turn.X) / headingLength
}
