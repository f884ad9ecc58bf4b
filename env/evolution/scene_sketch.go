package evolution

// How pointing at the table makes action text.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sandtable/sandtable/env/internal/scene"
	"github.com/sandtable/sandtable/env/internal/table"
)

// A sketcher answers one gesture about one unit.
type sketcher struct {
	*state
	scene.Sketch
	g scene.Gesture
	u *unit
	// eye is where the unit's sight is drawn from, if anywhere.
	eye *point
}

func (s *state) Sketch(g scene.Gesture) scene.Sketch {
	n, err := strconv.Atoi(g.Card)
	if err != nil || n < 1 || n > len(s.units) || s.units[n-1].alive == 0 {
		return scene.Sketch{}
	}
	k := &sketcher{state: s.Copy(nil).(*state), g: g}
	if k.u = &k.units[n-1]; k.u.present() {
		k.eye = &k.members(k.u)[max(k.u.leader, 0)].at
	}
	switch {
	case !g.Deciding || !s.called(k.u):
	case s.phase == naming:
		k.sketchLeader()
	case s.phase == placing || s.phase == striking:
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
func (k *sketcher) drawSight(at point) {
	from, reach := k.members(k.u)[max(k.u.leader, 0)].eye(), length(0)
	from.at = at
	seen := scene.Around(at, k.table.Max.Dist(point{})).While(scene.Sight, func(p point) bool {
		return k.table.Grow(inch).Contains(p) && k.sight(from, eye{at: p, through: from.through}) != blocked
	})
	for _, m := range k.members(k.u) {
		for _, w := range m.weapons {
			reach = max(reach, w.reach+m.radius)
		}
	}
	k.Shapes = slices.Insert(k.Shapes, 0, seen, scene.Circle(scene.Range, scene.At(at), scene.Span(reach)))
}

func (k *sketcher) allows(format string, args ...any) bool {
	_, _, _, err := k.read(fmt.Sprintf(format, args...))
	return err == nil
}

// button adds a button, if the rules allow its action.
func (k *sketcher) button(label, format string, args ...any) {
	if k.allows(format, args...) {
		k.Button(label, format, args...)
	}
}

func (k *sketcher) offerActions() {
	u, id := k.u, k.u.cardID()
	const adjust = " Then drag single models, or the knob to turn them."
	switch acts := k.phase == acting && k.actsAtOnce(u); {
	case k.phase == deploying:
		k.Offer("deploy", "Deploy", scene.Drag, "E3", "Click in your zone."+adjust)
		k.button("Leave it out", "withhold %s", id)
	case acts && u.place == aboard:
		k.Offer("leave", "Dismount", scene.Drag, "E22", "Click beside the transport."+adjust)
	case acts || k.phase == reacting:
		hint := "Drag the unit or click a place."
		if k.mayShoot() {
			hint += " Click an enemy to shoot."
		}
		k.Offer("move", "Move", scene.Drag, "E5", hint)
		if u.alive > 1 {
			k.Offer("models", "Each model", scene.Drag, "E5", "Drag each model to its own place, and the dot before a vehicle to turn it.")
		}
		k.offerShots()
		if acts {
			k.Offer("charge", "Charge", scene.Pick, "E15", "Click the enemy to charge.")
		}
	default:
		k.button("Lose its actions", "activate %s", id)
	}
	if k.phase == acting && slices.ContainsFunc(k.members(u), func(m model) bool { return m.readies }) {
		k.button("Ready", "ready %s", id)
	}
	for _, other := range k.force(u.side) {
		for _, m := range k.members(&other) {
			if name := other.String(); m.seats > 0 {
				if other.alive > 1 {
					name = fmt.Sprintf("%s %v", m.name, m.ref())
				}
				k.button("Deploy aboard "+name, "deploy %s in %v", id, m.ref())
				k.button("Board "+name, "board %s in %v", id, m.ref())
			}
		}
	}
	k.button("Hold", "hold %s", id)
	k.button("Decline", "decline %s", id)
}

// mayShoot is false for a suppressed unit's reaction (E14).
func (k *sketcher) mayShoot() bool { return k.phase != reacting || k.u.pinned == 0 }

// offerShots has a tool for the usual weapons, and one for each that a model could fire in their place.
func (k *sketcher) offerShots() {
	if !k.mayShoot() {
		return
	}
	const hint = "Put the Fire Zone anywhere in sight."
	k.Offer("shoot", "Shoot", scene.Aim, "E7", hint)
	var offered []*weapon
	for _, m := range k.members(k.u) {
		for _, w := range m.weapons[min(1, len(m.weapons)):] {
			if !slices.Contains(offered, w) {
				offered = append(offered, w)
				k.Offer("shoot with "+w.name, "…with "+w.name, scene.Aim, "E7", hint)
			}
		}
	}
	if _, aimed := k.g.Mark(scene.Main); aimed && k.g.Tool == eachWeapon {
		k.Offer(eachWeapon, "Each weapon", scene.Pick, "E7", "Click a model to change its weapon or hold its fire.")
	} else if k.u.alive > 1 {
		k.Offer(eachWeapon, "Each weapon", scene.Aim, "E7", "Put the Fire Zone first, and then choose for each model.")
	}
}

func (k *sketcher) sketchAction() {
	k.offerActions()
	main, marked := k.g.Mark(scene.Main)
	target, likeliest := k.modelOf(main.On), ""
	if target != nil || k.phase == reacting && len(k.g.Marks) == 0 && k.g.Tool == "" {
		likeliest = "shoot"
	}
	tool := k.Take(k.g.Tool, likeliest)
	if k.u.present() && (k.g.Tool == "" || tool != "move" && tool != "models" && tool != eachWeapon) {
		k.targetEnemies()
	}
	switch with, shoots := strings.CutPrefix(tool, "shoot"); {
	case tool == eachWeapon && marked:
		k.sketchWeapons(main.At.Table())
	case tool == eachWeapon:
	case shoots && marked:
		at := main.At.Table()
		if target != nil && k.g.Tool == "" {
			at = target.at
		}
		k.Action = fmt.Sprintf("shoot %s at %v%s", k.u.cardID(), at, with)
		if !k.allows("%s", k.Action) {
			k.Draw(scene.Circle(scene.Blast, scene.At(at), scene.Span(zoneRadius)))
		}
	case tool == "charge" && target == nil:
		k.drawReach(k.members(k.u)[0], k.u.centre)
	case tool == "charge":
		k.sketchPlan(fmt.Sprintf("charge %s at %s", k.u.cardID(), k.unitOf(target).cardID()), "", 0)
	case tool != "" && !shoots:
		k.sketchMove(tool, main.At.Table(), marked)
	}
}

func (k *sketcher) targetEnemies() {
	for _, enemy := range k.force(k.u.side.Other()) {
		for _, m := range k.members(&enemy) {
			k.Targets = append(k.Targets, m.ref().String())
		}
	}
}

// drawReach shows where a model could go in a straight line from a point.
func (k *sketcher) drawReach(m model, from point) {
	k.standToMove(k.u)
	m.at = from
	k.Draw(scene.Around(from, m.move).While(scene.Reach, func(p point) bool {
		return k.table.Contains(p) && k.affords(&m, p) && k.passable(&m, p)
	}))
}

// sketchMove is for the tools that put the unit somewhere: deploy, leave, move and models.
func (k *sketcher) sketchMove(tool string, at point, marked bool) {
	u, members := k.u, k.members(k.u)
	verb, facing := "move", members[0].facing
	switch tool {
	case "deploy":
		verb, facing = tool, forward(u.side)
	case "leave":
		transport := k.find(u.carrier)
		verb, facing = tool, transport.facing
		k.Draw(scene.Circle(scene.Reach, scene.At(transport.at), scene.Span(transport.radius+doorRange+2*u.widest)))
	default:
		if marked = marked && tool == "move"; marked && !at.Within(u.centre, inch/2) {
			facing = table.Bearing(u.centre, at)
		}
		if n := len(k.g.Marks); n > 0 && k.modelOf(k.g.Marks[n-1].Handle) != nil {
			m := k.modelOf(k.g.Marks[n-1].Handle)
			k.drawReach(*m, m.at)
		} else if tool == "move" {
			k.drawReach(members[0], u.centre)
		}
	}
	head := verb + " " + u.cardID()
	switch {
	case marked:
		k.sketchPlan(head, fmt.Sprintf(" to %v", at), facing)
	case u.present():
		k.standToMove(u)
		k.adjust(head, "", slices.Clone(k.plan), u.centre, facing)
		if k.Loose = tool == "models"; len(k.g.Marks) == 0 && !k.Loose {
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
	centre := centreOf(plan)
	if turned := k.g.Facing(centre, facing); turned != facing && place != "" {
		k.Action, facing = fmt.Sprintf("%s%s facing %d", head, place, turned), turned
		if plan, ok = k.planOf(k.Action); !ok {
			return
		}
	}
	k.adjust(head, k.Action, plan, centre, facing)
	if k.Loose = k.u.alive > 1; place == "" {
		k.Pivot = nil
	}
}

// adjust puts the models that were dragged where they were dropped. If any were,
// or there is no shorthand, the action names every model's path.
func (k *sketcher) adjust(head, shorthand string, plan []placement, centre point, facing table.Angle) {
	u, members := k.u, k.members(k.u)
	_, turned := k.g.Mark(scene.Turn)
	facing = k.g.Facing(centre, facing)
	var clauses []string
	var noses []scene.Piece
	byHand, arm := shorthand == "" && turned, length(0)
	if u.present() {
		k.standToMove(u)
	}
	for i := range members {
		m, p := &members[i], &plan[i]
		if mark, ok := k.g.Mark(m.ref().String()); ok {
			p.at, byHand = mark.At.Table(), true
		}
		if turned && (!u.present() || k.takesPart(m)) {
			p.facing = facing
		}
		if mark, ok := k.g.Mark(m.noseID()); ok {
			p.facing, byHand = table.Bearing(p.at, mark.At.Table()), true
		}
		if u.alive > 1 && m.hasFront() {
			noses = append(noses, k.nose(m, *p))
		}
		if !u.present() || p.at != m.at || p.facing != m.facing {
			clauses = append(clauses, fmt.Sprintf("%d to %s facing %d", m.number, k.route(m, p.at), p.facing))
		}
		k.Ghosts, arm = append(k.Ghosts, k.miniature(u, i, *p)), max(arm, p.at.Dist(centre)+m.radius)
	}
	if shorthand != "" || k.Tool == "models" {
		k.Ghosts = append(k.Ghosts, noses...)
	}
	if byHand && len(clauses) > 0 {
		k.Action = head + ": " + strings.Join(clauses, "; ")
	}
	k.Pivot = &scene.Pivot{At: scene.At(centre), Facing: float64(facing), Arm: scene.Span(arm)}
	k.eye = &plan[max(u.leader, 0)].at
}

// route returns a model's waypoints: straight if that is allowed, or else by the
// shortest dog-leg that is. With neither, the rules say what is wrong with the straight way.
func (k *sketcher) route(m *model, to point) string {
	if !k.u.present() || !m.at.Within(to, m.move) || k.affords(m, to) && k.passable(m, to) {
		return to.String()
	}
	middle, aside := m.at.Add(to).Scale(1, 2), table.Bearing(m.at, to)+90
	for off := inch / 4; off < m.move/2; off += inch / 4 {
		for _, turn := range []table.Angle{0, 180, 45, 135, 225, 315} {
			via := *m
			via.at = middle.Add((aside + turn).Step(off))
			whole := m.at.Dist(via.at) + via.at.Dist(to)
			slowed := k.slows(table.Segment{A: m.at, B: via.at}) || k.slows(table.Segment{A: via.at, B: to})
			if whole <= m.move/length(1+bit(slowed)) && k.passable(m, via.at) && k.passable(&via, to) {
				k.Draw(scene.Line(scene.Path, scene.At(m.at), scene.At(via.at), scene.At(to)).Of(k.u.side))
				return via.at.String() + " " + to.String()
			}
		}
	}
	return to.String()
}

func (k *sketcher) sketchLeader() {
	k.Offer("lead", "Leader", scene.Pick, "E20", "Click the model that takes command.")
	k.Take()
	for _, m := range k.members(k.u) {
		k.Targets = append(k.Targets, m.ref().String())
	}
	if main, _ := k.g.Mark(scene.Main); k.modelOf(main.On) != nil {
		k.Action = "lead " + main.On
	}
}

// sketchDice takes a click for each waiting die. Those not yet given out go as the menu's first entry has them.
func (k *sketcher) sketchDice() {
	v, words, hint := &k.volley, strings.Fields(k.Text(0)), "Confirm, or cancel to start again."
	waiting := v.waitingShots()
	for n, shot := range waiting {
		handle := fmt.Sprintf("die %d", n+1)
		if mark, _ := k.g.Mark(handle); k.modelOf(mark.On) != nil {
			words[n+1] = mark.On
			continue
		}
		k.Next, hint = handle, fmt.Sprintf("Click a model for die %d of %d, or confirm these.", n+1, len(waiting))
		for t, seen := range v.row(shot.firer) {
			if seen != blocked {
				k.Targets = append(k.Targets, k.models[v.targets[t].model].ref().String())
			}
		}
		break
	}
	k.Offer("dice", "Give out dice", scene.Pick, phaseVerbs[k.phase].rule, hint)
	k.Take()
	k.Action, k.eye = strings.Join(words, " "), nil
}
