package evolution

import (
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/table"
)

var (
	phaseNames = [...]string{"roll-off", "order", "deploy", "act", "react", "place", "strike", "lead", "over"}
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
	Table      point           `json:"table"`
	Sides      [2]sideView     `json:"sides"`
	Objectives []objectiveView `json:"objectives"`
	Terrain    []pieceView     `json:"terrain"`
	Units      []unitView      `json:"units"`
	Dice       []dieView       `json:"dice,omitempty"`
}

type sideView struct {
	Army            string   `json:"army"`
	Zone            [2]point `json:"zone"`
	CommandDistance length   `json:"command_distance"`
	Models          int      `json:"models"`
	ShatteredAt     int      `json:"shattered_at"`
	PointsLost      int      `json:"points_lost"`
	HasCommand      bool     `json:"has_command,omitempty"`
}

type objectiveView struct {
	At     point  `json:"at"`
	Models [2]int `json:"models"`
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
	Aboard     ref         `json:"aboard,omitzero"`
	Leader     ref         `json:"leader,omitzero"`
	Actions    int8        `json:"actions"`
	Suppressed int8        `json:"suppressed,omitempty"`
	Missed     int8        `json:"missed,omitempty"`
	Reacted    bool        `json:"reacted,omitempty"`
	MayReact   bool        `json:"may_react,omitempty"`
	Models     []modelView `json:"models"`
}

type modelView struct {
	ID           ref         `json:"id"`
	Card         string      `json:"card"`
	At           *point      `json:"at,omitempty"`
	Facing       table.Angle `json:"facing"`
	Radius       length      `json:"radius"`
	Hits         int8        `json:"hits"`
	Ready        bool        `json:"ready,omitempty"`
	OutOfCommand int8        `json:"out_of_command,omitempty"`
	Spent        []string    `json:"spent,omitempty"`
}

// A dieView is a die that has a Target, or waits for one of its Options. A close-combat die has no Total yet.
type dieView struct {
	From    ref   `json:"from"`
	Total   int   `json:"total,omitempty"`
	Target  ref   `json:"target,omitzero"`
	Options []ref `json:"options,omitempty"`
}

func (s *state) View() any {
	v := view{
		Phase: phaseNames[s.phase], Seat: s.seat, Turn: s.turn, Turns: s.turns, Side: s.side, Active: s.active + 1,
		Charging: s.charging, Again: s.again, Table: s.table.Max, Objectives: []objectiveView{}, Terrain: []pieceView{},
	}
	for side, a := range s.armies {
		v.Sides[side] = sideView{
			a.Name, [2]point{s.zones[side].Min, s.zones[side].Max}, s.leash[side],
			s.standing[side], s.breakAt[side], s.lost[side], s.hasCommand(env.Seat(side)),
		}
	}
	for _, at := range s.objectives {
		v.Objectives = append(v.Objectives, objectiveView{at, s.garrisons(at)})
	}
	for _, p := range s.pieces {
		v.Terrain = append(v.Terrain, pieceView{terrainKinds[p.Kind], slices.Clone(p.Shape)})
	}
	for i := range s.units {
		v.Units = append(v.Units, s.viewUnit(&s.units[i]))
	}
	if s.volley.waiting {
		v.Dice = s.viewDice(&s.volley)
	}
	return v
}

func (s *state) viewUnit(u *unit) unitView {
	v := unitView{
		ID: u.id + 1, Name: u.name, Seat: u.side, Place: placeNames[u.place], Aboard: u.carrier, Actions: u.actions,
		Suppressed: u.pinned, Missed: u.missed, Reacted: u.reacted, MayReact: u.provoked, Models: []modelView{},
	}
	for i, m := range s.members(u) {
		mv := modelView{ID: m.ref(), Card: m.name, Facing: m.facing, Radius: m.radius, Hits: m.left, Ready: m.ready, OutOfCommand: m.astray}
		if u.present() {
			mv.At = new(m.at)
		}
		if i == u.leader {
			v.Leader = m.ref()
		}
		mv.Spent = m.spentWeapons()
		v.Models = append(v.Models, mv)
	}
	return v
}

func (s *state) viewDice(v *volley) (dice []dieView) {
	for _, shot := range v.shots {
		d := dieView{From: s.models[v.firers[shot.firer].model].ref(), Total: shot.total}
		for t, seen := range v.row(shot.firer) {
			switch target := s.models[v.targets[t].model].ref(); {
			case shot.target == t:
				d.Target = target
			case shot.target == waits && seen != blocked:
				d.Options = append(d.Options, target)
			}
		}
		dice = append(dice, d)
	}
	return dice
}
