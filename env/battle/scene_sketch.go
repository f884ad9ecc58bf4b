package battle

// How pointing at the map makes action text.

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sandtable/sandtable/env/internal/scene"
)

func (s *state) Sketch(g scene.Gesture) (k scene.Sketch) {
	u := s.unitOf(g.Card)
	acts := g.Deciding && slices.Contains(s.readyCards(), g.Card)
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
	if !u.flies() {
		reached.subtract(s.screenedFrom(from))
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

// addWeaponTools adds a tool for each weapon, whose ID is the end of the action's text.
func (s *state) addWeaponTools(k *scene.Sketch, u *unit, input scene.Input, rule, hint string) {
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
		s.addWeaponTools(k, u, scene.Pick, "B6", "Click the enemy to attack.")
	}
	for i := range s.units {
		if enter := fmt.Sprintf("%s enter %d", id, i+1); s.allows(enter) {
			k.Button("Enter "+s.units[i].label(), "%s", enter)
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

// sketchFlight takes a click on the target, or on any square for a flight with no
// attack. The aircraft then appears there, to be dragged and turned.
func (s *state) sketchFlight(k *scene.Sketch, u *unit, g scene.Gesture) {
	const hint = "Click the target. Then drag the aircraft to where it attacks from, and turn it to set its line."
	if s.addWeaponTools(k, u, scene.Aim, "B11", hint); len(u.Weapons) == 0 {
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
