package ai

import (
	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/table"
)

// An entity is a unit or an objective.
type entity struct {
	side, objective float32
	// x and y run from -1 to 1, with the deciding seat's edge at y = -1.
	x, y, toActor float32
	contest
	exposure
	models, worth, armoured, move, reach float32
	power                                [2]float32
	readied, aboard, undeployed, command float32
	actions, toLose, mayReact, active    float32
	toObjective, cargo                   float32
	grip, due, provoked, leaderless      float32
	immune, size, hits                   float32
}

func (s *State) locate(e *entity, at, actor table.Point) {
	e.x, e.y = feature.Place(at, s.Table.Max)
	// The table is turned by quarters until the seat faces north.
	for quarter := (s.Zones[s.ToPlay].Facing + 45).Normal() / 90; quarter%4 != 1; quarter++ {
		e.x, e.y = -e.y, e.x
	}
	e.toActor = feature.Distance(at, actor)
}

func (s *State) unitEntity(u *rules.Unit, actor table.Point) entity {
	o := s.Summary(u)
	e := entity{
		side: feature.Side(u.Side, s.ToPlay), exposure: *s.exposure(u), models: float32(u.Alive), worth: o.worth,
		immune: feature.Flag(s.Immune(u)), size: float32(o.body.Size), hits: o.hits,
		armoured: feature.Flag(o.body.Armoured), move: o.move.Inches(),
		reach: o.reach.Inches(), power: o.power, readied: o.readied,
		aboard:     feature.Flag(u.Place == rules.Aboard),
		undeployed: feature.Flag(u.Place == rules.Undeployed), command: feature.Flag(u.Command),
		actions: float32(u.Actions), toLose: float32(s.ToLose(u)),
		mayReact: feature.Flag(u.MayReact()), active: feature.Flag(u.ID == s.Active),
		toObjective: o.toObjective, cargo: o.cargo, due: s.actionsDue(u),
		provoked: feature.Flag(u.Provoked && u.MayReact()), leaderless: feature.Flag(u.Leader < 0),
	}
	s.locate(&e, o.at, actor)
	return e
}

type entityRow struct {
	side          float32 `about:"1 for an own unit, -1 for an enemy's and 0 for an objective."`
	objective     float32 `about:"1 for an objective."`
	x             float32 `about:"Its place across the table, from -1 to 1."`
	y             float32 `about:"Its place up the table, from -1 at the own edge to 1."`
	toActor       float32 `about:"Its distance from the unit that the menu is about, over 40 inches."`
	ownGarrison   float32 `about:"The own models at this objective, over 8."`
	foeGarrison   float32 `about:"The enemy models at this objective, over 8."`
	nearLead      float32 `about:"The lead in models near this objective, from -1 to 1."`
	reachableLead float32 `about:"The lead in models that can reach this objective in time, from -1 to 1."`
	models        float32 `about:"Its living models, over 8."`
	worth         float32 `about:"The worth of its living models, over 5."`
	armoured      float32 `about:"1 if it is armoured."`
	move          float32 `about:"Its Move, over 10 inches."`
	reach         float32 `about:"The range of its weapons, over 40 inches."`
	softPower     float32 `about:"The Hits that one Shoot takes from a common soft target, over 3."`
	hardPower     float32 `about:"The Hits that one Shoot takes from a common armoured target, over 0.7."`
	readied       float32 `about:"The share of its fire power that it would lose by moving."`
	aboard        float32 `about:"1 if it is in a transport."`
	cargo         float32 `about:"The worth that its passengers stand to lose with each Hit, over 2."`
	undeployed    float32 `about:"1 if it has yet to deploy."`
	command       float32 `about:"1 for a command unit."`
	actions       float32 `about:"Its actions left in this turn, over 2."`
	actionsToLose float32 `about:"The actions that it is to lose, over 2."`
	mayReact      float32 `about:"1 if it may still react."`
	active        float32 `about:"1 if it is the unit that has been activated."`
	toObjective   float32 `about:"Its distance from the nearest objective, over 20 inches."`
	toFoe         float32 `about:"Its distance from the nearest enemy, over 30 inches."`
	fire          float32 `about:"The harm of its best shot, over 1.5."`
	firePins      float32 `about:"The most worth in actions that one of its shots denies."`
	threat        float32 `about:"The harm of one Shoot from every enemy that sees it, over 3."`
	pinRisk       float32 `about:"The actions that it may lose to that fire, over 2."`
	cover         float32 `about:"The share of its nearest enemies against which it has cover."`
	hidden        float32 `about:"The share of its nearest enemies that cannot fire at it."`
	grip          float32 `about:"The forecast of who ends with this objective, from -1 to 1."`
	fireDue       float32 `about:"Its best shot times its actions before its enemy's next, over 3."`
	provoked      float32 `about:"1 if it has been provoked and may react."`
	leaderless    float32 `about:"1 if it has no leader."`
	unshakeable   float32 `about:"1 if it is immune to suppression."`
	size          float32 `about:"The Size of its typical model, over 5."`
	hits          float32 `about:"The Hits that its models have left, over 10."`
}

func (e *entity) features() entityRow {
	return entityRow{
		side:          e.side,
		objective:     e.objective,
		x:             e.x,
		y:             e.y,
		toActor:       scaled(e.toActor, 40),
		ownGarrison:   scaled(e.own, 8),
		foeGarrison:   scaled(e.foe, 8),
		nearLead:      e.near,
		reachableLead: e.reachable,
		models:        scaled(e.models, 8),
		worth:         scaled(e.worth, 5),
		armoured:      e.armoured,
		move:          scaled(e.move, 10),
		reach:         scaled(e.reach, 40),
		softPower:     scaled(e.power[0], 3),
		hardPower:     scaled(e.power[1], 0.7),
		readied:       scaled(e.readied, 1),
		aboard:        e.aboard,
		cargo:         scaled(e.cargo, 2),
		undeployed:    e.undeployed,
		command:       e.command,
		actions:       e.actions / 2,
		actionsToLose: e.toLose / 2,
		mayReact:      e.mayReact,
		active:        e.active,
		toObjective:   scaled(e.toObjective, 20),
		toFoe:         scaled(e.gap, 30),
		fire:          scaled(e.fire, 1.5),
		firePins:      scaled(e.pins, 1),
		threat:        scaled(e.threat, 3),
		pinRisk:       e.pinned / 2,
		cover:         e.cover,
		hidden:        e.hidden,
		grip:          e.grip,
		fireDue:       scaled(e.best*e.due, 3),
		provoked:      e.provoked,
		leaderless:    e.leaderless,
		unshakeable:   e.immune,
		size:          scaled(e.size, 5),
		hits:          scaled(e.hits, 10),
	}
}
