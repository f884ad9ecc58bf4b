// Package picture draws the American Civil War game, and turns gestures into action text.
package picture

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/acw/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/scene"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A State draws a position, and turns gestures into action text.
type State struct{ *rules.State }

// Scene draws the position.
func (s *State) Scene(viewer env.Seat) scene.Scene {
	sc := scene.Scene{
		Size: scene.At(s.Field.Table.Max), Unit: `"`, Flipped: viewer == 1,
		Turn: s.Turn, Clock: fmt.Sprintf("Turn %d of %d · %s", s.Turn, s.Field.Turns, phrase.Title(s.Phase.String())),
		Decision: s.question(), Standing: s.standing(),
	}
	sc.Ground = scene.Terrain(&s.Field.Ground, terrainLooks)
	for seat := range env.Seat(2) {
		figures := scene.Figures("Rout points", s.Taken[seat], "Objective points", s.Held()[seat])
		sc.Sides[seat] = scene.Side{
			Name: phrase.SideNames[seat], Army: phrase.Title(s.Field.Armies[seat].Name), Figures: figures,
		}
		if s.Turn == 0 {
			sc.Clock = "Set-up"
			sc.Marks = append(sc.Marks, scene.Polygon(scene.Zone, s.Field.Camps[seat].Shape...).Of(seat))
		}
	}
	for _, o := range s.Field.Objectives {
		sc.Marks = append(sc.Marks,
			scene.Disc(scene.Objective, o.At, o.Radius).Of(s.Holder(o)).Named(strconv.Itoa(o.Points)))
	}
	for i := range s.Units {
		sc.Cards = append(sc.Cards, s.unitCard(i))
		if s.Units[i].Fielded() {
			sc.Pieces = append(sc.Pieces, s.miniature(i, s.Units[i].Block))
		}
		if u := &s.Units[i]; u.Is(rules.WaitingToCharge) {
			corners := u.Route.Formed.Corners()
			sc.Marks = append(sc.Marks, scene.Polygon(scene.Zone, corners[:]...).Of(u.Seat),
				scene.Route(scene.Path, u.Centre, u.At(u.Route.Ahead, 0), u.Route.Formed.Centre).Of(u.Seat))
		}
	}
	return sc
}

func (s *State) miniature(i int, b table.Block) scene.Piece {
	return scene.Piece{
		ID: s.Name(i), Card: s.Name(i), Seat: s.Units[i].Seat, Model: miniatureOf(s.Units[i].Card),
		At: scene.At(b.Centre), Facing: float64(b.Facing), Width: scene.Span(b.Width), Depth: scene.Span(b.Depth),
	}
}

func miniatureOf(c *rules.Card) string {
	if c.Undead() {
		return "zombie"
	}
	return [...]string{
		rules.Infantry: "rifleman", rules.Cavalry: "horse", rules.WarEngine: "cannon", rules.Hero: "officer",
	}[c.Arm]
}

func (s *State) unitCard(i int) scene.Card {
	u := &s.Units[i]
	c := scene.Card{
		ID: s.Name(i), Seat: u.Seat,
		Title: cmp.Or(u.Card.Name, fmt.Sprintf("%s %d", phrase.Title(u.Card.Title()), i+1)), Tag: s.Label(i),
		Name: cmp.Or(u.Card.Name, phrase.Title(u.Card.Title())), Damage: int(u.Damage),
		Kind:  fmt.Sprintf(`%s, %v" wide and %v" deep`, u.Card.Title(), u.Width, u.Depth),
		Model: miniatureOf(u.Card), Points: u.Points(), Strength: 1, Profiles: []scene.Profile{s.profileOf(u.Card)},
		Status: [...]string{
			rules.Undeployed: "To deploy", rules.InReserve: "In reserve",
			rules.Summoned: "May rise", rules.OnTable: "Unhurt", rules.Routed: "Routed",
		}[u.Place],
	}
	if s.Turn == 0 {
		c.Entry = s.Field.Armies[u.Seat].Entries[i-int(u.Seat)*len(s.Field.Armies[0].Cards)] + 1
		c.Defaults = defaults(u.Card)
	}
	if u.Place == rules.Routed {
		c.Strength = 0
	}
	if !u.Fielded() {
		return c
	}
	c.At = new(scene.At(u.Centre))
	if u.Damage > 0 {
		// Its strength is its chance to stand a test now.
		c.Status, c.Tag = fmt.Sprintf("%d damage", u.Damage), fmt.Sprintf("%s · %d", c.Tag, u.Damage)
		c.Strength = max(1-s.Outcome(i, rules.Distribution{1}, false, true)[rules.Routs], 0.02)
	}
	if u.Order != rules.NoOrder {
		c.Status += " · ordered: " + u.Order.String()
	}
	c.Note(u.Is(rules.Wavering), scene.State{Name: "Wavering", Rule: "A16", Bad: true})
	c.Note(u.Is(rules.Charging), scene.State{Name: "Charging", Rule: "A4"})
	c.Note(u.Is(rules.WasCharged) && s.Field.ChargeStopsFire, scene.State{Name: "Charged", Rule: "A10", Bad: true})
	c.Note(s.Field.OnHill(u.Centre), scene.State{Name: "On a hill", Rule: "A26"})
	c.Note(!u.Card.Inspiring && s.Inspired(i), scene.State{Name: "Inspired", Rule: "A23"})
	c.Note(u.Is(rules.TestDue), scene.State{Name: "Test due", Rule: "A12", Bad: true})
	return c
}

