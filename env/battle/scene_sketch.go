package battle

// How pointing at the map makes action text, and how an action is told and drawn.

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sandtable/sandtable/env/internal/scene"
)

// unitOf returns the unit of a card or a piece, or nil.
func (s *state) unitOf(id string) *unit {
	if n, err := s.readUnit(id); err == nil {
		return &s.units[n]
	}
	return nil
}

func (s *state) Sketch(g scene.Gesture) (k scene.Sketch) {
	u := s.unitOf(g.Card)
	acts := g.Deciding && slices.Contains(s.called(), g.Card)
	main, marked := g.Mark(scene.Main)
	to := s.squareAt(main.At)
	switch {
	case !acts && u != nil && u.place == onMap:
		k.Draw(s.fieldOfFire(u, u.at))
	case !acts:
	case u == nil:
		_, number, _ := strings.Cut(g.Card, "-")
		index, _ := strconv.Atoi(number)
		s.sketchListed(&k, &s.armies[s.seat].Units[index], main, marked)
	case u.place == aboard:
		k.Offer("leave", "Get out", scene.Drag, "B9", "Click a square beside the carrier.")
		k.Take()
		if k.Draw(s.exits(u, s.units[u.carrier].at).drawn(scene.Reach)); marked {
			k.Action = fmt.Sprintf("%s leave %v", g.Card, to)
		}
	case u.kind == flyby:
		s.sketchFlight(&k, u, g)
	default:
		s.sketchOrder(&k, u, g)
	}
	return k
}

// fieldOfFire returns the squares on which a unit could attack a ground unit from a square.
func (s *state) fieldOfFire(u *unit, from square) scene.Shape {
	reached := s.open.within(from, u.groundReach)
	for y, screened := range s.screenedFrom(from) {
		if !u.flies() {
			reached[y] &^= screened
		}
	}
	return reached.drawn(scene.Sight)
}

// sketchListed is for a card of the price list, to buy or to deploy.
func (s *state) sketchListed(k *scene.Sketch, c *card, main scene.Mark, marked bool) {
	switch {
	case s.phase == buying:
		return
	case c.kind == flyby:
		k.Button("Deploy off the map", "deploy %s", slug(c.Name))
		return
	}
	k.Offer("deploy", "Deploy", scene.Drag, "B3", "Click a marked square, or a vehicle to put troops aboard.")
	k.Take()
	k.Draw(s.room(c).drawn(scene.Reach))
	for i := range s.units {
		if s.phase == deploying && s.checkSeat(c, &s.units[i]) == nil {
			k.Targets = append(k.Targets, s.units[i].cardID())
		}
	}
	if s.unitOf(main.On) != nil {
		k.Action = fmt.Sprintf("deploy %s in %s", slug(c.Name), main.On)
	} else if marked {
		k.Action = fmt.Sprintf("deploy %s at %v", slug(c.Name), s.squareAt(main.At))
	}
}

// offerWeapons has a tool for each weapon, whose ID is the end of the action's text.
func (s *state) offerWeapons(k *scene.Sketch, u *unit, input scene.Input, rule, hint string) {
	for _, w := range u.Weapons {
		k.Offer("with "+slug(w.Name), w.Name, input, rule, hint)
	}
	for i := range s.units {
		if enemy := &s.units[i]; enemy.seat != u.seat && enemy.place == onMap && len(u.Weapons) > 0 {
			k.Targets = append(k.Targets, enemy.cardID())
		}
	}
}

func (s *state) sketchOrder(k *scene.Sketch, u *unit, g scene.Gesture) {
	id, from := u.cardID(), u.at
	main, marked := g.Mark(scene.Main)
	if u.canMove() {
		k.Offer("move", "Move", scene.Drag, "B4", "Drag the unit or click a square. Click an enemy to attack.")
	}
	if u.canAttack() {
		s.offerWeapons(k, u, scene.Pick, "B6", "Click the enemy to attack.")
	}
	for i := range s.units {
		if enter := fmt.Sprintf("%s enter %d", id, i+1); s.allows(enter) {
			k.Button(fmt.Sprintf("Enter %s %d", s.units[i].Name, i+1), "%s", enter)
		}
	}
	k.Button("Hold", "%s hold", id)
	if s.unitOf(main.On) != nil {
		// Without a choice of weapon, it is the first that can be used.
		usable := slices.IndexFunc(k.Tools, func(t scene.Tool) bool { return s.allows(fmt.Sprint(id, " attack ", main.On, " ", t.ID)) })
		weapon := k.Tools[max(usable, slices.IndexFunc(k.Tools, func(t scene.Tool) bool { return t.Input == scene.Pick }), 0)].ID
		k.Action = fmt.Sprint(id, " attack ", main.On, " ", k.Take(strings.TrimPrefix(g.Tool, "move"), weapon))
	} else if k.Take(g.Tool) == "move" {
		if k.Draw(s.destinations(u).drawn(scene.Reach)); marked {
			from = s.squareAt(main.At)
			k.Action, k.Ghosts = fmt.Sprintf("%s move %v", id, from), []scene.Piece{s.miniature(u, from)}
		}
	}
	k.Shapes = slices.Insert(k.Shapes, 0, s.fieldOfFire(u, from))
}

func (s *state) allows(action string) bool {
	_, err := s.read(action)
	return err == nil
}

