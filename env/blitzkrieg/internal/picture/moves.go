package picture

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/scene"
	"github.com/sandtable/sandtable/env/kit/table"
)

// sketchFlight takes a click for where the flyers stop, and perhaps one for where they come from.
func (k *sketcher) sketchFlight() {
	k.Offer("fly", "Fly", scene.Aim, "C13", "Click where they stop to shoot, and then the edge that they come from.")
	k.Offer("each", "Each flyer", scene.Aim, "C13",
		"Click where the first stops and the edge that it comes from, and then where each other stops.")
	if k.CanUnload(k.d) {
		k.Offer("unload", "Fly and unload", scene.Aim, "C13",
			"Click where they stop to set their cargo down, and then the edge that they come from.")
	}
	if k.Take(k.g.Tool) == "each" {
		k.sketchRuns()
		return
	}
	if !k.marked {
		return
	}
	k.Next = "entry"
	from := k.at
	if entry, ok := k.g.Mark(k.Next); ok {
		from = k.pointOf(entry)
	}
	k.act("fly %s %v %v%s", k.g.Card, k.NearestOn(rules.WholeRim, from), k.at,
		cond.If(k.Tool == "unload", " unload", ""))
	k.Draw(scene.Disc(scene.Range, k.at, k.Rosters[k.d].Reach))
}

// sketchRuns takes two clicks for the first flyer that is ready, and one for each other, which flies parallel to it.
func (k *sketcher) sketchRuns() {
	marks, ready, action := k.g.Marks, k.ReadyFlyers(k.d), "fly "+k.g.Card
	k.Next = fmt.Sprint("point ", len(marks))
	if len(marks) < 2 {
		return
	}
	direction := k.pointOf(marks[0]).Sub(k.NearestOn(rules.WholeRim, k.pointOf(marks[1])))
	stops := slices.Concat(marks[:1], marks[2:])
	for n := range rules.MostFlyers {
		if !ready.Has(n) {
			continue
		}
		if len(stops) == 0 {
			return
		}
		to := k.pointOf(stops[0])
		from := k.EdgeBehind(to, direction)
		k.Draw(scene.Route(scene.Path, from, to).Of(k.ToPlay))
		action, stops = fmt.Sprintf("%s %d:%v;%v", action, n+1, from, to), stops[1:]
	}
	k.Action = action
}

func (k *sketcher) sketchMove() {
	id, hint := k.g.Card, "Drag the detachment or click a place. Then drag any unit by itself."
	if k.Ask == rules.AskAssault {
		k.Offer("charge", "Charge", scene.Pick, "C6", "Click the enemy to charge.")
		k.Offer("close", "Close", scene.Pick, "C6", "Click the enemy to close on, for a firefight.")
	} else {
		k.Offer("move", "Move", scene.Drag, "C4", hint)
		if k.has(func(_ *rules.Card, u rules.Unit) bool { return u.Place == rules.Aboard }) {
			k.Offer("dismount", "Move, then dismount", scene.Drag, "C4", hint)
		}
		if k.has(func(c *rules.Card, _ rules.Unit) bool { return c.Transport > 0 }) && k.has(
			func(c *rules.Card, u rules.Unit) bool { return c.Class == rules.Infantry && u.Place == rules.Standing }) {
			k.Offer("mount", "Mount, then move", scene.Drag, "C4", hint)
		}
	}
	for host := range k.Rosters {
		k.button("Board "+k.called(host), "board "+id+" "+k.Rosters[host].ID)
	}
	const each = "Drag units in the order that they move: infantry on to a carrier to mount, " +
		"or from beside it to dismount."
	k.Offer("units", "Each unit", scene.Drag, "C4", each)
	k.Offer("some", "Some units first", scene.Drag, "C4", each+" The rest may move afterwards.")
	k.Offer("path", "Waypoints", scene.Aim, "C4",
		"Click a unit, and then each point of its path. The rest may move afterwards.")
	k.drawReach()
	switch tool := k.Take(k.g.Tool); tool {
	case "charge", "close":
		k.target(k.d)
		k.act("%s %s %s", tool, id, k.on)
	case "units", "some":
		k.sketchEachUnit(tool == "some")
		return
	case "path":
		k.sketchPaths()
		return
	default:
		k.act("move %s %v %s", id, k.at, strings.TrimPrefix(tool, "move"))
	}
	k.adjust("move " + id)
}

