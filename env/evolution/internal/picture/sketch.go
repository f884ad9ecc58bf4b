package picture

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/scene"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A sketcher answers one gesture about one unit.
type sketcher struct {
	*State
	scene.Sketch
	g scene.Gesture
	u *rules.Unit
	// eye is where the unit's sight is drawn from, if anywhere.
	eye *table.Point
}

func (s *State) Sketch(g scene.Gesture) scene.Sketch {
	n, err := strconv.Atoi(g.Card)
	if err != nil || n < 1 || n > len(s.Units) || s.Units[n-1].Alive == 0 {
		return scene.Sketch{}
	}
	k := &sketcher{State: &State{s.Clone(), s.Menu}, g: g}
	k.u = &k.Units[n-1]
	if k.u.Present() {
		k.eye = &k.Members(k.u)[max(k.u.Leader, 0)].At
	}
	switch {
	case !g.Deciding || !s.called(k.u):
	case s.Phase == rules.Naming:
		k.sketchLeader()
	case s.Phase == rules.Placing || s.Phase == rules.Striking:
		k.sketchDice()
	default:
		k.sketchAction()
	}
	if k.eye != nil {
		k.drawSight(*k.eye)
	}
	return k.Sketch
}

// drawSight shades what the leader could not see from a point, and rings the unit's longest range.
func (k *sketcher) drawSight(at table.Point) {
	from, reach := k.Members(k.u)[max(k.u.Leader, 0)].Eye(), table.Length(0)
	from.At = at
	seen := scene.Seen(at, k.Table, func(p table.Point) bool {
		// What is seen is a model like itself.
		to := from
		to.At = p
		return k.Sight(from, to) != rules.Blocked
	})
	for _, m := range k.Members(k.u) {
		for _, w := range m.Weapons {
			reach = max(reach, w.Reach+m.Radius)
		}
	}
	k.DrawUnder(seen, scene.Disc(scene.Range, at, reach))
}

func (k *sketcher) allows(format string, args ...any) bool {
	_, _, _, err := k.Read(fmt.Sprintf(format, args...))
	return err == nil
}

// button adds a button, if the rules allow its action.
func (k *sketcher) button(label, format string, args ...any) {
	if k.allows(format, args...) {
		k.Button(label, format, args...)
	}
}

func (k *sketcher) offerActions() {
	u, id := k.u, cardID(k.u)
	const adjust = " Then drag single models, or the knob to turn them."
	switch acts := k.Phase == rules.Acting && k.ActsAtOnce(u); {
	case k.Phase == rules.Deploying:
		k.Offer("deploy", "Deploy", scene.Drag, "E3", "Click in your zone."+adjust)
		k.button("Leave it out", "withhold %s", id)
	case acts && u.Place == rules.Aboard:
		k.Offer("leave", "Dismount", scene.Drag, "E22", "Click beside the transport."+adjust)
	case acts || k.Phase == rules.Reacting:
		hint := "Drag the unit or click a place."
		if k.mayShoot() {
			hint += " Click an enemy to shoot."
		}
		k.Offer("move", "Move", scene.Drag, "E5", hint)
		if u.Alive > 1 {
			k.Offer("models", "Each model", scene.Drag, "E5",
				"Drag each model to its own place, and the dot before a vehicle to turn it.")
		}
		k.offerShots()
		if acts {
			k.Offer("charge", "Charge", scene.Pick, "E15", "Click the enemy to charge.")
		}
	default:
		k.button("Lose its actions", "activate %s", id)
	}
	if k.Phase == rules.Acting && slices.ContainsFunc(k.Members(u), func(m rules.Model) bool { return m.Readies }) {
		k.button("Ready", "ready %s", id)
	}
	for _, other := range k.Force(u.Side) {
		for _, m := range k.Members(&other) {
			if name := other.String(); m.Seats > 0 {
				if other.Alive > 1 {
					name = fmt.Sprintf("%s %v", m.Name, m.Ref())
				}
				k.button("Deploy aboard "+name, "deploy %s in %v", id, m.Ref())
				k.button("Board "+name, "board %s in %v", id, m.Ref())
			}
		}
	}
	k.button("Hold", "hold %s", id)
	k.button("Decline", "decline %s", id)
}

// mayShoot is false for a suppressed unit's reaction (E14).
func (k *sketcher) mayShoot() bool { return k.Phase != rules.Reacting || k.u.Suppressed == 0 }

