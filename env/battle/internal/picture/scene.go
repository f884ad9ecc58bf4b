// Package picture draws the grid battle, and turns gestures into action text.
package picture

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/battle/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// markerRadius is that of a starting square's marker, and a berth's.
const markerRadius = 0.7

// CentreOf returns the middle of a square. Row 1 is drawn at the bottom.
func CentreOf(q rules.Square) scene.Point { return scene.Point{float64(q.X) + 0.5, float64(q.Y) + 0.5} }

// squareAt returns the square of the map that is nearest to a point.
func (s *State) squareAt(p scene.Point) rules.Square {
	return rules.Square{X: int8(min(max(int(p[0]), 0), s.Width-1)), Y: int8(min(max(int(p[1]), 0), s.Height-1))}
}

func drawSquares(b rules.Board, style string) scene.Shape {
	shape := scene.Squares(style)
	for q := range b.Squares() {
		shape.Points = append(shape.Points, CentreOf(q))
	}
	return shape
}

// A State draws a position, and turns gestures into action text.
type State struct{ *rules.State }

// Scene draws the position.
func (s *State) Scene(env.Seat) scene.Scene {
	sc := scene.Scene{
		Size: scene.Point{float64(s.Width), float64(s.Height)}, Unit: " squares", Grid: true, Ground: s.scenery(),
		Turn: s.Round, Clock: fmt.Sprintf("Round %d of %d", s.Round, s.Rounds), Decision: s.question(),
	}
	if s.Round == 0 {
		sc.Clock = "Set-up"
	}
	for _, q := range s.Terrain.Starts {
		owner := env.Seat(slices.IndexFunc(s.Sides[:], func(d rules.Side) bool { return d.Start == q }))
		if s.Round == 0 && (owner != env.Nobody || s.Phase <= rules.ChoosingStart) {
			sc.Marks = append(sc.Marks, scene.Circle(scene.Objective, CentreOf(q), markerRadius).Of(owner))
		}
	}
	var cost [2]int
	for i := range s.Units {
		u := &s.Units[i]
		sc.Cards = append(sc.Cards, s.unitCard(u))
		if u.Place == rules.OnMap {
			sc.Pieces = append(sc.Pieces, s.miniature(u, u.At))
		}
		if u.Berth != rules.Nowhere {
			sc.Marks = append(sc.Marks, berthMark(u, u.Berth))
		}
		if u.Place != rules.Disabled {
			cost[u.Seat] += u.Cost
		}
	}
	for seat := range env.Seat(2) {
		sc.Sides[seat] = scene.Side{
			Name: phrase.SideNames[seat], Army: s.Armies[seat].Name, Figures: scene.Figures("In the field", cost[seat]),
		}
		sc.Cards = append(sc.Cards, s.priceList(seat)...)
		if s.Phase == rules.Buying {
			sc.Sides[seat].Figures = scene.Figures("To spend", cond.If[any](s.Sides[seat].Hidden, "?", s.Money(seat)))
		}
	}
	sc.Standing = s.standing(cost)
	return sc
}

// berthMark draws a flyby aircraft's berth as a marker, which a real table needs too.
func berthMark(u *rules.Unit, berth rules.Square) scene.Shape {
	return scene.Circle(scene.Objective, CentreOf(berth), markerRadius).Of(u.Side()).Named("berth of " + u.Label())
}

// scenery draws each clump of obstacles as one kind of thing. All are alike in the rules.
func (s *State) scenery() (shapes []scene.Shape) {
	styles, left := []string{"wood", "building", "wood", "rock"}, s.Obstacles
	for q := range s.Obstacles.Squares() {
		if left.Has(q) {
			clump := rules.Paths(q, rules.MaxSide*rules.MaxSide, &left)
			left.Subtract(&clump)
			shapes = append(shapes,
				drawSquares(clump, styles[len(shapes)%len(styles)]).Named("obstacle: stops ground movement and fire"))
		}
	}
	return shapes
}

func cardID(u *rules.Unit) string { return strconv.Itoa(int(u.ID) + 1) }

// listedID is the ID of a card on a price list.
func listedID(seat env.Seat, c *rules.Card) string {
	return fmt.Sprintf("%s-%d", phrase.SideNames[seat], c.Index)
}

