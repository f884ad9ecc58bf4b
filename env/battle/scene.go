package battle

// How a position is drawn on the page.

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/scene"
)

// Presenter is how the page finds the scene.
func (s *state) Presenter() any { return scene.Present(s) }

// InTheOpen is true of every roll: only purchases are secret.
func (s *state) InTheOpen(string) bool { return true }

// centre returns the middle of a square. Row 1 is drawn at the bottom.
func (q square) centre() scene.Point { return scene.Point{float64(q.x) + 0.5, float64(q.y) + 0.5} }

// squareAt returns the square of the map that is nearest to a point.
func (f *field) squareAt(p scene.Point) square {
	return square{int8(min(max(int(p[0]), 0), f.width-1)), int8(min(max(int(p[1]), 0), f.height-1))}
}

func (b board) drawn(style string) scene.Shape {
	shape := scene.Squares(style)
	for q := range b.squares() {
		shape.Points = append(shape.Points, q.centre())
	}
	return shape
}

func (s *state) Scene(env.Seat) scene.Scene {
	sc := scene.Scene{
		Size: scene.Point{float64(s.width), float64(s.height)}, Unit: " squares", Grid: true, Ground: s.scenery(),
		Turn: s.round, Clock: fmt.Sprintf("Round %d of %d", s.round, s.rounds), Decision: s.question(),
	}
	if s.round == 0 {
		sc.Clock = "Set-up"
	}
	for _, q := range s.terrain.Starts {
		owner := env.Seat(slices.IndexFunc(s.sides[:], func(d side) bool { return d.start == q }))
		if s.round == 0 && (owner != env.Nobody || s.phase <= choosingStart) {
			sc.Marks = append(sc.Marks, scene.Circle(scene.Objective, q.centre(), 0.7).Of(owner))
		}
	}
	var cost [2]int
	for i := range s.units {
		u := &s.units[i]
		if sc.Cards = append(sc.Cards, s.unitCard(u)); u.place == onMap {
			sc.Pieces = append(sc.Pieces, s.miniature(u, u.at))
		}
		if u.place != disabled {
			cost[u.seat] += u.Cost
		}
	}
	for seat := range env.Seat(2) {
		sc.Sides[seat] = scene.Side{Name: scene.SideNames[seat], Army: s.armies[seat].Name, Figures: scene.Figures("In the field", cost[seat])}
		if !s.sides[seat].hidden {
			sc.Cards = append(sc.Cards, s.priceList(seat)...)
			if s.phase == buying {
				sc.Sides[seat].Figures = scene.Figures("To spend", s.money(seat))
			}
		}
	}
	return sc
}

// scenery draws each clump of obstacles as one kind of thing. All are alike in the rules.
func (f *field) scenery() (shapes []scene.Shape) {
	styles, left := []string{"wood", "building", "wood", "rock"}, f.obstacles
	for q := range f.obstacles.squares() {
		if left.has(q) {
			clump := paths(q, maxSide*maxSide, &left)
			left.subtract(&clump)
			shapes = append(shapes, clump.drawn(styles[len(shapes)%len(styles)]).Named("obstacle: stops ground movement and fire"))
		}
	}
	return shapes
}

func (u *unit) cardID() string { return strconv.Itoa(int(u.id) + 1) }

// listedID is the ID of a card on a price list.
func listedID(seat env.Seat, c *card) string {
	return fmt.Sprintf("%s-%d", scene.SideNames[seat], c.index)
}

// miniature draws a unit on a square. Facing means nothing here, so it looks to the enemy's start.
func (s *state) miniature(u *unit, at square) scene.Piece {
	dx, dy := s.sides[u.seat].start.to(s.sides[1-u.seat].start)
	return scene.Piece{
		ID: u.cardID(), Card: u.cardID(), Seat: u.side(), Model: u.likeness(), At: at.centre(), Width: 0.86,
		Facing: math.Round(math.Atan2(float64(dy), float64(dx)) * 180 / math.Pi),
	}
}

// likeness picks a picture from a card's figures, since its name may be anything.
func (c *card) likeness() string {
	armed := func(kind string) bool { return len(c.Weapons) > 0 && c.Weapons[0].Type == kind }
	switch {
	case c.kind == flyby:
		return "jet"
	case c.kind == hovering:
		return "helicopter"
	case c.kind == vehicle && c.Defence >= 11:
		return "tank"
	case c.kind == vehicle && c.Defence >= 9:
		return "carrier"
	case c.kind == vehicle:
		return "car"
	case armed("rocket"):
		return "rocket"
	case armed("machine gun"):
		return "gunner"
	}
	return "rifleman"
}

func (c *card) drawn(id string, seat env.Seat) scene.Card {
	p := scene.Profile{Figures: scene.Figures("HP", c.HitPoints, "Defence", c.Defence, "Sight", c.Sight)}
	if c.Speed > 0 {
		p.Figures = append(p.Figures, scene.Figures("Speed", c.Speed)...)
	}
	if c.Seats > 0 {
		p.Figures = append(p.Figures, scene.Figures("Seats", c.Seats)...)
	}
	for _, w := range c.Weapons {
		note := fmt.Sprintf("%s: reach %d, Power %d", w.Name, w.reach, w.Power)
		if w.antiAir {
			note += ", hits aircraft"
		}
		if w.Blast {
			note += ", blast"
		}
		p.Notes = append(p.Notes, note)
	}
	return scene.Card{ID: id, Seat: seat, Title: c.Name, Model: c.likeness(), Strength: 1, Points: c.Cost, Profiles: []scene.Profile{p}}
}

