package acw

// How a position is drawn on the page.

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/scene"
	"github.com/sandtable/sandtable/env/internal/table"
)

// Presenter is how the page finds the scene.
func (s *state) Presenter() any { return scene.Present(s) }

var goingWords = map[going]string{
	difficult | tall: "halves Sp, gives cover, blocks sight", difficult: "halves Sp, gives cover",
	obstacle: "gives cover, bars At the Double", impassable | tall: "impassable, blocks sight", impassable: "impassable",
}

func (s *state) Scene(viewer env.Seat) scene.Scene {
	sc := scene.Scene{
		Size: scene.At(s.field.bounds.Max), Unit: `"`, Flipped: viewer == 1,
		Turn: s.turn, Clock: fmt.Sprintf("Turn %d of %d · %s", s.turn, s.field.turns, scene.Title(s.phase.String())), Decision: s.question(),
	}
	for _, p := range s.field.pieces {
		sc.Ground = append(sc.Ground, scene.Polygon(p.kind, p.shape...).Named(p.kind+": "+goingWords[p.going]))
	}
	for seat := range env.Seat(2) {
		figures := scene.Figures("Routed", s.taken[seat], "Objectives", s.held()[seat])
		sc.Sides[seat] = scene.Side{Name: scene.SideNames[seat], Army: scene.Title(s.field.armies[seat].Name), Figures: figures}
		if s.turn == 0 {
			sc.Clock, sc.Marks = "Set-up", append(sc.Marks, scene.Box(scene.Zone, s.field.zone(seat, setBack)).Of(seat))
		}
	}
	for _, o := range s.field.objectives {
		sc.Marks = append(sc.Marks, scene.Circle(scene.Objective, scene.At(o.At), scene.Span(holding)).Of(s.holder(o)).Named(strconv.Itoa(o.Points)))
	}
	for i := range s.units {
		if sc.Cards = append(sc.Cards, s.unitCard(i)); s.units[i].fielded() {
			sc.Pieces = append(sc.Pieces, s.miniature(i, s.units[i].Block))
		}
		if u := &s.units[i]; u.is(poised) {
			corners := u.route.formed.Corners()
			sc.Marks = append(sc.Marks, scene.Polygon(scene.Zone, corners[:]...).Of(u.seat),
				scene.Line(scene.Path, scene.At(u.Centre), scene.At(u.At(u.route.ahead, 0)), scene.At(u.route.formed.Centre)).Of(u.seat))
		}
	}
	return sc
}

func (s *state) miniature(i int, b table.Block) scene.Piece {
	return scene.Piece{
		ID: s.name(i), Card: s.name(i), Seat: s.units[i].seat, Model: s.units[i].card.likeness(),
		At: scene.At(b.Centre), Facing: float64(b.Facing), Width: scene.Span(b.Width), Depth: scene.Span(b.Depth),
	}
}

func (c *card) likeness() string {
	if c.undead() {
		return "zombie"
	}
	return [...]string{infantry: "rifleman", cavalry: "horse", warEngine: "cannon", hero: "officer"}[c.arm]
}

func (s *state) unitCard(i int) scene.Card {
	u := &s.units[i]
	c := scene.Card{
		ID: s.name(i), Seat: u.seat, Title: cmp.Or(u.card.name, fmt.Sprintf("%s %d", scene.Title(u.card.title()), i+1)), Tag: s.called(i),
		Model: u.card.likeness(), Points: u.points(), Strength: 1, Profiles: []scene.Profile{u.card.profile()},
		Status: [...]string{undeployed: "To deploy", inReserve: "In reserve", summoned: "May rise", onTable: "Unhurt", routed: "Routed"}[u.place],
	}
	if s.turn == 0 {
		c.Entry, c.Defaults = s.field.armies[u.seat].entries[i-int(u.seat)*len(s.field.armies[0].cards)]+1, u.card.defaults()
	}
	if u.place == routed {
		c.Strength = 0
	}
	if !u.fielded() {
		return c
	}
	c.At = new(scene.At(u.Centre))
	if u.damage > 0 {
		// Its strength is its chance to stand a test now.
		c.Status, c.Tag = fmt.Sprintf("%d damage", u.damage), fmt.Sprintf("%s · %d", c.Tag, u.damage)
		c.Strength = max(1-s.outcome(i, spread{1}, false, true)[routs], 0.02)
	}
	if u.order != noOrder {
		c.Status += " · ordered: " + u.order.String()
	}
	c.Note(u.is(wavering), scene.State{Name: "Wavering", Rule: "A16", Bad: true})
	c.Note(u.is(charging), scene.State{Name: "Charging", Rule: "A4"})
	c.Note(u.is(mauled) && s.field.chargeStopsFire, scene.State{Name: "Charged", Rule: "A10", Bad: true})
	c.Note(u.is(shaken), scene.State{Name: "Test due", Rule: "A12", Bad: true})
	return c
}