// offerShots has a tool for the usual weapons, and one for each that a model could fire in their place.
func (k *sketcher) offerShots() {
	if !k.mayShoot() {
		return
	}
	const hint = "Put the Fire Zone anywhere in sight."
	k.Offer("shoot", "Shoot", scene.Aim, "E7", hint)
	var offered []*rules.Weapon
	for _, m := range k.Members(k.u) {
		for _, w := range m.Weapons[min(1, len(m.Weapons)):] {
			if !slices.Contains(offered, w) {
				offered = append(offered, w)
				k.Offer("shoot with "+w.Name, "…with "+w.Name, scene.Aim, "E7", hint)
			}
		}
	}
	if _, aimed := k.g.Mark(scene.Main); aimed && k.g.Tool == eachWeapon {
		k.Offer(eachWeapon, "Each weapon", scene.Pick, "E7", "Click a model to change its weapon or hold its fire.")
	} else if k.u.Alive > 1 {
		k.Offer(eachWeapon, "Each weapon", scene.Aim, "E7", "Put the Fire Zone first, and then choose for each model.")
	}
}

func (k *sketcher) sketchAction() {
	k.offerActions()
	main, marked := k.g.Mark(scene.Main)
	target, likeliest := k.ModelOf(main.On), ""
	if target != nil || k.Phase == rules.Reacting && len(k.g.Marks) == 0 && k.g.Tool == "" {
		likeliest = "shoot"
	}
	tool := k.Take(k.g.Tool, likeliest)
	if k.u.Present() && (k.g.Tool == "" || tool != "move" && tool != "models" && tool != eachWeapon) {
		k.targetEnemies()
	}
	switch with, shoots := strings.CutPrefix(tool, "shoot"); {
	case tool == eachWeapon && marked:
		k.sketchWeapons(main.At.Table())
	case tool == eachWeapon:
	case shoots && marked:
		at := main.At.Table()
		if target != nil && k.g.Tool == "" {
			at = target.At
		}
		k.Action = fmt.Sprintf("shoot %s at %v%s", cardID(k.u), at, with)
		if !k.allows("%s", k.Action) {
			k.Draw(scene.Disc(scene.Blast, at, k.ZoneRadius))
		}
	case tool == "charge" && target == nil:
		k.drawReach(k.Members(k.u)[0], k.u.Centre)
	case tool == "charge":
		k.sketchPlan(fmt.Sprintf("charge %s at %s", cardID(k.u), cardID(k.UnitOf(target))), "", 0)
	case tool != "" && !shoots:
		k.sketchMove(tool, main.At.Table(), marked)
		k.Simple = tool == "move" && k.g.Tool == "" && !hasFront(k.u.Cards[0])
	}
}

func (k *sketcher) targetEnemies() {
	for _, enemy := range k.Force(k.u.Side.Other()) {
		for _, m := range k.Members(&enemy) {
			k.Targets = append(k.Targets, m.Ref().String())
		}
	}
}

// drawReach shows where a model could go in a straight line from a point.
func (k *sketcher) drawReach(m rules.Model, from table.Point) {
	k.StandToMove(k.u)
	m.At = from
	k.Draw(scene.Around(from, k.RoadMove(m.Move)).While(scene.Reach, func(p table.Point) bool {
		return k.Table.Contains(p) && k.Affords(&m, p) && k.Passable(&m, p)
	}))
}

// sketchMove is for the tools that put the unit somewhere: deploy, leave, move and models.
func (k *sketcher) sketchMove(tool string, at table.Point, marked bool) {
	u, members := k.u, k.Members(k.u)
	verb, facing := "move", members[0].Facing
	switch tool {
	case "deploy":
		verb, facing = tool, k.Zones[u.Side].Facing
	case "leave":
		transport := k.Find(u.Carrier)
		verb, facing = tool, transport.Facing
		k.Draw(scene.Disc(scene.Reach, transport.At, transport.Radius+rules.DoorRange+2*u.Widest))
	default:
		marked = marked && tool == "move"
		if marked && !at.Within(u.Centre, table.Inch/2) {
			facing = table.Bearing(u.Centre, at)
		}
		if n := len(k.g.Marks); n > 0 && k.ModelOf(k.g.Marks[n-1].Handle) != nil {
			m := k.ModelOf(k.g.Marks[n-1].Handle)
			k.drawReach(*m, m.At)
		} else if tool == "move" {
			k.drawReach(members[0], u.Centre)
		}
	}
	head := verb + " " + cardID(u)
	switch {
	case marked:
		k.sketchPlan(head, fmt.Sprintf(" to %v", at), facing)
	case u.Present():
		k.StandToMove(u)
		k.adjust(head, "", slices.Clone(k.Plan), u.Centre, facing)
		k.Loose = tool == "models"
		if len(k.g.Marks) == 0 && !k.Loose {
			k.Ghosts = nil
		}
	}
}

// sketchPlan sketches an action in shorthand, with whatever the player has adjusted since.
func (k *sketcher) sketchPlan(head, place string, facing table.Angle) {
	k.Action = head + place
	if place != "" {
		k.Action += fmt.Sprintf(" facing %d", facing)
	}
	plan, ok := k.planOf(k.Action)
	if !ok {
		return
	}
	centre := rules.CentreOf(plan)
	if turned := k.g.Facing(centre, facing); turned != facing && place != "" {
		k.Action, facing = fmt.Sprintf("%s%s facing %d", head, place, turned), turned
		plan, ok = k.planOf(k.Action)
		if !ok {
			return
		}
	}
	k.adjust(head, k.Action, plan, centre, facing)
	k.Loose = k.u.Alive > 1
	if place == "" {
		k.Pivot = nil
	}
}

