// Package picture draws Battlefield Evolution and World at War, and turns gestures into action text.
package picture

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/scene"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A State draws a position, and turns gestures into action text.
type State struct {
	*rules.State
	// Menu returns the text of the agents' menu, from which answers are proposed to the player.
	Menu func() []string
}

// Scene draws the position.
func (s *State) Scene(viewer env.Seat) scene.Scene {
	sc := scene.Scene{
		Size: scene.At(s.Table.Max), Unit: `"`, Flipped: viewer == 1,
		Turn: s.Turn, Clock: fmt.Sprintf("Turn %d of %d", s.Turn, s.Turns), Decision: s.question(),
		Standing: s.standing(), Routines: routines,
	}
	sc.Ground = scene.Terrain(&s.Ground, terrainLooks)
	held := s.ObjectivesHeld()
	for side := range env.Seat(2) {
		figures := scene.Figures("Models", s.Living[side], "Breaks at",
			s.BreakAt[side], "Kill points", s.Lost[side.Other()])
		if len(s.Objectives) > 0 {
			figures = append(figures, scene.Figures("Objectives", held[side])...)
		}
		sc.Sides[side] = scene.Side{Name: phrase.SideNames[side], Army: s.Armies[side].Name, Figures: figures}
		if s.Turn == 0 {
			sc.Clock, sc.Marks = "Set-up", append(sc.Marks, scene.Polygon(scene.Zone, s.Zones[side].Shape...).Of(side))
		}
	}
	for _, at := range s.Objectives {
		sc.Marks = append(sc.Marks,
			scene.Disc(scene.Objective, at, s.ObjectiveRange).Of(env.Higher(s.Garrisons(at))))
	}
	for i := range s.Units {
		u := &s.Units[i]
		sc.Cards = append(sc.Cards, s.unitCard(u))
		for j, m := range s.Members(u) {
			if u.Present() {
				sc.Pieces = append(sc.Pieces, s.miniature(u, j, rules.Placement{At: m.At, Facing: m.Facing}))
			}
		}
	}
	return sc
}

func cardID(u *rules.Unit) string { return rules.Ref{Unit: int16(u.ID)}.String() }

// miniature draws a unit's ith model at a place.
func (s *State) miniature(u *rules.Unit, i int, p rules.Placement) scene.Piece {
	m := &s.Members(u)[i]
	piece := scene.Piece{
		ID: m.Ref().String(), Card: cardID(u), Seat: u.Side, Model: miniatureOf(m.Card),
		At: scene.At(p.At), Facing: float64(p.Facing),
		Width: scene.Span(2 * m.Radius), Leader: i == u.Leader && u.Alive > 1, Name: m.Name,
	}
	if u.Command && m.Number == 1 && !m.Armoured {
		piece.Model = "officer"
	}
	return piece
}

// miniatureOf picks a picture from a card's figures, since its name may be anything.
func miniatureOf(c *rules.Card) string {
	switch {
	case c.Seats > 0:
		return "carrier"
	case c.Armoured && c.Size >= 3:
		return "tank"
	case c.Armoured:
		return "car"
	case slices.ContainsFunc(c.Weapons, func(w *rules.Weapon) bool { return w.Slow }):
		return "rocket"
	case slices.ContainsFunc(c.Weapons, func(w *rules.Weapon) bool { return w.ReadyDice.Count > 2 }):
		return "gunner"
	}
	return "rifleman"
}

