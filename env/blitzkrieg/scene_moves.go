package blitzkrieg

// How pointing at the table moves a detachment.

import (
	"fmt"
	"strings"

	"github.com/sandtable/sandtable/env/internal/scene"
	"github.com/sandtable/sandtable/env/internal/table"
)

// sketchFlight takes a click for where the flyers stop, and perhaps one for where they come from.
func (k *sketcher) sketchFlight() {
	k.Offer("fly", "Fly", scene.Aim, "C13", "Click where they stop to shoot, and then the edge that they come from.")
	k.Offer("each", "Each flyer", scene.Aim, "C13", "For each flyer in turn, click where it stops and then the edge that it comes from.")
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
	k.act("fly %s %v %v", k.g.Card, k.nearestOn(wholeRim, from), k.at)
	k.Draw(scene.Circle(scene.Range, scene.At(k.at), scene.Span(k.rosters[k.d].reach)))
}

// sketchRuns takes two clicks for each flyer that is ready.
func (k *sketcher) sketchRuns() {
	marks, ready, action := k.g.Marks, k.readyFlyers(k.d), "fly "+k.g.Card
	for n := range mostFlyers {
		if !ready.has(n) {
			continue
		}
		if len(marks) < 2 {
			k.Next = fmt.Sprint("point ", len(k.g.Marks))
			return
		}
		from, to := k.nearestOn(wholeRim, k.pointOf(marks[1])), k.pointOf(marks[0])
		k.Draw(scene.Line(scene.Path, scene.At(from), scene.At(to)).Of(k.seat))
		action, marks = fmt.Sprintf("%s %d:%v;%v", action, n+1, from, to), marks[2:]
	}
	k.Action = action
}

func (k *sketcher) sketchMove() {
	id, hint := k.g.Card, "Drag the detachment or click a place. Then drag any unit by itself."
	if k.ask == askAssault {
		k.Offer("charge", "Charge", scene.Pick, "C6", "Click the enemy to charge.")
		k.Offer("close", "Close", scene.Pick, "C6", "Click the enemy to close on, for a firefight.")
	} else {
		k.Offer("move", "Move", scene.Drag, "C4", hint)
		if k.has(func(_ *card, u unit) bool { return u.place == aboard }) {
			k.Offer("dismount", "Move, then dismount", scene.Drag, "C4", hint)
		}
		if k.has(func(c *card, _ unit) bool { return c.transport > 0 }) && k.has(func(c *card, u unit) bool { return c.class == infantry && u.place == standing }) {
			k.Offer("mount", "Mount, then move", scene.Drag, "C4", hint)
		}
	}
	const each = "Drag units in the order that they move: infantry on to a carrier to mount, or from beside it to dismount."
	k.Offer("units", "Each unit", scene.Drag, "C4", each)
	k.Offer("some", "Some units first", scene.Drag, "C4", each+" The rest may move afterwards.")
	k.Offer("path", "Waypoints", scene.Aim, "C4", "Click a unit, and then each point of its path. The rest may move afterwards.")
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
	mover := none
	for u := k.rosters[k.d].first; u < k.rosters[k.d].end; u++ {
		if n := len(k.g.Marks); k.mobile(u) && (mover == none || n > 0 && k.g.Marks[n-1].Handle == k.unitID(u)) {
			mover = u
		}
	}
	if mover == none {
		return
	}
	from, reach := k.units[mover].at, either(k.ask == askAssault, k.chargeAllowance(mover, false), k.allowance(mover, false))
	k.Draw(scene.Around(from, max(reach-k.units[mover].spent, 0)).While(scene.Reach, func(p point) bool {
		_, blocked := k.clearance(mover, table.Segment{A: from, B: p})
		return !blocked && k.table().Contains(p)
	}))
}

// adjust shows where the action so far leaves each unit. If any has been dragged
// from there, or a war engine turned, the action becomes a clause for each.
func (k *sketcher) adjust(head string) {
	a, refusal := k.read(k.Action)
	if refusal != nil {
		return
	}
	after := k.foresee(a)
	k.Ghosts = after.miniatures(k.d)
	if len(k.Ghosts) == 0 {
		return
	}
	k.eye, k.Loose = &k.Ghosts[0], k.Tool != "mount" && k.Tool != "dismount"
	_, byHand := k.g.Mark(scene.Turn)
	for i, ghost := range k.Ghosts {
		if m, dragged := k.g.Mark(ghost.ID); dragged {
			unit := &after.units[k.unitNamed(ghost.ID)]
			unit.at, unit.flags = k.pointOf(m), unit.flags|stirred
			k.Ghosts[i].At, byHand = scene.At(unit.at), true
		}
	}
	if k.rosters[k.d].class == engine {
		for i, ghost := range k.Ghosts {
			unit := &after.units[k.unitNamed(ghost.ID)]
			unit.facing = k.g.Facing(k.eye.At.Table(), unit.facing)
			k.Ghosts[i].Facing = float64(unit.facing)
		}
		k.Pivot = &scene.Pivot{At: k.eye.At, Facing: k.eye.Facing, Arm: scene.Span(2 * largeBase)}
	}
	if clauses := k.clausesTo(after); byHand && k.Loose && len(clauses) > 0 {
		k.Action = head + " " + strings.Join(clauses, " ")
	}
}

// clausesTo returns the clauses that take each ghost's unit straight to where it is in a plan.
func (k *sketcher) clausesTo(plan *state) (clauses []string) {
	// last is the clauses that need the other units in their places.
	var last []string
	r := &k.rosters[k.d]
	for _, ghost := range k.Ghosts {
		u := k.unitNamed(ghost.ID)
		to, n, placed := &plan.units[u], u-r.first+1, k.units[u].place == away
		if carrier := k.carrierAt(u, to.at, k.Ghosts); carrier != none && placed {
			last = append(last, fmt.Sprintf("%d:mount=%d", n, carrier-r.first+1))
		} else if placed || to.is(stirred) && to.at != k.units[u].at {
			clauses = append(clauses, fmt.Sprintf("%d:%v", n, to.at))
		}
		if r.class == engine && (placed || k.mobile(u)) {
			last = append(last, fmt.Sprintf("%d:face=%d", n, to.facing))
		}
	}
	return append(clauses, last...)
}
