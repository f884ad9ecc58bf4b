package acw

// How pointing at the table makes action text.

import (
	"fmt"
	"slices"

	"github.com/sandtable/sandtable/env/internal/scene"
	"github.com/sandtable/sandtable/env/internal/table"
)

// A sketcher answers one gesture about one unit.
type sketcher struct {
	*state
	scene.Sketch
	g scene.Gesture
	i int
	u *unit
}

func (s *state) Sketch(g scene.Gesture) scene.Sketch {
	i, err := s.named(g.Card)
	if err != nil {
		return scene.Sketch{}
	}
	k := &sketcher{state: s, g: g, i: i, u: &s.units[i]}
	end, placed := k.u.Block, k.u.fielded()
	switch {
	case !g.Deciding || !s.awaited(k.i):
	case !k.u.fielded():
		end, placed = k.sketchArrival()
	case s.phase == moving:
		end = k.sketchOrder()
	case s.phase == shooting:
		k.Offer("shoot", "Shoot", scene.Pick, "A8", "Click the enemy to shoot at.")
		k.Button("Hold fire", "hold %s", g.Card)
		k.aim(k.Take())
	default:
		k.Button("Stay", "stay %s", g.Card)
		k.Button(`Pursue D6"`, "pursue %s", g.Card)
		k.Button(`Fall back D3"`, "retire %s", g.Card)
	}
	if placed {
		k.drawSight(end)
	}
	return k.Sketch
}

// drawSight shades all but the front arc that the champion would see, and marks its ranges.
func (k *sketcher) drawSight(b table.Block) {
	eye, screens := champion(b), slices.Clone(k.field.screens)
	for j := range k.units {
		if corners := k.units[j].Corners(); j != k.i && k.units[j].fielded() {
			screens = append(screens, piece{going: impassable, shape: corners[:]})
		}
	}
	sees := func(p table.Point) bool {
		line := table.Segment{A: eye, B: p}
		hides := func(screen piece) bool {
			return screen.shape.Cuts(line) && (screen.going&impassable != 0 || !screen.shape.Contains(eye) && !screen.shape.Contains(p))
		}
		return k.field.bounds.Grow(inch).Contains(p) && b.Arc(p) == table.Front && !slices.ContainsFunc(screens, hides)
	}
	fan := scene.Fan{Centre: eye, From: b.Facing - 89, To: b.Facing + 89, Reach: k.field.bounds.Max.Dist(table.Point{})}
	shapes := []scene.Shape{fan.While(scene.Sight, sees)}
	for _, reach := range []table.Length{k.u.card.reach / 2, k.u.card.reach} {
		arc := scene.Line(scene.Range)
		for a := b.Facing - 48; a <= b.Facing+48 && k.u.card.ranged > 0; a += 4 {
			arc.Points = append(arc.Points, scene.At(k.field.bounds.Clamp(eye.Add(a.Step(reach)))))
		}
		if len(arc.Points) > 0 {
			shapes = append(shapes, arc)
		}
	}
	k.Shapes = append(shapes, k.Shapes...)
}

// ghost shows the unit at a place, with a knob if it can be turned there.
func (k *sketcher) ghost(b table.Block, turns bool) table.Block {
	if b != k.u.Block {
		k.Ghosts = []scene.Piece{k.miniature(k.i, b)}
	}
	if turns {
		k.Pivot = &scene.Pivot{At: scene.At(b.Centre), Facing: float64(b.Facing), Arm: scene.Span(b.Depth/2 + inch)}
	}
	return b
}

func (k *sketcher) sketchArrival() (table.Block, bool) {
	const hint = "Click a place. Then drag the knob to turn the unit."
	if k.phase == deploying {
		k.Offer("deploy", "Deploy", scene.Drag, "A1", hint)
	} else {
		k.Offer("rise", "Rise", scene.Drag, "A19", hint)
		k.Draw(scene.Box(scene.Zone, k.field.zone(k.seat, 0)).Of(k.seat))
	}
	for _, other := range []scene.Button{
		{Label: "Hold in reserve", Action: "reserve"}, {Label: "Leave it out", Action: "leave"}, {Label: "Wait", Action: "wait"},
	} {
		if _, refusal := k.read(other.Action + " " + k.g.Card); refusal == nil {
			k.Button(other.Label, "%s %s", other.Action, k.g.Card)
		}
	}
	verb := k.Take()
	main, marked := k.g.Mark(scene.Main)
	if !marked {
		return table.Block{}, false
	}
	b := k.u.card.block(main.At.Table(), k.g.Facing(main.At.Table(), forwards(k.seat)))
	k.Action = fmt.Sprintf("%s %s %v %d", verb, k.g.Card, b.Centre, b.Facing)
	return k.ghost(b, true), true
}

