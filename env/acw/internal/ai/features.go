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

// Glossary explains the features.
var Glossary = env.Glossary{
	Words: "Worth is points: among the globals a quarter of an army has 1, and elsewhere the mean unit has 0.75. " +
		"Harm is the worth that an attack is expected to rout, make waver or wear down. A lead is the deciding " +
		"seat's figure less the foe's. The actor is the unit that the menu is about, and its closeness is 1 next " +
		"to the nearest enemy and 0 at 48 inches. Small worths are magnified and large ones squashed.",
	Globals:  feature.About[globalRow](),
	Entities: feature.About[entityRow](),
	Menu:     feature.About[entryRow](),
}

type globalRow struct {
	choosing       float32 `about:"1 while the first turn is chosen."`
	deploying      float32 `about:"1 during deployment."`
	moving         float32 `about:"1 in the Move phase."`
	shooting       float32 `about:"1 in the Shoot phase."`
	fighting       float32 `about:"1 while melees are fought."`
	regrouping     float32 `about:"1 while a unit regroups after a melee."`
	progress       float32 `about:"The share of the game that has been played."`
	ownTurns       float32 `about:"The own turns still to come after this one, over 10."`
	ownLastTurn    float32 `about:"1 if the seat has no later turn."`
	foeDone        float32 `about:"1 if the foe has no later turn."`
	ownRouted      float32 `about:"The points that the seat has lost, as a share of an army."`
	foeRouted      float32 `about:"The points that the foe has lost, as a share of an army."`
	unordered      float32 `about:"In the Move phase, the share of own units without an order."`
	ownConfederate float32 `about:"1 if the own army is Confederate."`
	foeConfederate float32 `about:"1 if the foe's army is Confederate."`
	ownZombie      float32 `about:"1 if the own army is of zombies."`
	foeZombie      float32 `about:"1 if the foe's army is of zombies."`
	late           float32 `about:"1 in the game's last turn, falling quickly before it."`
	winMargin      float32 `about:"How surely the forecast lead is enough to win, from -1 to 1."`
	lossMargin     float32 `about:"How surely the forecast lead is enough not to lose, from -1 to 1."`
	leadNow        float32 `about:"The lead in points as it stands, against the lead that wins."`
	leadRow
	optionRow
}

// An optionRow is the scenario's options, each 0 at its default, and the table in the deciding seat's frame.
type optionRow struct {
	routsOn          float32 `about:"The total that routs a unit, less the usual, over 4."`
	waverBand        float32 `about:"How many totals make a unit waver, less 2, over 4."`
	inspiringRange   float32 `about:"The range of Inspiring over 6 inches, less 1."`
	objectiveRange   float32 `about:"The range at which an objective is held over 3 inches, less 1."`
	flankAttacks     float32 `about:"What a charge in the flank multiplies attacks by, less 2."`
	rearAttacks      float32 `about:"What a charge in the rear multiplies attacks by, less 3."`
	rebelYell        float32 `about:"What the Rebel Yell adds to a nerve test, less 1."`
	chargeSparesFire float32 `about:"1 if a unit that was charged may still shoot."`
	reserveRoll      float32 `about:"The roll that brings a reserve on, less 5, over 2."`
	reserveGap       float32 `about:"The gap that an arriving reserve keeps over 6 inches, less 1."`
	sightRoll        float32 `about:"The roll that settles doubtful sight, less 4, over 2."`
	drawMargin       float32 `about:"The percentage of an army within which a game is drawn, less 5, over 10."`
	tableWidth       float32 `about:"The table's width over 72 inches, less 1."`
	tableDepth       float32 `about:"The table's depth over 48 inches, less 1."`
	zoneGap          float32 `about:"The gap from the own zone to the halfway line over 12 inches, less 1."`
}

