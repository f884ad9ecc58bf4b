package picture

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sandtable/sandtable/env/battle/internal/rules"
	"github.com/sandtable/sandtable/env/kit/scene"
)

func (s *State) Sketch(g scene.Gesture) (k scene.Sketch) {
	u := s.UnitOf(g.Card)
	acts := g.Deciding && slices.Contains(s.readyCards(), g.Card)
	main, marked := g.Mark(scene.Main)
	to := s.squareAt(main.At)
	switch {
	case !acts && u != nil && u.Place == rules.OnMap:
		k.Draw(s.fieldOfFire(u, u.At))
	case !acts:
	case u == nil:
		_, number, _ := strings.Cut(g.Card, "-")
		index, _ := strconv.Atoi(number)
		s.sketchListed(&k, &s.Armies[s.ToPlay].Units[index], main, marked)
	case u.Place == rules.Aboard:
		k.Offer("leave", "Get out", scene.Drag, "B9", "Click a marked square.")
		k.Take()
		k.Draw(drawSquares(s.Exits(u.Card, s.Units[u.Carrier].Stop()), scene.Reach))
		if marked {
			k.Action = fmt.Sprintf("%s leave %v", g.Card, to)
		}
	case u.Kind == rules.Flyby:
		s.sketchFlight(&k, u, g)
	default:
		s.sketchOrder(&k, u, g)
	}
	return k
}

// fieldOfFire returns the squares on which a unit could attack a ground unit from a square.
func (s *State) fieldOfFire(u *rules.Unit, from rules.Square) scene.Shape {
	reached := s.Open.Within(from, u.GroundReach)
	if !u.Flies() {
		reached.Subtract(s.ScreenedFrom(from))
	}
	return drawSquares(reached, scene.Sight)
}

// sketchListed is for a card of the price list, to buy or to deploy.
func (s *State) sketchListed(k *scene.Sketch, c *rules.Card, main scene.Mark, marked bool) {
	switch {
	case s.Phase == rules.Buying:
		return
	case c.Kind == rules.Flyby:
		k.Button("Deploy off the map", "deploy %s", rules.Slug(c.Name))
		return
	}
	k.Offer("deploy", "Deploy", scene.Drag, "B3", "Click a marked square, or a vehicle to put troops aboard.")
	k.Take()
	k.Draw(drawSquares(s.Room(c), scene.Reach))
	for i := range s.Units {
		carrier := &s.Units[i]
		switch {
		case s.Phase != rules.Deploying || s.CheckSeat(c, carrier) != nil:
		case carrier.Kind == rules.Flyby:
			k.Button("Deploy aboard "+carrier.Label(), "deploy %s in %s", rules.Slug(c.Name), cardID(carrier))
		default:
			k.Targets = append(k.Targets, cardID(carrier))
		}
	}
	if s.UnitOf(main.On) != nil {
		k.Action = fmt.Sprintf("deploy %s in %s", rules.Slug(c.Name), main.On)
	} else if marked {
		k.Action = fmt.Sprintf("deploy %s at %v", rules.Slug(c.Name), s.squareAt(main.At))
	}
}

// addWeaponTools adds a tool for each weapon, whose ID is the end of the action's text.
func (s *State) addWeaponTools(k *scene.Sketch, u *rules.Unit, input scene.Input, rule, hint string) {
	for _, w := range u.Weapons {
		k.Offer("with "+rules.Slug(w.Name), w.Name, input, rule, hint)
	}
	for i := range s.Units {
		if enemy := &s.Units[i]; enemy.Seat != u.Seat && enemy.Place == rules.OnMap && len(u.Weapons) > 0 {
			k.Targets = append(k.Targets, cardID(enemy))
		}
	}
}

