package picture

import (
	"fmt"
	"slices"

	"github.com/sandtable/sandtable/env/acw/internal/rules"
	"github.com/sandtable/sandtable/env/kit/scene"
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

// A sketcher answers one gesture about one unit.
type sketcher struct {
	*State
	scene.Sketch
	g scene.Gesture
	i int
	u *rules.Unit
}

func (s *State) Sketch(g scene.Gesture) scene.Sketch {
	i, err := s.Named(g.Card)
	if err != nil {
		return scene.Sketch{}
	}
	k := &sketcher{State: s, g: g, i: i, u: &s.Units[i]}
	end, placed := k.u.Block, k.u.Fielded()
	switch {
	case !g.Deciding || !s.awaited(k.i):
	case !k.u.Fielded():
		end, placed = k.sketchArrival()
	case s.Phase == rules.Moving:
		end = k.sketchOrder()
	case s.Phase == rules.Shooting:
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
	eye := rules.Champion(b)
	var others []table.Polygon
	onHill := k.Field.OnHill(b.Centre)
	for j := range k.Units {
		if j != k.i && k.Units[j].Fielded() && !onHill {
			corners := k.Units[j].Corners()
			others = append(others, corners[:])
		}
	}
	for p := range k.Field.Near(k.Field.Table, rules.Tall) {
		if p.Is(rules.Impassable) {
			others = append(others, p.Shape)
		}
	}
	sees := func(p table.Point) bool {
		hides := func(other table.Polygon) bool { return other.Cuts(table.Segment{A: eye, B: p}) }
		return k.Field.Table.Grow(table.Inch).Contains(p) && b.Arc(p) == table.Front &&
			k.Field.Sees(eye, p, rules.Tall) && k.Field.Sees(b.Centre, p, rules.Hill) &&
			!slices.ContainsFunc(others, hides)
	}
	fan := scene.Fan{Centre: eye, From: b.Facing - 89, To: b.Facing + 89, Reach: k.Field.Table.Max.Dist(table.Point{})}
	shapes := []scene.Shape{fan.While(scene.Sight, sees)}
	for _, reach := range []table.Length{k.u.Card.Reach / 2, k.u.Card.Reach} {
		arc := scene.Line(scene.Range)
		for a := b.Facing - 48; a <= b.Facing+48 && k.u.Card.Ranged > 0; a += 4 {
			arc.Points = append(arc.Points, scene.At(k.Field.Table.Clamp(eye.Add(a.Step(reach)))))
		}
		if len(arc.Points) > 0 {
			shapes = append(shapes, arc)
		}
	}
	k.DrawUnder(shapes...)
}

// ghost shows the unit at a place, with a knob if it can be turned there.
func (k *sketcher) ghost(b table.Block, turns bool) table.Block {
	if b != k.u.Block {
		k.Ghosts = []scene.Piece{k.miniature(k.i, b)}
	}
	if turns {
		k.Pivot = &scene.Pivot{
			At: scene.At(b.Centre), Facing: float64(b.Facing), Arm: scene.Span(b.Depth/2 + table.Inch),
		}
	}
	return b
}

func (k *sketcher) sketchArrival() (table.Block, bool) {
	const hint = "Click a place. Then drag the knob to turn the unit."
	if k.Phase == rules.Deploying {
		k.Offer("deploy", "Deploy", scene.Drag, "A1", hint)
	} else {
		k.Offer("rise", "Rise", scene.Drag, "A19", hint)
		k.Draw(scene.Polygon(scene.Zone, k.ownHalf()...).Of(k.ToPlay))
	}
	for _, other := range []scene.Button{
		{Label: "Hold in reserve", Action: "reserve"},
		{Label: "Leave it out", Action: "leave"}, {Label: "Wait", Action: "wait"},
	} {
		if _, refusal := k.Read(other.Action + " " + k.g.Card); refusal == nil {
			k.Button(other.Label, "%s %s", other.Action, k.g.Card)
		}
	}
	verb := k.Take()
	main, marked := k.g.Mark(scene.Main)
	if !marked {
		return table.Block{}, false
	}
	b := k.u.Card.Block(main.At.Table(), k.g.Facing(main.At.Table(), k.Field.Camps[k.ToPlay].Facing))
	k.Action = fmt.Sprintf("%s %s %v %d", verb, k.g.Card, b.Centre, b.Facing)
	return k.ghost(b, true), true
}

// ownHalf returns the corners of the part of the table in which the deciding seat's reserves rise.
func (k *sketcher) ownHalf() (corners []table.Point) {
	camp, whole := &k.Field.Camps[k.ToPlay], terrain.BoxZone(k.Field.Table, 0).Shape
	for i := range whole {
		edge := whole.Edge(i)
		from, to := camp.Seen(edge.A).Y-camp.Halfway, camp.Seen(edge.B).Y-camp.Halfway
		if from <= 0 {
			corners = append(corners, edge.A)
		}
		if (from <= 0) != (to <= 0) {
			corners = append(corners, edge.A.Add(edge.B.Sub(edge.A).Scale(int64(from.Abs()), int64((to-from).Abs()))))
		}
	}
	return corners
}

// aim makes targets of the enemy, and an action of the one that is marked.
func (k *sketcher) aim(verb string) {
	for j := range k.Units {
		if v := &k.Units[j]; v.Seat != k.u.Seat && v.Fielded() {
			k.Targets = append(k.Targets, k.Name(j))
		}
	}
	if main, _ := k.g.Mark(scene.Main); main.On != "" {
		k.Action = fmt.Sprintf("%s %s %s", verb, k.g.Card, main.On)
	}
}

// sketchOrder returns where the unit's sight will be judged: where the order leaves it, or where a charge begins.
func (k *sketcher) sketchOrder() table.Block {
	k.Offer("advance", "Advance", scene.Drag, "A3", "Drag the unit, or its knob to pivot. Click an enemy to charge.")
	if k.u.Card.Doubles() {
		k.Offer("double", "At the Double", scene.Drag, "A3", "Straight ahead at twice the speed, with no shooting.")
	}
	k.Offer("sidestep", "Sidestep", scene.Drag, "A3", "Left or right at half speed.")
	k.Offer("back", "Back", scene.Drag, "A3", "Straight back at half speed.")
	k.Offer("face", "Face", scene.Aim, "A3", "Click where the unit is to face.")
	k.Offer("charge", "Charge", scene.Pick, "A4", "Click the enemy to charge.")
	k.Offer("route", "Steer a charge", scene.Drag, "A4",
		"Drag the unit ahead to where it pivots, then turn its knob towards the enemy.")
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
	if a.Pivot == 0 {
		a.Ahead, a.Onward = a.Ahead+a.Onward, 0
	}
	if a.Distance() != 0 || a.Pivot != 0 {
		k.Action = k.ActionText(a)
	}
	return k.ghost(k.u.Moved(a.Ahead, a.Left).Turned(a.Pivot).Moved(a.Onward, 0), tool == "advance" || tool == "face")
}

// likeliest guesses the order from where the player points.
func (k *sketcher) likeliest(main scene.Mark, marked bool) string {
	to, speed := k.u.Local(main.At.Table()), k.u.Card.Speed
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
	case to.X > speed+table.Inch && to.Y.Abs() < k.u.Width/2 && k.u.Card.Doubles() && !k.u.Is(rules.Wavering):
		return "double"
	}
	return "advance"
}

// towards returns the order of a kind that gets nearest to a point. An Advance
// pivots and then goes, or with the knob, goes and then pivots.
func (k *sketcher) towards(tool string, goal table.Point) rules.Action {
	to := k.u.Local(goal)
	a := rules.Action{
		Unit: k.i,
		Verb: map[string]rules.Verb{
			"advance": rules.Advance, "double": rules.Double,
			"sidestep": rules.Sidestep, "back": rules.Back, "face": rules.Face,
		}[tool],
	}
	for _, slowed := range []bool{false, true} {
		most := k.Allowance(&a, slowed)
		clamp := func(l table.Length) table.Length { return min(max(l/10*10, 10), most) }
		switch _, turned := k.g.Mark(scene.Turn); {
		case a.Verb == rules.Face:
			a.Pivot = k.u.Facing.To(k.g.Facing(k.u.Centre, table.Bearing(k.u.Centre, goal)))
		case a.Verb == rules.Double:
			a.Ahead = clamp(to.X)
		case a.Verb == rules.Back:
			a.Ahead = -clamp(-to.X)
		case a.Verb == rules.Sidestep && to.Y < 0:
			a.Left = -clamp(-to.Y)
		case a.Verb == rules.Sidestep:
			a.Left = clamp(to.Y)
		case turned:
			k.dogLeg(&a, to, most)
		case 20*to.Y.Abs() <= to.X:
			a.Ahead = clamp(to.X)
		default:
			a.Pivot = rules.ClampPivot(table.East.To(table.Bearing(table.Point{}, to)))
			a.Onward = clamp(to.Dist(table.Point{}))
		}
		if trial := a; k.Check(&trial) != rules.ErrSlowed {
			break
		}
	}
	return a
}

// dogLeg makes an Advance that ends facing the knob, and as near to an offset as its one pivot allows.
func (k *sketcher) dogLeg(a *rules.Action, to table.Point, most table.Length) {
	to = table.Point{}.Towards(to, min(most, to.Dist(table.Point{})))
	a.Pivot = rules.ClampPivot(k.u.Facing.To(k.g.Facing(k.u.At(to.X, to.Y), k.u.Facing)))
	heading := a.Pivot.Step(10 * table.Inch)
	a.Onward = 0
	if heading.Y != 0 {
		a.Onward = min(max(to.Y*10*table.Inch/heading.Y, 0), most) / 10 * 10
	}
	a.Ahead = min(max(to.X-a.Pivot.Step(a.Onward).X, 0), most-a.Onward) / 10 * 10
}

// sketchRoute makes a charge that goes straight to the ghost, pivots to its knob, and strikes the first enemy ahead.
func (k *sketcher) sketchRoute(pivotAt table.Point) {
	a := rules.Action{Verb: rules.Charge, Unit: k.i, Target: k.NearestEnemies(k.u.Centre)[0]}
	most := k.Allowance(&a, false)
	a.Ahead = min(max(k.u.Local(pivotAt).X/10*10, 0), most)
	halfway := k.u.Moved(a.Ahead, 0)
	a.Pivot = rules.ClampPivot(k.u.Facing.To(k.g.Facing(halfway.Centre, k.u.Facing)))
	turned, least := halfway.Turned(a.Pivot), table.MaxLength
	for j := range k.Units {
		if v := &k.Units[j]; v.Seat != k.u.Seat && v.Fielded() {
			if reach, touches := turned.Reach(v.Block); touches && reach < least {
				a.Target, least = j, reach
			}
		}
	}
	k.Draw(lane(turned, min(least, most-a.Ahead), 0))
	if a.Target != rules.None && (a.Ahead != 0 || a.Pivot != 0) {
		k.Action = k.ActionText(a)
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
	u, speed := k.u, k.u.Card.Speed
	switch tool {
	case "advance":
		fan := scene.Fan{
			Centre: u.Centre, From: u.Facing - rules.WidestPivot, To: u.Facing + rules.WidestPivot, Reach: speed,
		}
		k.Draw(fan.While(scene.Reach, func(p table.Point) bool {
			pivot := rules.ClampPivot(u.Facing.To(table.Bearing(u.Centre, p)))
			a := rules.Action{Unit: k.i, Verb: rules.Advance, Pivot: pivot, Onward: min(u.Centre.Dist(p), speed)}
			refusal := k.Check(&a)
			return refusal == nil || refusal == rules.ErrCrowded
		}))
	case "double":
		k.Draw(lane(u.Block, 2*speed, 0))
	case "back":
		k.Draw(lane(u.Block, -speed/2, 0))
	case "sidestep":
		k.Draw(lane(u.Block, 0, speed/2), lane(u.Block, 0, -speed/2))
	case "charge":
		fan := scene.Fan{Centre: rules.Champion(u.Block), From: u.Facing - 55, To: u.Facing + 55, Reach: 2 * speed}
		k.Draw(fan.While(scene.Reach, k.Field.Table.Contains))
	}
}