// aim makes targets of the enemy, and an action of the one that is marked.
func (k *sketcher) aim(verb string) {
	for j := range k.units {
		if v := &k.units[j]; v.seat != k.u.seat && v.fielded() {
			k.Targets = append(k.Targets, k.name(j))
		}
	}
	if main, _ := k.g.Mark(scene.Main); main.On != "" {
		k.Action = fmt.Sprintf("%s %s %s", verb, k.g.Card, main.On)
	}
}

// sketchOrder returns where the unit's sight will be judged: where the order leaves it, or where a charge begins.
func (k *sketcher) sketchOrder() table.Block {
	k.Offer("advance", "Advance", scene.Drag, "A3", "Drag the unit, or its knob to pivot. Click an enemy to charge.")
	k.Offer("double", "At the Double", scene.Drag, "A3", "Straight ahead at twice the speed, with no shooting.")
	k.Offer("sidestep", "Sidestep", scene.Drag, "A3", "Left or right at half speed.")
	k.Offer("back", "Back", scene.Drag, "A3", "Straight back at half speed.")
	k.Offer("face", "Face", scene.Aim, "A3", "Click where the unit is to face.")
	k.Offer("charge", "Charge", scene.Pick, "A4", "Click the enemy to charge.")
	k.Offer("route", "Steer a charge", scene.Drag, "A4", "Drag the unit ahead to where it pivots, then turn its knob towards the enemy.")
	k.Button("Halt", "halt %s", k.g.Card)
	main, marked := k.g.Mark(scene.Main)
	if !marked {
		main.At = scene.At(k.u.Centre)
	}
	tool := k.Take(k.g.Tool, k.likeliest(main, marked))
	if tool == "route" {
		k.sketchRoute(main.At.Table())
		return k.u.Block
	}
	if tool == "charge" || k.g.Tool == "" {
		k.aim("charge")
	}
	k.drawReach(tool)
	if tool == "charge" || len(k.g.Marks) == 0 {
		return k.ghost(k.u.Block, tool == "advance" || tool == "face")
	}
	a := k.towards(tool, main.At.Table())
	if a.pivot == 0 {
		a.ahead, a.onward = a.ahead+a.onward, 0
	}
	if a.distance() != 0 || a.pivot != 0 {
		k.Action = k.text(a)
	}
	return k.ghost(k.u.Moved(a.ahead, a.left).Turned(a.pivot).Moved(a.onward, 0), tool == "advance" || tool == "face")
}

// likeliest guesses the order from where the player points.
func (k *sketcher) likeliest(main scene.Mark, marked bool) string {
	to, speed := k.u.Local(main.At.Table()), k.u.card.speed
	_, turned := k.g.Mark(scene.Turn)
	switch {
	case main.On != "":
		return "charge"
	case turned && !marked:
		return "face"
	case !marked || turned:
		return "advance"
	case to.X < -to.Y.Abs():
		return "back"
	case 4*to.X < to.Y.Abs():
		return "sidestep"
	case to.X > speed+inch && to.Y.Abs() < k.u.Width/2 && k.u.card.arm != warEngine && !k.u.is(wavering):
		return "double"
	}
	return "advance"
}

