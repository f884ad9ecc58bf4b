package acw

import (
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/table"
)

// A view is the position as bots read it. docs/acw.md describes its fields.
type view struct {
	Phase      string          `json:"phase"`
	Seat       env.Seat        `json:"seat"`
	Turn       int             `json:"turn"`
	Turns      int             `json:"turns"`
	First      *env.Seat       `json:"first,omitempty"`
	Actor      string          `json:"actor,omitempty"`
	Routed     [2]int          `json:"routed_points"`
	Held       [2]int          `json:"objective_points"`
	Table      table.Point     `json:"table"`
	Terrain    []pieceView     `json:"terrain"`
	Objectives []objectiveView `json:"objectives"`
	Units      []unitView      `json:"units"`
}

type pieceView struct {
	Kind    string        `json:"kind"`
	Corners []table.Point `json:"corners"`
}

type objectiveView struct {
	objective
	Holder env.Seat `json:"holder"`
}

type unitView struct {
	ID       string       `json:"id"`
	Seat     env.Seat     `json:"seat"`
	Type     string       `json:"type"`
	Size     string       `json:"size,omitempty"`
	Name     string       `json:"name,omitempty"`
	Place    string       `json:"place"`
	At       *table.Point `json:"centre,omitempty"`
	Facing   *table.Angle `json:"facing,omitempty"`
	Width    table.Length `json:"width"`
	Depth    table.Length `json:"depth"`
	Sp       table.Length `json:"sp"`
	Me       int          `json:"me"`
	Ra       int          `json:"ra"`
	De       int          `json:"de"`
	Attacks  attacks      `json:"at"`
	Ne       int          `json:"ne"`
	Range    table.Length `json:"range"`
	Crushing int          `json:"crushing"`
	Piercing int          `json:"piercing"`
	Points   int          `json:"points"`
	Damage   int16        `json:"damage"`
	Order    string       `json:"order,omitempty"`
	Target   string       `json:"target,omitempty"`
	Side     string       `json:"side,omitempty"`
	States   []string     `json:"states"`
}

func (s *state) View() any {
	v := view{
		Phase: s.phase.String(), Seat: s.Seat(), Turn: s.turn, Turns: s.field.turns, Routed: s.taken, Held: s.held(),
		Table: s.field.bounds.Max, Terrain: []pieceView{}, Objectives: []objectiveView{},
	}
	if s.phase > choosing {
		v.First = new(s.first)
	}
	if s.actor != none {
		v.Actor = s.name(s.actor)
	}
	for _, p := range s.field.pieces {
		v.Terrain = append(v.Terrain, pieceView{p.kind, slices.Clone(p.shape)})
	}
	for _, o := range s.field.objectives {
		v.Objectives = append(v.Objectives, objectiveView{o, s.holder(o)})
	}
	for i := range s.units {
		v.Units = append(v.Units, s.unitView(i))
	}
	return v
}

func (s *state) unitView(i int) unitView {
	u := &s.units[i]
	c := u.card
	v := unitView{
		ID: s.name(i), Seat: u.seat, Type: c.kind, Size: c.size, Name: c.name, Place: u.place.String(),
		Width: c.width, Depth: c.depth, Sp: c.speed, Me: c.melee, Ra: c.ranged, De: c.defence,
		Attacks: attacks{c.attacks, c.rolled}, Ne: c.nerve, Range: c.reach, Crushing: c.crushing, Piercing: c.piercing,
		Points: u.points(), Damage: u.damage, Order: u.order.String(), States: (u.marks &^ separating).names(),
	}
	if u.fielded() {
		v.At, v.Facing = new(u.Centre), new(u.Facing)
	}
	if u.is(charging) {
		v.Target, v.Side = s.name(int(u.target)), u.side.String()
	}
	return v
}