func needWord(need int) string {
	if need == 0 {
		return "none"
	}
	return fmt.Sprintf("%d+", need)
}

func (c *card) attacksWord() string {
	text, _ := attacks{c.attacks, c.rolled}.MarshalText() // It never fails.
	return string(text)
}

func (c *card) profile() scene.Profile {
	p := scene.Profile{Figures: scene.Figures(
		"Speed", c.speed.String()+`"`, "Melee", needWord(c.melee), "Ranged", needWord(c.ranged),
		"Defence", needWord(c.defence), "Attacks", c.attacksWord(), "Nerve", c.nerve,
	)}
	note := func(holds bool, format string, args ...any) {
		if holds {
			p.Notes = append(p.Notes, fmt.Sprintf(format, args...))
		}
	}
	note(c.ranged > 0, `Range %v", and −1 to hit beyond %v"`, c.reach, c.reach/2)
	note(c.crushing > 0, "Crushing: +%d to damage in melee", c.crushing)
	note(c.piercing > 0, "Piercing: +%d to damage when shooting", c.piercing)
	note(c.arm == hero, "Steadies the nerve of friends nearby")
	note(c.undead(), "Never wavers")
	return p
}

// defaults are the figures that an entry of an army file may change.
func (c *card) defaults() []scene.Figure {
	return scene.Figures(
		"name", c.name, "count", 1, "sp", c.speed, "me", needWord(c.melee), "ra", needWord(c.ranged), "de", needWord(c.defence),
		"at", c.attacksWord(), "ne", c.nerve, "range", c.reach, "crushing", c.crushing, "piercing", c.piercing, "points", c.points,
	)
}

// question says what the deciding seat is asked, and which units can answer.
func (s *state) question() *scene.Decision {
	d := new(scene.Decision)
	for i := range s.units {
		if s.awaited(i) {
			d.Ready = append(d.Ready, s.name(i))
		}
	}
	if s.actor != none {
		d.Focus = s.name(s.actor)
	}
	button := func(label, action string) { d.Buttons = append(d.Buttons, scene.Button{Label: label, Action: action}) }
	switch s.phase {
	case choosing:
		d.Prompt, d.Rule = "You won the roll. Whoever deploys first also plays first.", "A1"
		button("Go first", "first")
		button("Go second", "second")
	case deploying:
		d.Prompt, d.Rule = "Deploy one unit in your zone.", "A1"
	case moving:
		d.Prompt, d.Rule = "Give each unit one order. Those that halt shoot best, and chargers move last.", "A3"
		button("Halt the rest", "end")
	case shooting:
		d.Prompt, d.Rule = "Each unit may shoot at an enemy in its front arc.", "A8"
		button("End the shooting", "end")
	case fighting:
		d.Prompt, d.Rule = "Choose which combat to fight next.", "A13"
		for i := range s.units {
			if s.units[i].is(attacked) {
				button("Fight "+s.called(i), "fight "+s.name(i))
			}
		}
	case regrouping:
		d.Prompt, d.Rule = "The enemy is routed. Regroup your charger.", "A14"
	}
	return d
}

// awaited reports whether the coming decision can be about a unit.
func (s *state) awaited(i int) bool {
	switch u := &s.units[i]; {
	case u.seat != s.seat:
		return false
	case s.phase == deploying:
		return u.place == undeployed
	case s.phase == moving:
		return u.awaitsOrder()
	case s.phase == shooting:
		return s.checkShooter(u) == nil
	default:
		return s.phase == regrouping && u.is(victorious)
	}
}
