package ai

import (
	"fmt"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
	"github.com/sandtable/sandtable/env/kit/raw"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// A rawCard is a model's figures as its card prints them, and its state.
type rawCard struct {
	points     float32 `about:"Its points."`
	size       float32 `about:"Its Size."`
	move       float32 `about:"Its Move, in inches."`
	combatDice float32 `about:"Its dice in close combat."`
	combatRoll float32 `about:"The mean roll of one of them, with its bonus."`
	target     float32 `about:"Its Target score."`
	save       float32 `about:"Its Save score."`
	kill       float32 `about:"Its Kill score."`
	hits       float32 `about:"Its Hits."`
	armoured   float32 `about:"1 if it is armoured."`
	seats      float32 `about:"The models that it can carry."`
	reach1     float32 `about:"The range of its first weapon, in inches."`
	dice1      float32 `about:"That weapon's dice, as the model now stands."`
	roll1      float32 `about:"The mean roll of one of them, with its bonus."`
	piercing1  float32 `about:"That weapon's Piercing."`
	reach2     float32 `about:"The range of its second weapon, in inches."`
	dice2      float32 `about:"That weapon's dice, as the model now stands."`
	roll2      float32 `about:"The mean roll of one of them, with its bonus."`
	piercing2  float32 `about:"That weapon's Piercing."`
	hitsLeft   float32 `about:"The Hits that it has left."`
	leader     float32 `about:"1 if it leads its unit."`
	ready      float32 `about:"1 if it is Ready."`
	aboard     float32 `about:"1 if it is in a transport."`
	actions    float32 `about:"The actions that its unit has left this turn."`
	suppressed float32 `about:"The actions that its unit is to lose to suppression."`
	mayReact   float32 `about:"1 if its unit may still react."`
}

const ownZone = "own_zone"

var rawForm = raw.Form{
	Card: feature.Names[rawCard](), About: feature.About[rawCard](),
	Terrain: raw.KindNames(rules.TerrainKinds, scene.Objective, ownZone),
	Verbs: []raw.Verb{
		{Name: "deploy", About: "Deploys the unit in line at the point, with the facing."},
		{Name: "move", About: "Moves it as far as it can go towards a line at the point, with the facing."},
		{Name: "leave", About: "Has it leave its transport for the point, with the facing."},
		{Name: "board", About: "Has it board the friendly model that is nearest to the point."},
		{Name: "shoot", About: "Puts its Fire Zone on the point."},
		{Name: "charge", About: "Charges the enemy that is nearest to the point."},
		{Name: "ready", About: "Takes a Ready action."},
		{Name: "hold", About: "Gives up its remaining actions."},
		{Name: "decline", About: "Passes up its reaction."},
		{Name: "lead", About: "Names the model as its unit's leader."},
	},
}

func (s *State) RawForm() *raw.Form { return &rawForm }

func (s *State) ObserveRaw(t *raw.Table) {
	s.Menu()
	t.Size = scene.At(s.Table.Max)
	t.AddGround(&s.Ground)
	for _, at := range s.Objectives {
		t.Terrain = append(t.Terrain, scene.Disc(scene.Objective, at, s.ObjectiveRange))
	}
	t.Terrain = append(t.Terrain, scene.Polygon(ownZone, s.Zones[s.ToPlay].Shape...))
	for i := range s.Units {
		u := &s.Units[i]
		for j, m := range s.Members(u) {
			t.Models = append(t.Models, raw.Model{
				Seat: u.Side, Unit: i, Number: int(m.Number), Acts: s.Phase >= rules.Deploying && u == s.subject(),
				OnTable: u.Present(), At: scene.At(m.At), Facing: float64(m.Facing),
				Width: scene.Span(2 * m.Radius), Depth: scene.Span(2 * m.Radius),
			})
			t.Cards = feature.Append(t.Cards, new(rawCardOf(u, &m, j == u.Leader)))
		}
	}
}

func rawCardOf(u *rules.Unit, m *rules.Model, leads bool) rawCard {
	c := rawCard{
		points: float32(m.Points), size: float32(m.Size), move: m.Move.Inches(),
		combatDice: float32(m.Melee.Count), combatRoll: meanRoll(m.Melee),
		target: float32(m.Target), save: float32(m.Save), kill: float32(m.Kill), hits: float32(m.Hits),
		armoured: feature.Flag(m.Armoured), seats: float32(m.Seats), hitsLeft: float32(m.Left),
		leader: feature.Flag(leads), ready: feature.Flag(m.Ready), aboard: feature.Flag(u.Place == rules.Aboard),
		actions: float32(u.Actions), suppressed: float32(u.Suppressed), mayReact: feature.Flag(u.MayReact()),
	}
	c.reach1, c.dice1, c.roll1, c.piercing1 = weaponFigures(m, 0)
	c.reach2, c.dice2, c.roll2, c.piercing2 = weaponFigures(m, 1)
	return c
}

func weaponFigures(m *rules.Model, weapon int) (reach, dice, roll, piercing float32) {
	if weapon >= len(m.Weapons) {
		return 0, 0, 0, 0
	}
	w := m.Weapons[weapon]
	rolled := w.Dice
	if m.Ready {
		rolled = w.ReadyDice
	}
	return w.Reach.Inches(), float32(rolled.Count), meanRoll(rolled), float32(w.Piercing)
}

func meanRoll(r rules.Roll) float32 {
	return feature.Flag(r.Count > 0) * (float32(r.Sides+1)/2 + float32(r.Bonus))
}

func (s *State) OrderText(o raw.Order) string {
	ref := func(m raw.Model) rules.Ref { return rules.Ref{Unit: int16(m.Unit), Number: int16(m.Number)} }
	unit, at := o.Model.Unit+1, o.At.Table()
	switch o.Verb {
	case "deploy":
		return fmt.Sprintf("deploy %d at %v facing %d", unit, at, o.Facing)
	case "move", "leave":
		return fmt.Sprintf("%s %d to %v facing %d", o.Verb, unit, at, o.Facing)
	case "board":
		return fmt.Sprintf("board %d in %v", unit, ref(o.Friend))
	case "shoot":
		return fmt.Sprintf("shoot %d at %v", unit, at)
	case "charge":
		return fmt.Sprintf("charge %d at %d", unit, o.Enemy.Unit+1)
	case "lead":
		return fmt.Sprintf("lead %v", ref(o.Model))
	}
	return fmt.Sprintf("%s %d", o.Verb, unit)
}

// Standings counts the points destroyed, which break a tie in objectives (E23).
func (s *State) Standings() (all [2]env.Standing) {
	held := s.ObjectivesHeld()
	for seat := range env.Seat(2) {
		all[seat] = env.Standing{Points: s.Lost[seat.Other()], Losses: s.Lost[seat], Objectives: held[seat]}
	}
	return all
}