func (s *state) unitCard(u *unit) scene.Card {
	c := u.drawn(u.cardID(), u.side())
	c.Title, c.Tag, c.Strength = u.label(), c.ID, scene.Share(int(u.hp), u.HitPoints)
	c.Status = fmt.Sprintf("%d of %d HP", u.hp, u.HitPoints)
	switch u.place {
	case onMap:
		c.At = new(u.at.centre())
	case aboard:
		c.Status += ", aboard " + s.units[u.carrier].label()
	case circling:
		c.Status += ", off the map"
	case disabled:
		c.Status = "Disabled"
		return c
	}
	c.Note(u.crew() == 0, scene.State{Name: "No crew", Rule: "B8", Bad: true})
	if u.riders > 0 {
		c.Status, c.Tag = fmt.Sprintf("%s, %d aboard", c.Status, u.riders), c.Tag+" "+strings.Repeat("•", int(u.riders))
	}
	return c
}

// priceList returns the cards that a seat may buy, or has yet to deploy.
func (s *state) priceList(seat env.Seat) (cards []scene.Card) {
	for i := range s.armies[seat].Units {
		listed, bought := &s.armies[seat].Units[i], s.sides[seat].reserve[i]
		c := listed.drawn(listedID(seat, listed), seat)
		if c.Entry, c.Status = i+1, fmt.Sprintf("%d to deploy", bought); s.phase == buying {
			c.Status = fmt.Sprintf("Costs %d", listed.Cost)
			if listed.Limit > 0 {
				c.Status += fmt.Sprintf(", at most %d", listed.Limit)
			}
			c.Note(bought > 0, scene.State{Name: fmt.Sprintf("%d bought", bought)})
		}
		if s.phase == buying || bought > 0 {
			cards = append(cards, c)
		}
	}
	return cards
}

// question says what the deciding seat is asked, and which cards can answer.
func (s *state) question() *scene.Decision {
	if s.phase == over || s.sides[s.seat].hidden {
		return nil
	}
	d := &scene.Decision{Rule: phaseRules[s.phase].rule, Ready: s.readyCards()}
	if len(d.Ready) > 0 {
		d.Focus = d.Ready[0]
	}
	offer := func(label, action string) {
		if s.allows(action) {
			d.Buttons = append(d.Buttons, scene.Button{Label: label, Action: action})
		}
	}
	switch {
	case s.phase == buying:
		d.Prompt = fmt.Sprintf("Buy your force in secret. You have %d to spend; a vehicle needs infantry as its crew.", s.money(s.seat))
		for _, c := range s.armies[s.seat].Units {
			offer(fmt.Sprintf("+ %s %d", c.Name, c.Cost), "buy "+slug(c.Name))
		}
		offer("Done", "done")
	case s.phase == choosingTurn:
		d.Prompt = "You won the roll. Who goes first?"
		offer("Go first", "first")
		offer("Go second", "second")
	case s.phase == choosingStart:
		d.Prompt = "Choose your starting square."
		for _, q := range s.terrain.Starts {
			offer("Start at "+q.String(), "start "+q.String())
		}
	case s.phase == deploying || s.waiting() != nil:
		d.Prompt, d.Rule = "Deploy a unit near your starting square.", "B3"
		offer("Done", "done")
	default:
		d.Prompt = "Each unit may move and attack, in either order."
		if s.phase != acting {
			d.Prompt += " Troops enter and leave before any does."
		} else if s.round == 1 || s.round == s.rounds {
			d.Prompt += fmt.Sprintf(" Wipe the enemy out, or have more points left after round %d.", s.rounds)
		}
		offer("End the turn", "end")
	}
	return d
}

// readyCards lists the cards that the coming decision can be about.
func (s *state) readyCards() (ids []string) {
	for i := range s.armies[s.seat].Units {
		c := &s.armies[s.seat].Units[i]
		deploys := s.sides[s.seat].reserve[i] > 0 && (s.phase == deploying || s.waiting() != nil && s.hasRoom(c))
		if deploys || s.phase == buying && s.checkPurchase(c) == nil {
			ids = append(ids, listedID(s.seat, c))
		}
	}
	if s.phase < arriving || len(ids) > 0 {
		return ids
	}
	var riding []string
	for i := range s.units {
		switch u := &s.units[i]; {
		case u.side() != s.seat || u.place == disabled:
		case u.place != aboard:
			if _, hasShot := s.anyShot(u); hasShot || u.canMove() {
				ids = append(ids, u.cardID())
			}
		case s.phase != acting && u.done&transferred == 0:
			riding = append(riding, u.cardID())
		}
	}
	return append(ids, riding...)
}
