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
	side, objective, x, y, toActor, ownGarrison, foeGarrison, nearLead, reachableLead, models, worth    float32
	armoured, move, reach, softPower, hardPower, readied, aboard, cargo, undeployed, command, actions   float32
	actionsToLose, mayReact, active, toObjective, toFoe, fire, firePins, threat, pinRisk, cover, hidden float32
	grip, fireDue, provoked, leaderless, unshakeable, size, hits                                        float32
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