// miniature draws a unit on a square. Facing means nothing here, so it looks to the enemy's start.
func (s *State) miniature(u *rules.Unit, at rules.Square) scene.Piece {
	dx, dy := s.Sides[u.Seat].Start.To(s.Sides[1-u.Seat].Start)
	return scene.Piece{
		ID: cardID(u), Card: cardID(u), Seat: u.Side(), Model: miniatureOf(u.Card), At: CentreOf(at), Width: 0.86,
		Facing: math.Round(math.Atan2(float64(dy), float64(dx)) * 180 / math.Pi),
	}
}

// The least Defence of a vehicle that is drawn as a carrier, and as a tank.
const carrierDefence, tankDefence = 9, 11

// miniatureOf picks a picture from a card's figures, since its name may be anything.
func miniatureOf(c *rules.Card) string {
	armed := func(kind string) bool { return len(c.Weapons) > 0 && c.Weapons[0].Type == kind }
	switch {
	case c.Kind == rules.Flyby:
		return "jet"
	case c.Kind == rules.Hovering:
		return "helicopter"
	case c.Kind == rules.Vehicle && c.Defence >= tankDefence:
		return "tank"
	case c.Kind == rules.Vehicle && c.Defence >= carrierDefence:
		return "carrier"
	case c.Kind == rules.Vehicle:
		return "car"
	case armed("rocket"):
		return "rocket"
	case armed("machine gun"):
		return "gunner"
	}
	return "rifleman"
}

func drawCard(c *rules.Card, id string, seat env.Seat) scene.Card {
	p := scene.Profile{Figures: scene.Figures("HP", c.HitPoints, "Defence", c.Defence, "Sight", c.Sight)}
	if c.Speed > 0 {
		p.Figures = append(p.Figures, scene.Figures("Speed", c.Speed)...)
	}
	if c.Seats > 0 {
		p.Figures = append(p.Figures, scene.Figures("Seats", c.Seats)...)
	}
	for _, w := range c.Weapons {
		note := fmt.Sprintf("%s: reach %d, Power %d", w.Name, w.Reach, w.Power)
		if w.AntiAir {
			note += ", hits aircraft"
		}
		if w.Blast {
			note += ", blast"
		}
		if w.BlastRadius > 1 {
			note += fmt.Sprintf(" of radius %d", w.BlastRadius)
		}
		p.Notes = append(p.Notes, note)
	}
	return scene.Card{
		ID: id, Seat: seat, Title: c.Name, Name: c.Name, Model: miniatureOf(c), Strength: 1, Points: c.Cost,
		Kind: c.Type, Profiles: []scene.Profile{p},
	}
}

func (s *State) unitCard(u *rules.Unit) scene.Card {
	c := drawCard(u.Card, cardID(u), u.Side())
	c.Title, c.Tag, c.Strength = u.Label(), c.ID, scene.Share(int(u.HP), u.HitPoints)
	c.Status = fmt.Sprintf("%d of %d HP", u.HP, u.HitPoints)
	switch u.Place {
	case rules.OnMap:
		c.At = new(CentreOf(u.At))
	case rules.Aboard:
		c.Status += ", aboard " + s.Units[u.Carrier].Label()
	case rules.Circling:
		c.Status += ", off the map"
		c.Tag, c.Aside = u.Label(), new(s.holdingPoint(u.Side()))
		if u.Berth != rules.Nowhere {
			c.Status += ", berth " + u.Berth.String()
		}
	case rules.Disabled:
		c.Status = "Disabled"
		return c
	}
	c.Note(u.Crew() == rules.NoCrew, scene.State{Name: "No crew", Rule: "B8", Bad: true})
	c.Note(u.FreeAttacksMade > 0 && u.FreeAttacksMade == u.FreeAttacks,
		scene.State{Name: "No free attack left", Rule: "B12", Bad: true})
	if u.Riders > 0 {
		c.Status += fmt.Sprintf(", %d aboard", u.Riders)
		c.Note(true, scene.State{Name: fmt.Sprintf("%d aboard", u.Riders), Rule: "B9"})
	}
	return c
}

// holdingPoint is just off the map, beyond the side edge that is nearest to a seat's start.
func (s *State) holdingPoint(seat env.Seat) scene.Point {
	start := CentreOf(s.Sides[seat].Start)
	return scene.Point{cond.If(2*start[0] < float64(s.Width), -1, float64(s.Width)+1), start[1]}
}