func (s *State) unitCard(u *rules.Unit) scene.Card {
	army, members := s.Armies[u.Side], s.Members(u)
	written := army.SheetOf(u.ID - int(u.Side)*s.Split)
	c := scene.Card{
		ID: cardID(u), Seat: u.Side, Title: phrase.Title(u.String()),
		Tag: phrase.Title(u.String()), Model: miniatureOf(u.Cards[0]),
		Points: u.Points, Status: s.status(u), Name: phrase.Title(written.Name),
		Kind: cond.If(u.Command, "Command unit", ""),
	}
	for i := range army.Units {
		if &army.Units[i] == written {
			c.Entry = i + 1
		}
	}
	left, hits := 0, 0
	for i, kind := range u.Cards {
		hits += kind.Hits
		if slices.Index(u.Cards, kind) == i {
			c.Profiles = append(c.Profiles, profileOf(kind, members))
		}
	}
	for _, m := range members {
		left += int(m.Left)
	}
	c.Strength = scene.Share(left, hits)
	if u.Present() {
		c.At = new(scene.At(u.Centre))
	}
	if u.Alive > 0 {
		c.Note(u.Suppressed > 0, scene.State{Name: "Suppressed" + map[int8]string{
			2: " ×2"}[u.Suppressed], Rule: "E14", Bad: true})
		c.Note(u.Leader < 0, scene.State{Name: "No leader", Rule: "E20", Bad: true})
		c.Note(u.Leader >= 0 && slices.ContainsFunc(members, func(m rules.Model) bool { return m.OutOfCommand > 0 }),
			scene.State{Name: "Out of command", Rule: "E20", Bad: true})
		c.Note(slices.ContainsFunc(members, func(m rules.Model) bool { return m.Ready }),
			scene.State{Name: "Ready", Rule: "E6"})
		c.Note(u.Reacted && (u.Side != s.Side || s.Alternating), scene.State{Name: "Reacted", Rule: "E17"})
		aboard := s.passengers(u)
		c.Note(aboard > 0, scene.State{Name: fmt.Sprintf("%d aboard", aboard), Rule: "E22"})
		commands := u.Command && u.Present() && members[0].Number == 1 && s.HasCommand(u.Side)
		c.Note(commands, scene.State{Name: "Command", Rule: "W4"})
	}
	return c
}

// passengers counts the models that a unit carries.
func (s *State) passengers(carrier *rules.Unit) (models int) {
	for _, u := range s.Force(carrier.Side) {
		models += cond.If(u.Place == rules.Aboard && int(u.Carrier.Unit) == carrier.ID, u.Alive, 0)
	}
	return models
}

func (s *State) status(u *rules.Unit) string {
	size := fmt.Sprintf("%d of %s", u.Alive, phrase.Count(len(u.Cards), "model"))
	if len(u.Cards) == 1 && u.Alive == 1 {
		size = fmt.Sprintf("%d of %s", s.Members(u)[0].Left, phrase.Count(u.Cards[0].Hits, "Hit"))
	}
	switch u.Place {
	case rules.Destroyed:
		return "Destroyed"
	case rules.Undeployed:
		return phrase.Count(u.Alive, "model") + ", to deploy"
	case rules.Aboard:
		size += fmt.Sprintf(", aboard %v", &s.Units[u.Carrier.Unit])
	}
	if s.Turn > 0 && (u.Side == s.Side || s.Alternating) {
		size += " · " + phrase.Count(int(u.Actions), "action") + " left"
	}
	return size
}

func profileOf(c *rules.Card, living []rules.Model) scene.Profile {
	alive := 0
	for _, m := range living {
		alive += cond.Int(m.Card == c)
	}
	save := fmt.Sprintf("%d+", c.Save)
	if c.Save >= rules.NoSave {
		save = "–"
	}
	p := scene.Profile{Name: fmt.Sprintf("%d × %s", alive, c.Name), Figures: scene.Figures(
		"Size", c.Size, "Move", c.Move.String()+`"`, "Combat", diceText(c.Melee),
		"Target", fmt.Sprintf("%d+", c.Target), "Save", save, "Kill", fmt.Sprintf("%d+", c.Kill), "Hits", c.Hits,
	)}
	for _, w := range c.Weapons {
		p.Notes = append(p.Notes, weaponText(w))
	}
	if c.Armoured {
		p.Notes = append(p.Notes, "Armoured: weaker from the side and rear")
	}
	if c.Unshakeable {
		p.Notes = append(p.Notes, "Unshakeable: never suppressed, where the scenario allows it")
	}
	if c.Seats > 0 {
		p.Notes = append(p.Notes, "Carries "+phrase.Count(c.Seats, "model"))
	}
	return p
}

