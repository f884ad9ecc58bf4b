package rules

import (
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/table"
)

var (
	PhaseNames = [...]string{"roll-off", "order", "deploy", "act", "react", "place", "strike", "lead", "over"}
	placeNames = [...]string{"undeployed", "table", "aboard", "destroyed"}
)

type view struct {
	Phase string   `json:"phase"`
	Seat  env.Seat `json:"seat"`
	Turn  int      `json:"turn"`
	Turns int      `json:"turns"`
	// Side is whose turn or activation it is, and Active the unit that is acting.
	Side       env.Seat        `json:"side"`
	Active     int             `json:"active,omitempty"`
	Charging   bool            `json:"charging,omitempty"`
	Again      bool            `json:"again,omitempty"`
	Table      table.Point     `json:"table"`
	Sides      [2]sideView     `json:"sides"`
	Objectives []objectiveView `json:"objectives"`
	Terrain    []pieceView     `json:"terrain"`
	Units      []unitView      `json:"units"`
	Dice       []dieView       `json:"dice,omitempty"`
}

type sideView struct {
	Army            string         `json:"army"`
	Zone            [2]table.Point `json:"zone"`
	ZoneCorners     table.Polygon  `json:"zone_corners"`
	CommandDistance table.Length   `json:"command_distance"`
	Models          int            `json:"models"`
	ShatteredAt     int            `json:"shattered_at"`
	PointsLost      int            `json:"points_lost"`
	HasCommand      bool           `json:"has_command,omitempty"`
}

type objectiveView struct {
	At     table.Point `json:"at"`
	Models [2]int      `json:"models"`
}

type pieceView struct {
	Kind    string        `json:"kind"`
	Corners table.Polygon `json:"corners"`
}

type unitView struct {
	ID         int         `json:"id"`
	Name       string      `json:"name"`
	Seat       env.Seat    `json:"seat"`
	Place      string      `json:"place"`
	Aboard     Ref         `json:"aboard,omitzero"`
	Leader     Ref         `json:"leader,omitzero"`
	Actions    int8        `json:"actions"`
	Suppressed int8        `json:"suppressed,omitempty"`
	Missed     int8        `json:"missed,omitempty"`
	Reacted    bool        `json:"reacted,omitempty"`
	MayReact   bool        `json:"may_react,omitempty"`
	Models     []modelView `json:"models"`
}

type modelView struct {
	ID           Ref          `json:"id"`
	Card         string       `json:"card"`
	At           *table.Point `json:"at,omitempty"`
	Facing       table.Angle  `json:"facing"`
	Radius       table.Length `json:"radius"`
	Hits         int8         `json:"hits"`
	Ready        bool         `json:"ready,omitempty"`
	OutOfCommand int8         `json:"out_of_command,omitempty"`
	Spent        []string     `json:"spent,omitempty"`
}

// A dieView is a die that has a Target, or waits for one of its Options. A close-combat die has no Total yet.
type dieView struct {
	From    Ref   `json:"from"`
	Total   int   `json:"total,omitempty"`
	Target  Ref   `json:"target,omitzero"`
	Options []Ref `json:"options,omitempty"`
}

func (s *State) View() any {
	v := view{
		Phase: PhaseNames[s.Phase], Seat: s.ToPlay, Turn: s.Turn, Turns: s.Turns, Side: s.Side, Active: s.Active + 1,
		Charging: s.charging, Again: s.again, Table: s.Table.Max, Objectives: []objectiveView{}, Terrain: []pieceView{},
	}
	for side, a := range s.Armies {
		zone := &s.Zones[side]
		v.Sides[side] = sideView{
			a.Name, [2]table.Point{zone.Bounds.Min, zone.Bounds.Max}, slices.Clone(zone.Shape), s.CommandDistance[side],
			s.Living[side], s.BreakAt[side], s.Lost[side], s.HasCommand(env.Seat(side)),
		}
	}
	for _, at := range s.Objectives {
		v.Objectives = append(v.Objectives, objectiveView{at, s.Garrisons(at)})
	}
	for _, p := range s.Pieces {
		v.Terrain = append(v.Terrain, pieceView{p.Name, slices.Clone(p.Shape)})
	}
	for i := range s.Units {
		v.Units = append(v.Units, s.viewUnit(&s.Units[i]))
	}
	if s.Volley.Waiting {
		v.Dice = s.viewDice(&s.Volley)
	}
	return v
}

func (s *State) viewUnit(u *Unit) unitView {
	v := unitView{
		ID: u.ID + 1, Name: u.name, Seat: u.Side, Place: placeNames[u.Place], Aboard: u.Carrier, Actions: u.Actions,
		Suppressed: u.Suppressed, Missed: u.missed, Reacted: u.Reacted, MayReact: u.Provoked, Models: []modelView{},
	}
	for i, m := range s.Members(u) {
		mv := modelView{
			ID: m.Ref(), Card: m.Name, Facing: m.Facing, Radius: m.Radius,
			Hits: m.Left, Ready: m.Ready, OutOfCommand: m.OutOfCommand,
		}
		if u.Present() {
			mv.At = new(m.At)
		}
		if i == u.Leader {
			v.Leader = m.Ref()
		}
		mv.Spent = m.spentWeapons()
		v.Models = append(v.Models, mv)
	}
	return v
}

func (s *State) viewDice(v *Volley) (dice []dieView) {
	for _, shot := range v.Shots {
		d := dieView{From: s.Models[v.Firers[shot.Firer].Model].Ref(), Total: shot.Total}
		for t, seen := range v.Row(shot.Firer) {
			switch target := s.Models[v.Targets[t].Model].Ref(); {
			case shot.Target == t:
				d.Target = target
			case shot.Target == Waits && seen != Blocked:
				d.Options = append(d.Options, target)
			}
		}
		dice = append(dice, d)
	}
	return dice
}