// priceList returns the cards that a seat may buy, or has yet to deploy.
func (s *State) priceList(seat env.Seat) (cards []scene.Card) {
	for i := range s.Armies[seat].Units {
		listed, bought := &s.Armies[seat].Units[i], s.Sides[seat].Reserve[i]
		c := drawCard(listed, listedID(seat, listed), seat)
		c.Entry, c.Limit, c.Status = i+1, listed.Limit, fmt.Sprintf("%d to deploy", bought)
		if s.Phase == rules.Buying {
			c.Status = fmt.Sprintf("Costs %d", listed.Cost)
			if listed.Limit > 0 {
				c.Status += fmt.Sprintf(", at most %d", listed.Limit)
			}
			c.Note(bought > 0, scene.State{Name: fmt.Sprintf("%d bought", bought)})
		}
		if s.Phase == rules.Buying || bought > 0 {
			cards = append(cards, c)
		}
	}
	return cards
}

// question says what the deciding seat is asked, and which cards can answer.
func (s *State) question() *scene.Decision {
	if s.Phase == rules.Over || s.Sides[s.ToPlay].Hidden {
		return nil
	}
	d := &scene.Decision{Rule: rules.PhaseRules[s.Phase].Rule, Ready: s.readyCards()}
	if len(d.Ready) > 0 {
		d.Focus = d.Ready[0]
	}
	offer := func(label, action string) {
		if s.Allows(action) {
			d.Button(label, action)
		}
	}
	switch {
	case s.Phase == rules.Buying:
		d.Prompt = fmt.Sprintf("Buy your force in secret. You have %d to spend; a vehicle needs infantry as its crew.",
			s.Money(s.ToPlay))
		for _, c := range s.Armies[s.ToPlay].Units {
			buy := "buy " + rules.Slug(c.Name)
			d.Buttons = append(d.Buttons, scene.Button{
				Label: fmt.Sprintf("+ %s %d", c.Name, c.Cost), Action: buy, Repeats: true, Spent: !s.Allows(buy),
			})
		}
		offer("Done", "done")
	case s.Phase == rules.ChoosingTurn:
		d.Prompt = "You won the roll. Who goes first?"
		offer("Go first", "first")
		offer("Go second", "second")
	case s.Phase == rules.ChoosingStart:
		d.Prompt = "Choose your starting square."
		for _, q := range s.Terrain.Starts {
			offer("Start at "+q.String(), "start "+q.String())
		}
	case s.Phase == rules.Deploying || s.Waiting() != nil:
		d.Prompt, d.Rule = "Deploy a unit near your starting square.", "B3"
		offer("Done", "done")
	default:
		d.Prompt = "Each unit may move and attack, in either order."
		if s.Phase != rules.Acting {
			d.Prompt += " Troops enter and leave before any does."
		} else if s.Round == 1 || s.Round == s.Rounds {
			d.Prompt += fmt.Sprintf(" Wipe the enemy out, or have more points left after round %d.", s.Rounds)
		}
		offer("End the turn", "end")
	}
	return d
}

// readyCards lists the cards that the coming decision can be about.
func (s *State) readyCards() (ids []string) {
	var troops []string
	for i := range s.Armies[s.ToPlay].Units {
		c := &s.Armies[s.ToPlay].Units[i]
		deploys := s.Sides[s.ToPlay].Reserve[i] > 0 &&
			(s.Phase == rules.Deploying || s.Waiting() != nil && s.HasRoom(c))
		switch {
		case deploys && c.Kind == rules.Infantry:
			troops = append(troops, listedID(s.ToPlay, c))
		case deploys || s.Phase == rules.Buying && s.CheckPurchase(c) == nil:
			ids = append(ids, listedID(s.ToPlay, c))
		}
	}
	// Troops come last, so that their vehicles are there to be crewed.
	ids = append(ids, troops...)
	if s.Phase < rules.Arriving || len(ids) > 0 {
		return ids
	}
	var riding []string
	for i := range s.Units {
		switch u := &s.Units[i]; {
		case u.Side() != s.ToPlay || u.Place == rules.Disabled:
		case u.Place != rules.Aboard:
			if _, hasShot := s.AnyAttack(u); hasShot || u.CanMove() {
				ids = append(ids, cardID(u))
			}
		case s.Phase != rules.Acting && u.Done&rules.Transferred == 0:
			riding = append(riding, cardID(u))
		}
	}
	return append(ids, riding...)
}
