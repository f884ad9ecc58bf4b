package evolution

// How a position is drawn on the page.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/phrase"
	"github.com/sandtable/sandtable/env/internal/scene"
	"github.com/sandtable/sandtable/env/internal/table"
)

// Presenter is how the page finds the scene.
func (s *state) Presenter() any { return scene.Present(s) }

func (s *state) Scene(viewer env.Seat) scene.Scene {
	sc := scene.Scene{
		Size: scene.At(s.table.Max), Unit: `"`, Flipped: viewer == 1,
		Turn: s.turn, Clock: fmt.Sprintf("Turn %d of %d", s.turn, s.turns), Decision: s.question(),
	}
	for _, p := range s.pieces {
		sc.Ground = append(sc.Ground, scene.Polygon(terrainKinds[p.Kind], p.Shape...).Named(terrainKinds[p.Kind]+": "+p.effect()))
	}
	held := s.objectivesHeld()
	for side := range env.Seat(2) {
		figures := scene.Figures("Models", s.standing[side], "Breaks at", s.breakAt[side], "Kill points", s.lost[side.Other()])
		if len(s.objectives) > 0 {
			figures = append(figures, scene.Figures("Objectives", held[side])...)
		}
		sc.Sides[side] = scene.Side{Name: scene.SideNames[side], Army: s.armies[side].Name, Figures: figures}
		if s.turn == 0 {
			sc.Clock, sc.Marks = "Set-up", append(sc.Marks, scene.Box(scene.Zone, s.zones[side]).Of(side))
		}
	}
	for _, at := range s.objectives {
		sc.Marks = append(sc.Marks, scene.Circle(scene.Objective, scene.At(at), scene.Span(objectiveRange)).Of(higher(s.garrisons(at))))
	}
	for i := range s.units {
		u := &s.units[i]
		sc.Cards = append(sc.Cards, s.unitCard(u))
		for j, m := range s.members(u) {
			if u.present() {
				sc.Pieces = append(sc.Pieces, s.miniature(u, j, placement{at: m.at, facing: m.facing}))
			}
		}
	}
	return sc
}

// effect says what a kind of terrain does.
func (n nature) effect() string {
	switch {
	case n.solid:
		return "impassable, and blocks sight"
	case n.impassable:
		return "impassable"
	case n.deep:
		return "cover, blocks sight beyond its edge, halves Move"
	case n.cover:
		return "cover for those behind it, halves Move"
	case n.low:
		return "obscures, halves Move"
	}
	return "halves Move"
}

func (u *unit) cardID() string { return ref{unit: int16(u.id)}.String() }

// miniature draws a unit's ith model at a place.
func (s *state) miniature(u *unit, i int, p placement) scene.Piece {
	m := &s.members(u)[i]
	piece := scene.Piece{
		ID: m.ref().String(), Card: u.cardID(), Seat: u.side, Model: m.likeness(),
		At: scene.At(p.at), Facing: float64(p.facing), Width: scene.Span(2 * m.radius), Leader: i == u.leader && u.alive > 1,
	}
	if u.command && m.number == 1 && !m.armoured {
		piece.Model = "officer"
	}
	return piece
}

// likeness picks a picture from a card's figures, since its name may be anything.
func (c *card) likeness() string {
	switch {
	case c.seats > 0:
		return "carrier"
	case c.armoured && c.size >= 3:
		return "tank"
	case c.armoured:
		return "car"
	case slices.ContainsFunc(c.weapons, func(w *weapon) bool { return w.slow }):
		return "rocket"
	case slices.ContainsFunc(c.weapons, func(w *weapon) bool { return w.readyDice.count > 2 }):
		return "gunner"
	}
	return "rifleman"
}

func (s *state) unitCard(u *unit) scene.Card {
	army, members := s.armies[u.side], s.members(u)
	written := army.sheetOf(u.id - int(u.side)*s.split)
	c := scene.Card{
		ID: u.cardID(), Seat: u.side, Title: scene.Title(u.String()), Tag: scene.Title(u.String()), Model: u.cards[0].likeness(),
		Points: u.points, Status: s.status(u),
	}
	for i := range army.Units {
		if &army.Units[i] == written {
			c.Entry = i + 1
		}
	}
	left, hits := 0, 0
	for i, kind := range u.cards {
		if hits += kind.hits; slices.Index(u.cards, kind) == i {
			c.Profiles = append(c.Profiles, kind.profile(members))
		}
	}
	for _, m := range members {
		left += int(m.left)
	}
	if c.Strength = scene.Share(left, hits); u.present() {
		c.At = new(scene.At(u.centre))
	}
	if u.alive > 0 {
		c.Note(u.pinned > 0, scene.State{Name: "Suppressed" + map[int8]string{2: " ×2"}[u.pinned], Rule: "E14", Bad: true})
		c.Note(u.leader < 0, scene.State{Name: "No leader", Rule: "E20", Bad: true})
		c.Note(u.leader >= 0 && slices.ContainsFunc(members, func(m model) bool { return m.astray > 0 }), scene.State{Name: "Out of command", Rule: "E20", Bad: true})
		c.Note(slices.ContainsFunc(members, func(m model) bool { return m.ready }), scene.State{Name: "Ready", Rule: "E6"})
		c.Note(u.reacted && (u.side != s.side || s.Alternating), scene.State{Name: "Reacted", Rule: "E17"})
	}
	return c
}

