package picture

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sandtable/sandtable/env/blitzkrieg/internal/rules"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/scene"
	"github.com/sandtable/sandtable/env/kit/table"
)

// unitNamed returns the selected detachment's unit with an ID, or none.
func (k *sketcher) unitNamed(id string) int {
	for u := k.Rosters[k.d].First; u < k.Rosters[k.d].End; u++ {
		if k.UnitID(u) == id && k.Units[u].Place != rules.Lost {
			return u
		}
	}
	return rules.None
}

// carrierAt returns the carrier among some pieces that infantry have been dropped on, or none.
func (k *sketcher) carrierAt(u int, at table.Point, pieces []scene.Piece) int {
	for v, c := range k.Cards {
		if k.Cards[u].Class == rules.Infantry && c.Transport > 0 &&
			slices.ContainsFunc(pieces, func(p scene.Piece) bool {
				return p.ID == k.UnitID(v) && p.At.Table().Within(at, 3*rules.SmallBase/2)
			}) {
			return v
		}
	}
	return rules.None
}

// sketchEachUnit makes clauses of the units that have been dragged, in that order.
// The plan is a copy in which they stand where they were dropped, whether or not they may.
func (k *sketcher) sketchEachUnit(more bool) {
	plan, first, turner := &State{k.Clone()}, k.Rosters[k.d].First, k.unitNamed(k.eye.ID)
	var clauses []string
	for _, m := range k.g.Marks {
		if u := k.unitNamed(m.Handle); u != rules.None {
			clauses, turner = append(clauses, k.drop(plan, u, k.pointOf(m))...), u
		}
	}
	if unit := &plan.Units[turner]; k.Cards[turner].Class == rules.Engine {
		if unit.At != k.Units[turner].At {
			unit.Facing = table.Bearing(k.Units[turner].At, unit.At)
		}
		if _, turned := k.g.Mark(scene.Turn); turned {
			unit.Facing = k.g.Facing(unit.At, unit.Facing)
			clauses = append(clauses, fmt.Sprintf("%d:face=%d", turner-first+1, unit.Facing))
		}
		k.Pivot = &scene.Pivot{
			At: scene.At(unit.At), Facing: float64(unit.Facing), Arm: scene.Span(2 * rules.LargeBase),
		}
	}
	k.Ghosts, k.Loose = plan.fannedOut(k.d), true
	if len(clauses) > 0 {
		k.Action = fmt.Sprintf("move %s %s%s", k.g.Card, strings.Join(clauses, " "), cond.If(more, " more", ""))
	}
}

// drop puts a unit of a plan at a point, or aboard the carrier there, and returns the clauses that do so.
func (k *sketcher) drop(plan *State, u int, to table.Point) (clauses []string) {
	first, from := k.Rosters[k.d].First, plan.Units[u].At
	say := func(format string, value any) { clauses = append(clauses, fmt.Sprintf("%d:"+format, u-first+1, value)) }
	var friends []scene.Piece
	for d := k.Sides[k.ToPlay].First; d < k.Sides[k.ToPlay].End; d++ {
		friends = append(friends, plan.miniatures(d)...)
	}
	carrier := k.carrierAt(u, to, friends)
	if carrier != rules.None && plan.Rides(u, carrier) {
		return nil
	}
	if plan.Units[u].Place == rules.Aboard {
		from = cond.If(from.Within(to, rules.Transfer), to, from.Towards(to, rules.Transfer))
		say("dismount=%v", from)
	}
	if carrier == rules.None {
		plan.Put(u, to)
		if from != to {
			say("%v", to)
		}
		return clauses
	}
	if at := plan.Units[carrier].At; !from.Within(at, rules.Transfer) {
		say("%v", at.Towards(from, rules.Transfer-rules.Margin))
	}
	say("mount=%s", cond.If(k.Owners[carrier] == k.d, strconv.Itoa(carrier-first+1), k.UnitID(carrier)))
	plan.Board(u, carrier)
	return clauses
}

// fannedOut draws all of a detachment's units, with those that share a point side by side, so that each can be dragged.
func (s *State) fannedOut(d int) []scene.Piece {
	pieces := s.miniatures(d)
	for u := s.Rosters[d].First; u < s.Rosters[d].End; u++ {
		p := s.miniature(u)
		if place := s.Units[u].Place; place != rules.Aboard && place != rules.Entering ||
			slices.ContainsFunc(pieces, func(q scene.Piece) bool { return q.ID == p.ID }) {
			continue
		}
		// They keep to the north if there is room, as the page hangs a detachment's tag to the south.
		north := s.Table.Contains(s.Units[u].At.Add(table.Point{Y: rules.Near}))
		for _, offset := range rules.FormationOffsets {
			at := s.Units[u].At.Add(offset.Scale(2, 3))
			if (offset.Y >= 0 || !north) && s.Table.Contains(at) && !slices.ContainsFunc(pieces,
				func(q scene.Piece) bool { return q.At.Table().Within(at, 2*rules.SmallBase) }) {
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
	action, head, from := "", "", table.Point{}
	for _, m := range k.g.Marks {
		if u := k.unitNamed(m.On); u != rules.None {
			head, from = fmt.Sprintf(" %d:", u-k.Rosters[k.d].First+1), k.Units[u].At
			k.Draw(scene.Disc(scene.Range, from, 2*k.Cards[u].Radius))
		} else if head != "" {
			k.Draw(scene.Line(scene.Path, scene.At(from), m.At).Of(k.ToPlay))
			from = k.pointOf(m)
			action, head = action+head+from.String(), ";"
		}
	}
	k.Next = fmt.Sprint("point ", len(k.g.Marks))
	if action != "" {
		k.Action = "move " + k.g.Card + action + " more"
	}
}