func needWord(need int) string {
	if need == 0 {
		return "none"
	}
	return fmt.Sprintf("%d+", need)
}

func (s *State) profileOf(c *rules.Card) scene.Profile {
	p := scene.Profile{Figures: scene.Figures(
		"Speed", c.Speed.String()+`"`, "Melee", needWord(c.Melee), "Ranged", needWord(c.Ranged),
		"Defence", needWord(c.Defence), "Attacks", c.Attacks, "Nerve", c.Nerve,
	)}
	p.Note(c.Ranged > 0, `Range %v", and −1 to hit beyond %v"`, c.Reach, c.Reach/2)
	p.Note(c.Crushing > 0, "Crushing: +%d to damage in melee", c.Crushing)
	p.Note(c.Piercing > 0, "Piercing: +%d to damage when shooting", c.Piercing)
	p.Note(c.Blast.Count > 0, "Blast (%v): each hit by shooting becomes that many", c.Blast)
	p.Note(c.Reload, "Reload: shoots only after Halt")
	p.Note(c.Skirmishers, "Skirmish order: −1 to hit it by shooting, and +1 in melee")
	p.Note(c.Elite, "Elite: rolls one missed die again")
	p.Note(c.Inspiring, `Inspiring: it and its friends within %v" test again if they rout`, s.Field.InspiringRange)
	p.Note(c.Shambling, "Shambling: never wavers, and cannot go At the Double")
	return p
}

// defaults are the figures that an entry of an army file may change.
func defaults(c *rules.Card) []scene.Figure {
	yes := func(has bool) string { return cond.If(has, "yes", "no") }
	return scene.Figures(
		"name", c.Name, "count", 1, "sp", c.Speed,
		"me", needWord(c.Melee), "ra", needWord(c.Ranged), "de", needWord(c.Defence),
		"at", c.Attacks, "ne", c.Nerve, "range", c.Reach, "crushing", c.Crushing, "piercing", c.Piercing,
		"blast", c.Blast, "points", c.Points, "skirmish", yes(c.Skirmishers), "zouaves", "no",
		"elite", yes(c.Elite), "inspiring", yes(c.Inspiring), "reload", yes(c.Reload), "shambling", yes(c.Shambling),
	)
}

// question says what the deciding seat is asked, and which units can answer.
func (s *State) question() *scene.Decision {
	d := new(scene.Decision)
	for i := range s.Units {
		if s.awaited(i) {
			d.Ready = append(d.Ready, s.Name(i))
		}
	}
	if s.Actor != rules.None {
		d.Focus = s.Name(s.Actor)
	}
	switch s.Phase {
	case rules.Choosing:
		d.Prompt, d.Rule = "You won the roll. Whoever deploys first also plays first.", "A1"
		d.Button("Go first", "first")
		d.Button("Go second", "second")
	case rules.Deploying:
		d.Prompt, d.Rule = "Deploy one unit in your zone.", "A1"
	case rules.Moving:
		d.Prompt, d.Rule = "Give each unit one order. Those that halt shoot best, and chargers move last.", "A3"
		d.Button("Halt the rest", "end")
	case rules.Shooting:
		d.Prompt, d.Rule = "Each unit may shoot at an enemy in its front arc.", "A8"
		d.Button("End the shooting", "end")
		d.Proposal = s.bestShot(s.Actor)
	case rules.Fighting:
		d.Prompt, d.Rule = "Choose which combat to fight next.", "A13"
		for i := range s.Units {
			if s.Units[i].Is(rules.Attacked) {
				d.Button("Fight "+s.Label(i), "fight "+s.Name(i))
			}
		}
	case rules.Regrouping:
		d.Prompt, d.Rule = "The enemy is routed. Regroup your charger.", "A14"
	}
	return d
}

// awaited reports whether the coming decision can be about a unit.
func (s *State) awaited(i int) bool {
	switch u := &s.Units[i]; {
	case u.Seat != s.ToPlay:
		return false
	case s.Phase == rules.Deploying:
		return u.Place == rules.Undeployed
	case s.Phase == rules.Moving:
		return u.AwaitsOrder()
	case s.Phase == rules.Shooting:
		return s.CheckShooter(u) == nil
	default:
		return s.Phase == rules.Regrouping && u.Is(rules.MayRegroup)
	}
}