func diceText(r rules.Roll) string {
	die := fmt.Sprintf("D%d", r.Sides)
	if r.Bonus != 0 {
		die += fmt.Sprintf("%+d", r.Bonus)
	}
	switch {
	case r.Count == 0:
		return "–"
	case r.Count == 1:
		return die
	case r.Bonus != 0:
		die = "(" + die + ")"
	}
	return fmt.Sprintf("%d×%s", r.Count, die)
}

func weaponText(w *rules.Weapon) string {
	parts := []string{fmt.Sprintf(`%s: %v", %s`, phrase.Title(w.Name), w.Reach, diceText(w.Dice))}
	add := func(holds bool, trait string) {
		if holds {
			parts = append(parts, trait)
		}
	}
	add(w.ReadyDice != w.Dice, diceText(w.ReadyDice)+" when Ready")
	add(w.NeedsReady, "needs Ready")
	add(w.Piercing > 0, fmt.Sprintf("Piercing/%d", w.Piercing))
	add(w.Slow, "Slow")
	add(w.Double, "Double Suppression")
	for arc := range table.Arc(4) {
		add(w.Arcs != rules.AllArcs && w.Arcs&(1<<arc) != 0, arc.String()+" arc")
	}
	return strings.Join(parts, ", ")
}

// question says what the deciding seat is asked, and which units can answer.
func (s *State) question() *scene.Decision {
	if s.Phase == rules.Over {
		return nil
	}
	d := &scene.Decision{Rule: rules.PhaseVerbs[s.Phase].Rule}
	force := s.Force(s.ToPlay)
	for i := range force {
		if u := &force[i]; s.called(u) {
			d.Ready = append(d.Ready, cardID(u))
		}
	}
	if len(d.Ready) > 0 {
		d.Focus = d.Ready[0]
	}
	switch s.Phase {
	case rules.ChoosingOrder:
		d.Prompt = "You won the roll. Whoever deploys first also plays first."
		if s.Turn > 0 {
			d.Prompt, d.Rule = "You won the initiative. Who activates a unit first?", "W3"
		}
		d.Buttons = []scene.Button{{Label: "Go first", Action: "first"}, {Label: "Go second", Action: "second"}}
	case rules.Deploying:
		d.Prompt, d.Focus = "Deploy your units in your zone.", cardID(s.NextToDeploy(s.ToPlay))
	case rules.Acting:
		d.Prompt = "Pick a unit and give it two actions. " + phrase.Plural(len(d.Ready),
			"unit has", "units have") + " yet to act."
		if s.Active >= 0 {
			u := &s.Units[s.Active]
			d.Prompt = fmt.Sprintf("%s has %s left.", phrase.Title(u.String()), phrase.Count(int(u.Actions), "action"))
			d.Again = true
		}
		if s.MayCommand() {
			d.Buttons = []scene.Button{{Label: "Command: two units in a row", Action: "command"}}
		}
	case rules.Reacting:
		d.Prompt = fmt.Sprintf("React to %v? A unit gets one free Shoot or Move a turn; declining keeps it.",
			&s.Units[s.Active])
		d.Urgent = true
		s.answerReaction(d)
	case rules.Placing:
		d.Prompt = "Every model in the Fire Zone has a die. Place the spare ones."
		s.answerDetail(d)
	case rules.Striking:
		d.Prompt = "Share your close-combat dice among the models in contact."
		s.answerDetail(d)
	case rules.Naming:
		d.Prompt = fmt.Sprintf("Name a new leader for %v.", &s.Units[s.Active])
		s.answerDetail(d)
	}
	return d
}

// called reports whether the coming decision can be about a unit.
func (s *State) called(u *rules.Unit) bool {
	switch {
	case u.Side != s.ToPlay || u.Alive == 0:
		return false
	case s.Phase == rules.Deploying:
		return u.Place == rules.Undeployed
	case s.Phase == rules.Reacting:
		return u.Provoked && u.MayReact()
	case s.Phase == rules.Placing || s.Phase == rules.Striking:
		return u.ID == s.Volley.Unit
	}
	return (s.Phase == rules.Acting || s.Phase == rules.Naming) && (u.ID == s.Active || s.Active < 0 && u.Actions > 0)
}