// adjust puts the models that were dragged where they were dropped. If any were,
// or there is no shorthand, the action names every model's path.
func (k *sketcher) adjust(head, shorthand string, plan []rules.Placement, centre table.Point, facing table.Angle) {
	u, members := k.u, k.Members(k.u)
	_, turned := k.g.Mark(scene.Turn)
	facing = k.g.Facing(centre, facing)
	var clauses []string
	var noses []scene.Piece
	byHand, arm := shorthand == "" && turned, table.Length(0)
	if u.Present() {
		k.StandToMove(u)
	}
	for i := range members {
		m, p := &members[i], &plan[i]
		if mark, ok := k.g.Mark(m.Ref().String()); ok {
			p.At, byHand = mark.At.Table(), true
		}
		if turned && (!u.Present() || k.TakesPart(m)) {
			p.Facing = facing
		}
		if mark, ok := k.g.Mark(noseID(m)); ok {
			p.Facing, byHand = table.Bearing(p.At, mark.At.Table()), true
		}
		if u.Alive > 1 && hasFront(m.Card) {
			noses = append(noses, k.nose(m, *p))
		}
		if !u.Present() || p.At != m.At || p.Facing != m.Facing {
			clauses = append(clauses, fmt.Sprintf("%d to %s facing %d", m.Number, k.route(m, p.At), p.Facing))
		}
		k.Ghosts, arm = append(k.Ghosts, k.miniature(u, i, *p)), max(arm, p.At.Dist(centre)+m.Radius)
	}
	if shorthand != "" || k.Tool == "models" {
		k.Ghosts = append(k.Ghosts, noses...)
	}
	if byHand && len(clauses) > 0 {
		k.Action = head + ": " + strings.Join(clauses, "; ")
	}
	k.Pivot = &scene.Pivot{At: scene.At(centre), Facing: float64(facing), Arm: scene.Span(arm)}
	k.eye = &plan[max(u.Leader, 0)].At
}

// route returns a model's waypoints: straight if that is allowed, or else by the
// shortest dog-leg that is. With neither, the rules say what is wrong with the straight way.
func (k *sketcher) route(m *rules.Model, to table.Point) string {
	if !k.u.Present() || !m.At.Within(to, m.Move) || k.Affords(m, to) && k.Passable(m, to) {
		return to.String()
	}
	middle, aside := m.At.Add(to).Scale(1, 2), table.Bearing(m.At, to)+90
	for off := table.Inch / 4; off < m.Move/2; off += table.Inch / 4 {
		for _, turn := range []table.Angle{0, 180, 45, 135, 225, 315} {
			via := *m
			via.At = middle.Add((aside + turn).Step(off))
			whole := m.At.Dist(via.At) + via.At.Dist(to)
			slowed := k.Slows(table.Segment{A: m.At, B: via.At}) || k.Slows(table.Segment{A: via.At, B: to})
			if whole <= m.Move/table.Length(1+cond.Int(slowed)) && k.Passable(m, via.At) && k.Passable(&via, to) {
				k.Draw(scene.Route(scene.Path, m.At, via.At, to).Of(k.u.Side))
				return via.At.String() + " " + to.String()
			}
		}
	}
	return to.String()
}

func (k *sketcher) sketchLeader() {
	k.Offer("lead", "Leader", scene.Pick, "E20", "Click the model that takes command.")
	k.Take()
	for _, m := range k.Members(k.u) {
		k.Targets = append(k.Targets, m.Ref().String())
	}
	if main, _ := k.g.Mark(scene.Main); k.ModelOf(main.On) != nil {
		k.Action = "lead " + main.On
	}
}

// sketchDice takes a click for each waiting die. Those not yet given out go as the menu's first entry has them.
func (k *sketcher) sketchDice() {
	v, words, hint := &k.Volley, strings.Fields(k.Menu()[0]), "Confirm, or cancel to start again."
	waiting := v.WaitingShots()
	for n, shot := range waiting {
		handle := fmt.Sprintf("die %d", n+1)
		if mark, _ := k.g.Mark(handle); k.ModelOf(mark.On) != nil {
			words[n+1] = mark.On
			continue
		}
		k.Next, hint = handle, fmt.Sprintf("Click a model for die %d of %d, or confirm these.", n+1, len(waiting))
		for t, seen := range v.Row(shot.Firer) {
			if seen != rules.Blocked {
				k.Targets = append(k.Targets, k.Models[v.Targets[t].Model].Ref().String())
			}
		}
		break
	}
	k.Offer("dice", "Give out dice", scene.Pick, rules.PhaseVerbs[k.Phase].Rule, hint)
	k.Take()
	k.Action, k.eye = strings.Join(words, " "), nil
}
