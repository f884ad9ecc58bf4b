package web

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// measurements are a scene as someone with a tape measure reads it.
type measurements struct{ scene.Scene }

// measure returns none for a game that is played by text.
func measure(view env.State) measurements {
	if drawn := sceneOf(view); drawn != nil {
		return measurements{*drawn}
	}
	return measurements{}
}

// aims says where an action's templates go, and what modifies its rolls.
func aims(view env.State, trace *scene.Trace) []string {
	if trace == nil {
		return nil
	}
	var words []string
	for _, shape := range trace.Shapes {
		if shape.Style == scene.Blast && shape.Radius > 0 {
			s := measure(view)
			centre := s.Place(shape.Points[0])
			words = append(words, fmt.Sprintf("It strikes within %.1f%s of the point %s", shape.Radius, s.Unit, centre))
		}
	}
	return append(words, trace.Notes...)
}

// A change is one thing to do on a real table: to a piece, a unit's markers, or a feature.
type change struct {
	Unit  string   `json:"unit"`
	Seat  env.Seat `json:"seat"`
	Piece string   `json:"piece,omitempty"`
	Words string   `json:"words"`
	// From and To are where the piece stood and stands, if on the table.
	From *scene.Point `json:"from,omitempty"`
	To   *scene.Point `json:"to,omitempty"`
}

// changes says how to bring a real table from one view to the next, unit by unit.
func changes(before, after measurements) (all []change) {
	for i, c := range slices.Concat(after.Cards, before.Cards) {
		if i >= len(after.Cards) && after.card(c.ID) != nil {
			continue
		}
		for j, p := range slices.Concat(after.Pieces, before.Pieces) {
			if p.Card != c.ID || j >= len(after.Pieces) && after.piece(p.ID) != nil {
				continue
			}
			if move := after.move(nameOf(&p), before.piece(p.ID), after.piece(p.ID)); move.Words != "" {
				move.Unit, move.Seat, move.Piece = c.Title, c.Seat, p.ID
				all = append(all, move)
			}
		}
		if words := remark(before.card(c.ID), after.card(c.ID)); words != "" {
			all = append(all, change{Unit: c.Title, Seat: c.Seat, Words: words})
		}
	}
	return slices.Concat(all, before.beyond(&after, "Take it off"), after.beyond(&before, "Put it"))
}

// features returns the terrain and objectives, which a player may lay in the set-up.
func (s *measurements) features() []scene.Shape {
	objectives := slices.DeleteFunc(slices.Clone(s.Marks), func(m scene.Shape) bool { return m.Style != scene.Objective })
	return slices.Concat(s.Ground, objectives)
}

// beyond gives an order for each feature that the other measurements lack.
func (s *measurements) beyond(other *measurements, order string) (all []change) {
	known := other.features()
	for i, f := range s.features() {
		same := func(k scene.Shape) bool { return k.Style == f.Style && slices.Equal(k.Points, f.Points) }
		if i < len(known) && same(known[i]) || slices.ContainsFunc(known, same) {
			continue
		}
		var places []string
		for _, at := range f.Points {
			places = append(places, s.Place(at))
		}
		name, _, _ := strings.Cut(cmp.Or(f.Label, f.Style), ":")
		c := change{Unit: name, Seat: f.Seat, Words: order + " at " + places[0]}
		if len(places) > 1 {
			c.Words = order + ", with its corners at " + strings.Join(places, "; ")
		}
		all = append(all, c)
	}
	return all
}

func (s *measurements) piece(id string) *scene.Piece {
	if i := slices.IndexFunc(s.Pieces, func(p scene.Piece) bool { return p.ID == id }); i >= 0 {
		return &s.Pieces[i]
	}
	return nil
}

func (s *measurements) card(id string) *scene.Card {
	if i := slices.IndexFunc(s.Cards, func(c scene.Card) bool { return c.ID == id }); i >= 0 {
		return &s.Cards[i]
	}
	return nil
}

// nameOf tells a piece from the others of its unit, as far as its looks do.
func nameOf(p *scene.Piece) string {
	switch {
	case p.ID == p.Card || p.Depth > 0:
		return "the unit"
	case p.Leader && p.Name != "":
		return "the leading " + p.Name
	case p.Leader:
		return "the leader"
	}
	return "the " + cmp.Or(p.Name, p.Model)
}

// leastMove is the shortest that is worth an order, as places are given to a tenth.
const leastMove = 0.05

// move words what became of a piece, which is nil while it is off the table.
func (s *measurements) move(name string, was, is *scene.Piece) change {
	switch {
	case is == nil:
		return change{Words: fmt.Sprintf("Take off %s at %s", name, s.Place(was.At)), From: &was.At}
	case was == nil:
		return change{Words: "Put " + name + " at " + s.Place(is.At) + s.Facing(is), To: &is.At}
	}
	c := change{From: &was.At, To: &is.At}
	dx, dy := math.Abs(is.At[0]-was.At[0]), math.Abs(is.At[1]-was.At[1])
	turned := ""
	if math.Round(was.Facing) != math.Round(is.Facing) {
		turned = s.Facing(is)
	}
	switch {
	case math.Hypot(dx, dy) >= leastMove && s.Grid:
		c.Words = fmt.Sprintf("Move %s from %s to %s", name, s.Place(was.At), s.Place(is.At))
	case math.Hypot(dx, dy) >= leastMove:
		c.Words = fmt.Sprintf("Move %s %.1f%s to %s%s", name, math.Hypot(dx, dy), s.Unit, s.Place(is.At), turned)
	case turned != "":
		c.Words = "Turn " + name + " on the spot" + turned
	}
	return c
}

// remark words a unit's losses, and the states that it has gained or lost.
func remark(was, is *scene.Card) string {
	if was == nil || is == nil {
		return ""
	}
	var remarks []string
	if is.Strength != was.Strength || is.Damage != was.Damage {
		remarks = append(remarks, "Now: "+cmp.Or(is.Status, "changed in strength"))
	}
	for _, state := range is.States {
		if !slices.Contains(was.States, state) {
			remarks = append(remarks, "Mark: "+state.Name)
		}
	}
	for _, state := range was.States {
		if !slices.Contains(is.States, state) && is.Strength > 0 {
			remarks = append(remarks, "Unmark: "+state.Name)
		}
	}
	return strings.Join(remarks, ". ")
}
