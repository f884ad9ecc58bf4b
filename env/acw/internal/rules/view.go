package rules

import (
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A view is the position as bots read it. docs/acw.md describes its fields.
type view struct {
	Phase      string           `json:"phase"`
	Seat       env.Seat         `json:"seat"`
	Turn       int              `json:"turn"`
	Turns      int              `json:"turns"`
	First      *env.Seat        `json:"first,omitempty"`
	Actor      string           `json:"actor,omitempty"`
	Routed     [2]int           `json:"routed_points"`
	Held       [2]int           `json:"objective_points"`
	Table      table.Point      `json:"table"`
	Zones      [2][]table.Point `json:"zones"`
	Terrain    []pieceView      `json:"terrain"`
	Objectives []objectiveView  `json:"objectives"`
	Units      []unitView       `json:"units"`
}

type pieceView struct {
	Kind    string        `json:"kind"`
	Corners []table.Point `json:"corners"`
}

type objectiveView struct {
	Objective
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
	OnHill   bool         `json:"on_hill,omitempty"`
	Width    table.Length `json:"width"`
	Depth    table.Length `json:"depth"`
	Sp       table.Length `json:"sp"`
	Me       int          `json:"me"`
	Ra       int          `json:"ra"`
	De       int          `json:"de"`
	Attacks  Amount       `json:"at"`
	Blast    Amount       `json:"blast"`
	Ne       int          `json:"ne"`
	Range    table.Length `json:"range"`
	Crushing int          `json:"crushing"`
	Piercing int          `json:"piercing"`
	Special  []string     `json:"special_rules"`
	Points   int          `json:"points"`
	Damage   int16        `json:"damage"`
	Order    string       `json:"order,omitempty"`
	Target   string       `json:"target,omitempty"`
	Side     string       `json:"side,omitempty"`
	States   []string     `json:"states"`
}

func (s *State) View() any {
	v := view{
		Phase: s.Phase.String(), Seat: s.Seat(), Turn: s.Turn, Turns: s.Field.Turns, Routed: s.Taken, Held: s.Held(),
		Table: s.Field.Table.Max, Terrain: []pieceView{}, Objectives: []objectiveView{},
	}
	for seat := range v.Zones {
		v.Zones[seat] = slices.Clone(s.Field.Camps[seat].Shape)
	}
	if s.Phase > Choosing {
		v.First = new(s.First)
	}
	if s.Actor != None {
		v.Actor = s.Name(s.Actor)
	}
	for _, p := range s.Field.Pieces {
		v.Terrain = append(v.Terrain, pieceView{p.Name, slices.Clone(p.Shape)})
	}
	for _, o := range s.Field.Objectives {
		v.Objectives = append(v.Objectives, objectiveView{o, s.Holder(o)})
	}
	for i := range s.Units {
		v.Units = append(v.Units, s.unitView(i))
	}
	return v
}

func (s *State) unitView(i int) unitView {
	u := &s.Units[i]
	c := u.Card
	v := unitView{
		ID: s.Name(i), Seat: u.Seat, Type: c.kind, Size: c.size, Name: c.Name, Place: u.Place.String(),
		Width: c.Width, Depth: c.depth, Sp: c.Speed, Me: c.Melee, Ra: c.Ranged, De: c.Defence,
		Attacks: c.Attacks, Ne: c.Nerve, Range: c.Reach, Crushing: c.Crushing, Piercing: c.Piercing,
		Blast: c.Blast, Special: c.specialRules(),
		Points: u.Points(), Damage: u.Damage, Order: u.Order.String(), States: (u.statuses &^ separating).names(),
	}
	if u.Fielded() {
		v.At, v.Facing, v.OnHill = new(u.Centre), new(u.Facing), s.Field.OnHill(u.Centre)
	}
	if u.Is(Charging) {
		v.Target, v.Side = s.Name(int(u.Target)), u.StruckSide.String()
	}
	return v
}