// towards returns the order of a kind that gets nearest to a point. An Advance
// pivots and then goes, or with the knob, goes and then pivots.
func (k *sketcher) towards(tool string, goal table.Point) action {
	to := k.u.Local(goal)
	a := action{unit: k.i, verb: map[string]verb{"advance": advance, "double": double, "sidestep": sidestep, "back": back, "face": face}[tool]}
	for _, slowed := range []bool{false, true} {
		most := k.allowance(&a, slowed)
		clamp := func(l table.Length) table.Length { return min(max(l/10*10, 10), most) }
		switch _, turned := k.g.Mark(scene.Turn); {
		case a.verb == face:
			a.pivot = k.u.Facing.To(k.g.Facing(k.u.Centre, table.Bearing(k.u.Centre, goal)))
		case a.verb == double:
			a.ahead = clamp(to.X)
		case a.verb == back:
			a.ahead = -clamp(-to.X)
		case a.verb == sidestep && to.Y < 0:
			a.left = -clamp(-to.Y)
		case a.verb == sidestep:
			a.left = clamp(to.Y)
		case turned:
			k.dogLeg(&a, to, most)
		case 20*to.Y.Abs() <= to.X:
			a.ahead = clamp(to.X)
		default:
			a.pivot, a.onward = clampPivot(table.East.To(table.Bearing(table.Point{}, to))), clamp(to.Dist(table.Point{}))
		}
		if trial := a; k.check(&trial) != errSlowed {
			break
		}
	}
	return a
}

// dogLeg makes an Advance that ends facing the knob, and as near to an offset as its one pivot allows.
func (k *sketcher) dogLeg(a *action, to table.Point, most table.Length) {
	to = table.Point{}.Towards(to, min(most, to.Dist(table.Point{})))
	a.pivot = clampPivot(k.u.Facing.To(k.g.Facing(k.u.At(to.X, to.Y), k.u.Facing)))
	heading := a.pivot.Step(10 * inch)
	if a.onward = 0; heading.Y != 0 {
		a.onward = min(max(to.Y*10*inch/heading.Y, 0), most) / 10 * 10
	}
	a.ahead = min(max(to.X-a.pivot.Step(a.onward).X, 0), most-a.onward) / 10 * 10
}

// sketchRoute makes a charge that goes straight to the ghost, pivots to its knob, and strikes the first enemy ahead.
func (k *sketcher) sketchRoute(pivotAt table.Point) {
	a := action{verb: charge, unit: k.i, target: k.nearestEnemies(k.u.Centre)[0]}
	most := k.allowance(&a, false)
	a.ahead = min(max(k.u.Local(pivotAt).X/10*10, 0), most)
	halfway := k.u.Moved(a.ahead, 0)
	a.pivot = clampPivot(k.u.Facing.To(k.g.Facing(halfway.Centre, k.u.Facing)))
	turned, least := halfway.Turned(a.pivot), table.MaxLength
	for j := range k.units {
		if v := &k.units[j]; v.seat != k.u.seat && v.fielded() {
			if reach, touches := turned.Reach(v.Block); touches && reach < least {
				a.target, least = j, reach
			}
		}
	}
	k.Draw(lane(turned, min(least, most-a.ahead), 0))
	if a.target != none && (a.ahead != 0 || a.pivot != 0) {
		k.Action = k.text(a)
	}
	k.ghost(turned, true)
}

// lane shows the ground that a block covers in a straight move.
func lane(b table.Block, ahead, left table.Length) scene.Shape {
	corners := b.Swept(ahead, left).Corners()
	return scene.Polygon(scene.Reach, corners[:]...)
}

// drawReach shows how far an order can take the unit's centre, or its champion in a charge.
func (k *sketcher) drawReach(tool string) {
	u, speed := k.u, k.u.card.speed
	switch tool {
	case "advance":
		fan := scene.Fan{Centre: u.Centre, From: u.Facing - widestPivot, To: u.Facing + widestPivot, Reach: speed}
		k.Draw(fan.While(scene.Reach, func(p table.Point) bool {
			a := action{unit: k.i, verb: advance, pivot: clampPivot(u.Facing.To(table.Bearing(u.Centre, p))), onward: min(u.Centre.Dist(p), speed)}
			refusal := k.check(&a)
			return refusal == nil || refusal == errCrowded
		}))
	case "double":
		k.Draw(lane(u.Block, 2*speed, 0))
	case "back":
		k.Draw(lane(u.Block, -speed/2, 0))
	case "sidestep":
		k.Draw(lane(u.Block, 0, speed/2), lane(u.Block, 0, -speed/2))
	case "charge":
		fan := scene.Fan{Centre: champion(u.Block), From: u.Facing - 55, To: u.Facing + 55, Reach: 2 * speed}
		k.Draw(fan.While(scene.Reach, k.field.bounds.Contains))
	}
}