// sketchFlight takes a click on the target, or on any square for a flight with no
// attack. The aircraft then appears there, to be dragged and turned.
func (s *state) sketchFlight(k *scene.Sketch, u *unit, g scene.Gesture) {
	const hint = "Click the target. Then drag the aircraft to where it attacks from, and turn it to set its line."
	if s.offerWeapons(k, u, scene.Aim, "B11", hint); len(u.Weapons) == 0 {
		k.Offer("fly", "Fly", scene.Aim, "B11", "Click a square to fly over. Turn the aircraft to set its line.")
	}
	k.Button("Hold", "%s hold", u.cardID())
	weapon := k.Take(g.Tool)
	target, marked := g.Mark(scene.Main)
	if !marked {
		return
	}
	post, dragged := g.Mark(u.cardID())
	if !dragged {
		post = target
	}
	over := s.squareAt(post.At)
	ghost := s.miniature(u, over)
	if knob, turned := g.Mark(scene.Turn); turned {
		ghost.Facing = math.Atan2(knob.At[1]-ghost.At[1], knob.At[0]-ghost.At[0]) * 180 / math.Pi
	}
	var entry, exit square
	entry, exit, ghost.Facing = s.lineOver(over, ghost.Facing)
	k.Ghosts, k.Loose, k.Pivot = []scene.Piece{ghost}, true, &scene.Pivot{At: ghost.At, Facing: ghost.Facing, Arm: 1.5}
	if k.Action = fmt.Sprintf("%s fly %v %v", u.cardID(), entry, exit); s.unitOf(target.On) != nil {
		if k.Action += " attack " + target.On; dragged {
			k.Action += " from " + over.String()
		}
		k.Action += " " + weapon
	}
	if !s.allows(k.Action) {
		k.Draw(scene.Line(scene.Path, entry.centre(), exit.centre()))
	}
}

// lineOver returns the ends and the heading of the legal flight over a square that is nearest to a heading, in degrees.
func (f *field) lineOver(q square, wanted float64) (entry, exit square, heading float64) {
	least := math.Inf(1)
	for _, direction := range directions {
		from, to := q, q
		for f.onMap(from.along(direction, -1)) {
			from = from.along(direction, -1)
		}
		for f.onMap(to.along(direction, 1)) {
			to = to.along(direction, 1)
		}
		degrees := math.Round(math.Atan2(float64(direction.y), float64(direction.x)) * 180 / math.Pi)
		if off := math.Abs(math.Remainder(degrees-wanted, 360)); off < least && f.opposite(from, to) {
			entry, exit, heading, least = from, to, degrees, off
		}
	}
	return entry, exit, heading
}

func (s *state) Trace(action string) scene.Trace {
	o, err := s.read(action)
	switch {
	case err != nil:
		return scene.Trace{Words: action}
	case o.verb == buy:
		return scene.Trace{Words: "Buys " + s.cardOf(o).Name}
	case o.verb == takeStart:
		return scene.Trace{Words: "Starts at " + o.to.String(), Shapes: []scene.Shape{scene.Squares(scene.Reach, o.to.centre())}}
	case o.verb == deploy:
		return s.traceDeployment(o)
	case o.unit == noUnit:
		return scene.Trace{Words: map[verb]string{
			finish: "Is done", roll: "Roll off", goFirst: "Goes first", goSecond: "Goes second",
			begin: "Leaves the troops where they are", endTurn: "Ends the turn",
		}[o.verb]}
	}
	u := &s.units[o.unit]
	t, from := scene.Trace{Card: u.cardID()}, u.at
	var deeds []string
	switch {
	case o.verb == hold:
		deeds = append(deeds, "holds")
	case o.verb == enter:
		deeds = append(deeds, fmt.Sprintf("enters %s %d", s.units[o.target].Name, o.target+1))
	case o.verb == leave:
		deeds, t.Ghosts = append(deeds, "gets out at "+o.to.String()), []scene.Piece{s.miniature(u, o.to)}
	case o.verb == fly:
		deeds, from = append(deeds, fmt.Sprintf("flies from %v to %v", o.entry, o.to)), o.from
		t.Shapes = append(t.Shapes, scene.Line(scene.Path, o.entry.centre(), o.to.centre()).Of(u.side()))
	case o.to != nowhere:
		deeds, from, t.Ghosts = append(deeds, "moves to "+o.to.String()), o.to, []scene.Piece{s.miniature(u, o.to)}
		t.Shapes = append(t.Shapes, scene.Line(scene.Path, u.at.centre(), o.to.centre()).Of(u.side()))
	}
	if o.verb >= act && o.target != noUnit {
		deeds = append(deeds, s.traceAttack(&t, &u.Weapons[o.weapon], from, &s.units[o.target]))
	}
	t.Words = fmt.Sprintf("%s %s %s", u.Name, t.Card, strings.Join(deeds, " and "))
	return t
}

func (s *state) traceAttack(t *scene.Trace, w *weapon, from square, target *unit) (deed string) {
	radius := 0.6
	if w.Blast {
		radius = 1.5
	}
	t.Shapes = append(t.Shapes, scene.Line(scene.Shot, from.centre(), target.at.centre()), scene.Circle(scene.Blast, target.at.centre(), radius))
	t.Notes = append(t.Notes, fmt.Sprintf("2D6 + Power %d must beat Defence %d: %d or more", w.Power, target.Defence, w.needed(target.card)))
	return fmt.Sprintf("attacks %s %d (%s)", target.Name, target.id+1, w.Name)
}

func (s *state) traceDeployment(o order) scene.Trace {
	u := s.recruit(s.cardOf(o))
	switch {
	case o.target != noUnit:
		return scene.Trace{Words: fmt.Sprintf("%s deploys aboard %s %d", u.Name, s.units[o.target].Name, o.target+1)}
	case o.to == nowhere:
		return scene.Trace{Words: u.Name + " deploys off the map"}
	}
	return scene.Trace{Words: fmt.Sprintf("%s deploys at %v", u.Name, o.to), Ghosts: []scene.Piece{s.miniature(&u, o.to)}}
}
