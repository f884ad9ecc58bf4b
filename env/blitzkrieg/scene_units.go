package blitzkrieg

// How pointing at the table moves units one by one.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env/internal/scene"
	"github.com/sandtable/sandtable/env/internal/table"
)

// unitNamed returns the selected detachment's unit with an ID, or none.
func (k *sketcher) unitNamed(id string) int {
	for u := k.rosters[k.d].first; u < k.rosters[k.d].end; u++ {
		if k.unitID(u) == id && k.units[u].place != lost {
			return u
		}
	}
	return none
}

// carrierAt returns the carrier among some pieces that infantry have been dropped on, or none.
func (k *sketcher) carrierAt(u int, at point, pieces []scene.Piece) int {
	for _, p := range pieces {
		if v := k.unitNamed(p.ID); k.cards[u].class == infantry && k.cards[v].transport > 0 && p.At.Table().Within(at, 3*smallBase/2) {
			return v
		}
	}
	return none
}

// sketchEachUnit makes clauses of the units that have been dragged, in that order.
// The plan is a copy in which they stand where they were dropped, whether or not they may.
func (k *sketcher) sketchEachUnit(more bool) {
	plan, first, turner := k.clone(), k.rosters[k.d].first, k.unitNamed(k.eye.ID)
	var clauses []string
	for _, m := range k.g.Marks {
		if u := k.unitNamed(m.Handle); u != none {
			clauses, turner = append(clauses, k.drop(plan, u, k.pointOf(m))...), u
		}
	}
	if unit := &plan.units[turner]; k.cards[turner].class == engine {
		if unit.at != k.units[turner].at {
			unit.facing = table.Bearing(k.units[turner].at, unit.at)
		}
		if _, turned := k.g.Mark(scene.Turn); turned {
			unit.facing = k.g.Facing(unit.at, unit.facing)
			clauses = append(clauses, fmt.Sprintf("%d:face=%d", turner-first+1, unit.facing))
		}
		k.Pivot = &scene.Pivot{At: scene.At(unit.at), Facing: float64(unit.facing), Arm: scene.Span(2 * largeBase)}
	}
	k.Ghosts, k.Loose = plan.fannedOut(k.d), true
	if len(clauses) > 0 {
		k.Action = fmt.Sprintf("move %s %s%s", k.g.Card, strings.Join(clauses, " "), either(more, " more", ""))
	}
}

// drop puts a unit of a plan at a point, or aboard the carrier there, and returns the clauses that do so.
func (k *sketcher) drop(plan *state, u int, to point) (clauses []string) {
	first, from := k.rosters[k.d].first, plan.units[u].at
	say := func(format string, value any) { clauses = append(clauses, fmt.Sprintf("%d:"+format, u-first+1, value)) }
	carrier := k.carrierAt(u, to, plan.miniatures(k.d))
	if carrier != none && plan.rides(u, carrier) {
		return nil
	}
	if plan.units[u].place == aboard {
		from = either(from.Within(to, transfer), to, from.Towards(to, transfer))
		say("dismount=%v", from)
	}
	if carrier == none {
		plan.put(u, to)
		if from != to {
			say("%v", to)
		}
		return clauses
	}
	if at := plan.units[carrier].at; !from.Within(at, transfer) {
		say("%v", at.Towards(from, transfer-margin))
	}
	say("mount=%d", carrier-first+1)
	plan.board(u, carrier)
	return clauses
}

// fannedOut draws all of a detachment's units, with those that share a point side by side, so that each can be dragged.
func (s *state) fannedOut(d int) []scene.Piece {
	pieces := s.miniatures(d)
	for u := s.rosters[d].first; u < s.rosters[d].end; u++ {
		p := s.miniature(u)
		if place := s.units[u].place; place != aboard && place != entering || slices.ContainsFunc(pieces, func(q scene.Piece) bool { return q.ID == p.ID }) {
			continue
		}
		// They keep to the north if there is room, as the page hangs a detachment's tag to the south.
		north := s.table().Contains(s.units[u].at.Add(point{Y: near}))
		for _, offset := range honeycomb {
			at := s.units[u].at.Add(offset.Scale(2, 3))
			if (offset.Y >= 0 || !north) && s.table().Contains(at) && !slices.ContainsFunc(pieces, func(q scene.Piece) bool { return q.At.Table().Within(at, 2*smallBase) }) {
				p.At = scene.At(at)
				break
			}
		}
		pieces = append(pieces, p)
	}
	return pieces
}

// sketchPaths takes a click on a unit and then one for each of its waypoints, for any number of units.
func (k *sketcher) sketchPaths() {
	for _, p := range k.miniatures(k.d) {
		k.Targets = append(k.Targets, p.ID)
	}
	action, head, from := "", "", point{}
	for _, m := range k.g.Marks {
		if u := k.unitNamed(m.On); u != none {
			head, from = fmt.Sprintf(" %d:", u-k.rosters[k.d].first+1), k.units[u].at
			k.Draw(scene.Circle(scene.Range, scene.At(from), scene.Span(2*k.cards[u].radius)))
		} else if head != "" {
			k.Draw(scene.Line(scene.Path, scene.At(from), m.At).Of(k.seat))
			from = k.pointOf(m)
			action, head = action+head+from.String(), ";"
		}
	}
	k.Next = fmt.Sprint("point ", len(k.g.Marks))
	if action != "" {
		k.Action = "move " + k.g.Card + action + " more"
	}
}
