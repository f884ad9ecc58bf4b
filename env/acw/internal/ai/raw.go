package ai

import (
	"fmt"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/acw/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/raw"
	"github.com/sandtable/sandtable/env/kit/scene"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A rawCard is a unit's figures as its card prints them, and its state.
type rawCard struct {
	points      float32 `about:"The points that its rout scores."`
	cavalry     float32 `about:"1 for cavalry."`
	cannon      float32 `about:"1 for a war engine."`
	officer     float32 `about:"1 for a hero."`
	undead      float32 `about:"1 if it is undead."`
	speed       float32 `about:"Its Speed, in inches."`
	melee       float32 `about:"The roll that hits in melee, or 0."`
	ranged      float32 `about:"The roll that hits by shooting, or 0."`
	defence     float32 `about:"Its Defence."`
	attacks     float32 `about:"Its mean Attacks."`
	nerve       float32 `about:"Its Nerve."`
	reach       float32 `about:"Its range, in inches."`
	crushing    float32 `about:"Its Crushing Strength."`
	piercing    float32 `about:"Its Piercing."`
	blast       float32 `about:"Its mean Blast."`
	shambling   float32 `about:"1 if it is Shambling."`
	skirmishers float32 `about:"1 for Skirmishers."`
	elite       float32 `about:"1 if it is Elite."`
	inspiring   float32 `about:"1 if it is Inspiring."`
	reload      float32 `about:"1 if it must reload."`
	damage      float32 `about:"The damage that it has taken."`
	wavering    float32 `about:"1 if it is wavering."`
	ordered     float32 `about:"1 if it has had its order this turn."`
	engaged     float32 `about:"1 if it is charging or being charged."`
}

const ownZone = "own_zone"

var rawForm = raw.Form{
	Card: feature.Names[rawCard](), About: feature.About[rawCard](),
	Terrain: raw.KindNames(rules.TerrainKinds, scene.Objective, ownZone),
	Verbs: []raw.Verb{
		{Name: "deploy", About: "Deploys the unit at the point, with the facing."},
		{Name: "rise", About: "Brings a reserve on at the point, with the facing."},
		{Name: "halt", About: "Halts."},
		{Name: "advance", About: "Pivots towards the point, and advances as far towards it as the unit's Speed allows."},
		{Name: "double", About: "Goes straight ahead At the Double, until level with the point."},
		{Name: "sidestep", About: "Goes sideways, until level with the point."},
		{Name: "back", About: "Goes straight back, until level with the point."},
		{Name: "face", About: "Turns to the facing."},
		{Name: "charge", About: "Charges the enemy that is nearest to the point."},
		{Name: "shoot", About: "Shoots at the enemy that is nearest to the point."},
		{Name: "hold", About: "Holds its fire."},
		{Name: "stay", About: "Stays after a melee."},
		{Name: "pursue", About: "Regroups forwards."},
		{Name: "retire", About: "Regroups backwards."},
	},
}

func (s *State) RawForm() *raw.Form { return &rawForm }

func (s *State) ObserveRaw(t *raw.Table) {
	t.Size = scene.At(s.Field.Table.Max)
	t.AddGround(&s.Field.Ground)
	for _, o := range s.Field.Objectives {
		t.Terrain = append(t.Terrain, scene.Disc(scene.Objective, o.At, o.Radius))
	}
	t.Terrain = append(t.Terrain, scene.Polygon(ownZone, s.Field.Camps[s.ToPlay].Shape...))
	for i := range s.Units {
		u := &s.Units[i]
		if u.Place == rules.Routed {
			continue
		}
		base := u.Card.Block(u.Centre, u.Facing)
		t.Models = append(t.Models, raw.Model{
			Seat: u.Seat, Unit: i, Acts: i == s.Actor, OnTable: u.Fielded(), At: scene.At(base.Centre),
			Facing: float64(base.Facing), Width: scene.Span(base.Width), Depth: scene.Span(base.Depth),
		})
		t.Cards = feature.Append(t.Cards, new(rawCardOf(u)))
	}
}

func rawCardOf(u *rules.Unit) rawCard {
	c := u.Card
	return rawCard{
		points: float32(u.Points()), cavalry: feature.Flag(c.Arm == rules.Cavalry),
		cannon: feature.Flag(c.Arm == rules.WarEngine), officer: feature.Flag(c.Arm == rules.Hero),
		undead: feature.Flag(c.Undead()), speed: c.Speed.Inches(), melee: float32(c.Melee), ranged: float32(c.Ranged),
		defence: float32(c.Defence), attacks: meanOf(c.Attacks), nerve: float32(c.Nerve), reach: c.Reach.Inches(),
		crushing: float32(c.Crushing), piercing: float32(c.Piercing), blast: meanOf(c.Blast),
		shambling: feature.Flag(c.Shambling), skirmishers: feature.Flag(c.Skirmishers), elite: feature.Flag(c.Elite),
		inspiring: feature.Flag(c.Inspiring), reload: feature.Flag(c.Reload), damage: float32(u.Damage),
		wavering: feature.Flag(u.Is(rules.Wavering)), ordered: feature.Flag(u.Order != rules.NoOrder),
		engaged: feature.Flag(u.Is(rules.Charging | rules.Attacked)),
	}
}

var marchVerbs = map[string]rules.Verb{
	"advance": rules.Advance, "double": rules.Double, "sidestep": rules.Sidestep, "back": rules.Back, "face": rules.Face,
}

func (s *State) OrderText(o raw.Order) string {
	unit := s.Name(o.Model.Unit)
	switch verb, marches := marchVerbs[o.Verb]; {
	case marches:
		return s.ActionText(s.marchTowards(verb, o))
	case o.Verb == "deploy" || o.Verb == "rise":
		return fmt.Sprintf("%s %s %v %d", o.Verb, unit, o.At.Table(), o.Facing)
	case o.Verb == "charge" || o.Verb == "shoot":
		return fmt.Sprintf("%s %s %s", o.Verb, unit, s.Name(o.Enemy.Unit))
	}
	return o.Verb + " " + unit
}

// marchTowards returns the move of a kind that ends nearest to an order's point, whatever is in the way.
func (s *State) marchTowards(verb rules.Verb, o raw.Order) rules.Action {
	u, a := &s.Units[o.Model.Unit], rules.Action{Verb: verb, Unit: o.Model.Unit}
	to, most := u.Local(o.At.Table()), s.Allowance(&a, false)
	switch verb {
	case rules.Advance:
		a.Pivot = rules.ClampPivot(table.East.To(table.Bearing(table.Point{}, to)))
		a.Onward = min(to.Dist(table.Point{}), most)
		if a.Pivot == 0 {
			a.Ahead, a.Onward = a.Onward, 0
		}
	case rules.Double:
		a.Ahead = min(max(to.X, 0), most)
	case rules.Back:
		a.Ahead = max(min(to.X, 0), -most)
	case rules.Sidestep:
		a.Left = min(max(to.Y, -most), most)
	default:
		a.Pivot = u.Facing.To(o.Facing)
	}
	return a
}

// Standings counts the points of routed units and of objectives (A2).
func (s *State) Standings() (all [2]env.Standing) {
	for seat := range env.Seat(2) {
		all[seat] = env.Standing{Points: s.Taken[seat], Losses: s.Taken[seat.Other()]}
	}
	for _, o := range s.Field.Objectives {
		if seat := s.Holder(o); seat != env.Nobody {
			all[seat].Points += o.Points
			all[seat].Objectives++
		}
	}
	return all
}