// drawReach shows where the unit last dragged, or else the first that can move, could go in a straight line.
func (k *sketcher) drawReach() {
	mover := rules.None
	for u := k.Rosters[k.d].First; u < k.Rosters[k.d].End; u++ {
		if n := len(k.g.Marks); k.Mobile(u) && (mover == rules.None || n > 0 && k.g.Marks[n-1].Handle == k.UnitID(u)) {
			mover = u
		}
	}
	if mover == rules.None {
		return
	}
	from := k.Units[mover].At
	reach := cond.If(k.Ask == rules.AskAssault, k.ChargeAllowance(mover, false), k.Allowance(mover, false))
	k.Draw(scene.Around(from, max(reach-k.Units[mover].Spent, 0)).While(scene.Reach, func(p table.Point) bool {
		_, blocked := k.Clearance(mover, table.Segment{A: from, B: p})
		return !blocked && k.Table.Contains(p)
	}))
}

// adjust shows where the action so far leaves each unit. If any has been dragged
// from there, or a war engine turned, the action becomes a clause for each.
func (k *sketcher) adjust(head string) {
	a, refusal := k.Read(k.Action)
	if refusal != nil {
		return
	}
	after := &State{k.Foresee(a)}
	k.Ghosts = after.miniatures(k.d)
	if len(k.Ghosts) == 0 {
		return
	}
	k.eye, k.Loose = &k.Ghosts[0], k.Tool != "mount" && k.Tool != "dismount"
	_, byHand := k.g.Mark(scene.Turn)
	for i, ghost := range k.Ghosts {
		if m, dragged := k.g.Mark(ghost.ID); dragged {
			unit := &after.Units[k.unitNamed(ghost.ID)]
			unit.At, unit.Flags = k.pointOf(m), unit.Flags|rules.Moved
			k.Ghosts[i].At, byHand = scene.At(unit.At), true
		}
	}
	if k.Rosters[k.d].Class == rules.Engine {
		for i, ghost := range k.Ghosts {
			unit := &after.Units[k.unitNamed(ghost.ID)]
			unit.Facing = k.g.Facing(k.eye.At.Table(), unit.Facing)
			k.Ghosts[i].Facing = float64(unit.Facing)
		}
		k.Pivot = &scene.Pivot{At: k.eye.At, Facing: k.eye.Facing, Arm: scene.Span(2 * rules.LargeBase)}
	}
	if clauses := k.clausesTo(after); byHand && k.Loose && len(clauses) > 0 {
		k.Action = head + " " + strings.Join(clauses, " ")
	}
}

// clausesTo returns the clauses that take each ghost's unit straight to where it is in a plan.
func (k *sketcher) clausesTo(plan *State) (clauses []string) {
	// last is the clauses that need the other units in their places.
	var last []string
	r := &k.Rosters[k.d]
	for _, ghost := range k.Ghosts {
		u := k.unitNamed(ghost.ID)
		to, n, placed := &plan.Units[u], u-r.First+1, k.Units[u].Place == rules.Away
		if carrier := k.carrierAt(u, to.At, k.Ghosts); carrier != rules.None && placed {
			last = append(last, fmt.Sprintf("%d:mount=%d", n, carrier-r.First+1))
		} else if placed || to.Is(rules.Moved) && to.At != k.Units[u].At {
			clauses = append(clauses, fmt.Sprintf("%d:%v", n, to.At))
		}
		if r.Class == rules.Engine && (placed || k.Mobile(u)) {
			last = append(last, fmt.Sprintf("%d:face=%d", n, to.Facing))
		}
	}
	return append(clauses, last...)
}