// An entityRow is the features of a unit or an objective.
type entityRow struct {
	side         float32 `about:"1 for an own unit, -1 for an enemy's and 0 for an objective."`
	objective    float32 `about:"1 for an objective."`
	actor        float32 `about:"1 for the unit that the menu is about."`
	offTable     float32 `about:"1 if it is not on the table."`
	undeployed   float32 `about:"1 if it has yet to deploy."`
	x            float32 `about:"Its place across the table, from -1 to 1."`
	y            float32 `about:"Its place up the table, from -1 at the own edge to 1."`
	facesRight   float32 `about:"How far it faces the seat's right: the sine of its facing."`
	facesForward float32 `about:"How far it faces the enemy's edge: the cosine of its facing."`
	aheadOfActor float32 `about:"How far it is ahead of the actor, over 36 inches."`
	leftOfActor  float32 `about:"How far it is to the actor's left, over 36 inches."`
	nearActor    float32 `about:"1 at the actor, falling to 0 at 30 inches."`
	facesActor   float32 `about:"How directly it faces the actor."`
	worth        float32 `about:"The points that it scores, with a fifth of an army as 1."`
	cavalry      float32 `about:"1 for cavalry."`
	cannon       float32 `about:"1 for a war engine."`
	officer      float32 `about:"1 for a hero."`
	undead       float32 `about:"1 if it is undead."`
	width        float32 `about:"Its frontage, over 8 inches."`
	melee        float32 `about:"Its power in melee, over 6."`
	fire         float32 `about:"The power of its volley, over 4."`
	defence      float32 `about:"Its Defence less 4, over 2."`
	nerve        float32 `about:"Its Nerve, over 9."`
	damage       float32 `about:"The damage that it has taken, over 12, up to 1."`
	frailty      float32 `about:"How near its damage has brought it to routing."`
	doom         float32 `about:"The chance that it routs at a test that is due."`
	wavering     float32 `about:"1 if it is wavering."`
	silenced     float32 `about:"1 if it cannot shoot in its next turn."`
	engaged      float32 `about:"1 if it is charging or being charged."`
	toAct        float32 `about:"1 if it has yet to act in this phase."`
	cover        float32 `about:"1 if it stands in cover."`
	byOfficer    float32 `about:"1 if another unit inspires it."`
	bestShot     float32 `about:"The harm of its best shot in this turn."`
	bestVolley   float32 `about:"The harm of its best volley in its next turn."`
	bestCharge   float32 `about:"The harm of its best charge."`
	objectiveGap float32 `about:"Its distance from holding an objective, over 24 inches, up to 1."`
	ownGap       float32 `about:"How far own troops are from holding this objective, over 24 inches."`
	foeGap       float32 `about:"How far enemy troops are from holding this objective, over 24 inches."`
	volleysAimed float32 `about:"The mean damage of the volleys likely to come at it, over 4."`
	chargesAimed float32 `about:"The mean damage of the charges likely to come at it, over 10."`
	likelyHarm   float32 `about:"The harm that those attacks would do it."`
	likelyRout   float32 `about:"The chance that those attacks rout it."`
	menace       float32 `about:"The harm of an enemy unit's best attack in its next turn."`
	stake        float32 `about:"The worth in objectives that its side would lose with it."`
	strain       float32 `about:"Its damage less its Nerve, from -1 to 1."`
	speed        float32 `about:"Its Speed, over 12 inches."`
	reach        float32 `about:"The range of its weapon, over 48 inches."`
	crushing     float32 `about:"Its Crushing Strength, over 2."`
	piercing     float32 `about:"Its Piercing, over 4."`
	blast        float32 `about:"Its mean Blast, over 7."`
	shambling    float32 `about:"1 if it is Shambling."`
	skirmishers  float32 `about:"1 for Skirmishers."`
	elite        float32 `about:"1 if it is Elite."`
	inspiring    float32 `about:"1 if it is Inspiring."`
	reload       float32 `about:"1 if it must reload, and so cannot move and shoot."`
	onHill       float32 `about:"1 if it stands on a hill."`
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

	mc := s.newMenuContext(&fc, obs.Reads.Menu)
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