func (s *state) status(u *unit) string {
	size := fmt.Sprintf("%d of %s", u.alive, phrase.Count(len(u.cards), "model"))
	if len(u.cards) == 1 && u.alive == 1 {
		size = fmt.Sprintf("%d of %s", s.members(u)[0].left, phrase.Count(u.cards[0].hits, "Hit"))
	}
	switch u.place {
	case destroyed:
		return "Destroyed"
	case undeployed:
		return phrase.Count(u.alive, "model") + ", to deploy"
	case aboard:
		size += fmt.Sprintf(", aboard %v", &s.units[u.carrier.unit])
	}
	if s.turn > 0 && (u.side == s.side || s.Alternating) {
		size += " · " + phrase.Count(int(u.actions), "action") + " left"
	}
	return size
}

func (c *card) profile(living []model) scene.Profile {
	alive := 0
	for _, m := range living {
		alive += int(bit(m.card == c))
	}
	save := fmt.Sprintf("%d+", c.save)
	if c.save >= noSave {
		save = "–"
	}
	p := scene.Profile{Name: fmt.Sprintf("%d × %s", alive, c.name), Figures: scene.Figures(
		"Size", c.size, "Move", c.move.String()+`"`, "Combat", c.melee.written(),
		"Target", fmt.Sprintf("%d+", c.target), "Save", save, "Kill", fmt.Sprintf("%d+", c.kill), "Hits", c.hits,
	)}
	for _, w := range c.weapons {
		p.Notes = append(p.Notes, w.written())
	}
	if c.armoured {
		p.Notes = append(p.Notes, "Armoured: never suppressed, weaker from the side and rear")
	}
	if c.seats > 0 {
		p.Notes = append(p.Notes, "Carries "+phrase.Count(c.seats, "model"))
	}
	return p
}

func (r roll) written() string {
	die := fmt.Sprintf("D%d", r.sides)
	if r.bonus != 0 {
		die += fmt.Sprintf("%+d", r.bonus)
	}
	switch {
	case r.count == 0:
		return "–"
	case r.count == 1:
		return die
	case r.bonus != 0:
		die = "(" + die + ")"
	}
	return fmt.Sprintf("%d×%s", r.count, die)
}

func (w *weapon) written() string {
	parts := []string{fmt.Sprintf(`%s: %v", %s`, scene.Title(w.name), w.reach, w.dice.written())}
	add := func(holds bool, trait string) {
		if holds {
			parts = append(parts, trait)
		}
	}
	add(w.readyDice != w.dice, w.readyDice.written()+" when Ready")
	add(w.needsReady, "needs Ready")
	add(w.piercing > 0, fmt.Sprintf("Piercing/%d", w.piercing))
	add(w.slow, "Slow")
	add(w.double, "Double Suppression")
	for arc := range table.Arc(4) {
		add(w.arcs != allArcs && w.arcs&(1<<arc) != 0, arc.String()+" arc")
	}
	return strings.Join(parts, ", ")
}

// question says what the deciding seat is asked, and which units can answer.
func (s *state) question() *scene.Decision {
	if s.phase == over {
		return nil
	}
	d := &scene.Decision{Rule: phaseVerbs[s.phase].rule}
	force := s.force(s.seat)
	for i := range force {
		if u := &force[i]; s.called(u) {
			d.Ready = append(d.Ready, u.cardID())
		}
	}
	if len(d.Ready) > 0 {
		d.Focus = d.Ready[0]
	}
	switch s.phase {
	case choosingOrder:
		d.Prompt = "You won the roll. Whoever deploys first also plays first."
		if s.turn > 0 {
			d.Prompt, d.Rule = "You won the initiative. Who activates a unit first?", "W3"
		}
		d.Buttons = []scene.Button{{Label: "Go first", Action: "first"}, {Label: "Go second", Action: "second"}}
	case deploying:
		d.Prompt, d.Focus = "Deploy your units in your zone.", s.nextToDeploy(s.seat).cardID()
	case acting:
		d.Prompt = "Pick a unit and give it two actions. " + count(len(d.Ready), "unit has", "units have") + " yet to act."
		if s.active >= 0 {
			u := &s.units[s.active]
			d.Prompt = fmt.Sprintf("%s has %s left.", scene.Title(u.String()), phrase.Count(int(u.actions), "action"))
		}
		if s.mayCommand() {
			d.Buttons = []scene.Button{{Label: "Command: two units in a row", Action: "command"}}
		}
	case reacting:
		d.Prompt, d.Urgent = fmt.Sprintf("React to %v? A unit gets one free Shoot or Move a turn; declining keeps it.", &s.units[s.active]), true
	case placing:
		d.Prompt = "Every model in the Fire Zone has a die. Place the spare ones."
	case striking:
		d.Prompt = "Share your close-combat dice among the models in contact."
	case naming:
		d.Prompt = fmt.Sprintf("Name a new leader for %v.", &s.units[s.active])
	}
	return d
}

// called reports whether the coming decision can be about a unit.
func (s *state) called(u *unit) bool {
	switch {
	case u.side != s.seat || u.alive == 0:
		return false
	case s.phase == deploying:
		return u.place == undeployed
	case s.phase == reacting:
		return u.provoked && u.mayReact()
	case s.phase == placing || s.phase == striking:
		return u.id == s.volley.unit
	}
	return (s.phase == acting || s.phase == naming) && (u.id == s.active || s.active < 0 && u.actions > 0)
}