func (s *State) sketchOrder(k *scene.Sketch, u *rules.Unit, g scene.Gesture) {
	id, from := cardID(u), u.At
	main, marked := g.Mark(scene.Main)
	if u.CanMove() {
		k.Offer("move", "Move", scene.Drag, "B4", "Drag the unit or click a square. Click an enemy to attack.")
	}
	if u.CanAttack() {
		s.addWeaponTools(k, u, scene.Pick, "B6", "Click the enemy to attack.")
	}
	for i := range s.Units {
		enter := fmt.Sprintf("%s enter %d", id, i+1)
		if s.Allows(enter) {
			k.Button("Enter "+s.Units[i].Label(), "%s", enter)
		}
	}
	k.Button("Hold", "%s hold", id)
	if s.UnitOf(main.On) != nil {
		// Without a choice of weapon, it is the first that can be used.
		usable := slices.IndexFunc(k.Tools, func(t scene.Tool) bool {
			return s.Allows(fmt.Sprint(id, " attack ", main.On, " ", t.ID))
		})
		first := slices.IndexFunc(k.Tools, func(t scene.Tool) bool { return t.Input == scene.Pick })
		weapon := k.Tools[max(usable, first, 0)].ID
		k.Action = fmt.Sprint(id, " attack ", main.On, " ", k.Take(strings.TrimPrefix(g.Tool, "move"), weapon))
	} else if k.Take(g.Tool) == "move" {
		k.Draw(drawSquares(s.Destinations(u), scene.Reach))
		if marked {
			from = s.squareAt(main.At)
			k.Action, k.Ghosts = fmt.Sprintf("%s move %v", id, from), []scene.Piece{s.miniature(u, from)}
			k.Simple = g.Tool == ""
		}
	}
	k.DrawUnder(s.fieldOfFire(u, from))
}

// sketchFlight takes a click on the target, or on any square for a flight with no
// attack. The aircraft then appears there, to be dragged and turned.
func (s *State) sketchFlight(k *scene.Sketch, u *rules.Unit, g scene.Gesture) {
	const hint = "Click the target. Then drag the aircraft to where it attacks from, and turn it to set its line."
	s.addWeaponTools(k, u, scene.Aim, "B11", hint)
	if len(u.Weapons) == 0 {
		k.Offer("fly", "Fly", scene.Aim, "B11", "Click a square to fly over. Turn the aircraft to set its line.")
	}
	k.Button("Hold", "%s hold", cardID(u))
	weapon := k.Take(g.Tool)
	target, marked := g.Mark(scene.Main)
	if !marked {
		return
	}
	post, dragged := g.Mark(cardID(u))
	if !dragged {
		post = target
	}
	over := s.squareAt(post.At)
	ghost := s.miniature(u, over)
	if knob, turned := g.Mark(scene.Turn); turned {
		ghost.Facing = math.Atan2(knob.At[1]-ghost.At[1], knob.At[0]-ghost.At[0]) * 180 / math.Pi
	}
	var entry, exit rules.Square
	entry, exit, ghost.Facing = s.lineOver(over, ghost.Facing)
	k.Ghosts, k.Loose, k.Pivot = []scene.Piece{ghost}, true, &scene.Pivot{At: ghost.At, Facing: ghost.Facing, Arm: 1.5}
	k.Action = fmt.Sprintf("%s fly %v %v", cardID(u), entry, exit)
	if s.UnitOf(target.On) != nil {
		k.Action += " attack " + target.On
		if dragged {
			k.Action += " from " + over.String()
		}
		k.Action += " " + weapon
	}
	if !s.Allows(k.Action) {
		k.Draw(scene.Line(scene.Path, CentreOf(entry), CentreOf(exit)))
	}
}

// lineOver returns the ends and the heading of the legal flight over a square that is nearest to a heading, in degrees.
func (s *State) lineOver(q rules.Square, wanted float64) (entry, exit rules.Square, heading float64) {
	least := math.Inf(1)
	for _, direction := range rules.Directions {
		from, to := q, q
		for s.OnMap(from.Along(direction, -1)) {
			from = from.Along(direction, -1)
		}
		for s.OnMap(to.Along(direction, 1)) {
			to = to.Along(direction, 1)
		}
		degrees := math.Round(math.Atan2(float64(direction.Y), float64(direction.X)) * 180 / math.Pi)
		if off := math.Abs(math.Remainder(degrees-wanted, 360)); off < least && s.Opposite(from, to) {
			entry, exit, heading, least = from, to, degrees, off
		}
	}
	return entry, exit, heading
}
