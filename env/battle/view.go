package battle

import (
	"slices"

	"github.com/sandtable/sandtable/env"
)

// A view is a position as bots read it. Cards' figures are in the scenario.
type view struct {
	Phase  string   `json:"phase"`
	Round  int      `json:"round"`
	Rounds int      `json:"rounds"`
	Seat   env.Seat `json:"seat"`
	First  env.Seat `json:"first"`
	// Map has a text for each row, with # for an obstacle.
	Map    []string    `json:"map"`
	Starts []square    `json:"starts"`
	Sides  [2]sideView `json:"sides"`
	Units  []unitView  `json:"units"`
}

type sideView struct {
	Army  string `json:"army"`
	Start string `json:"start,omitempty"`
	Ready bool   `json:"ready"`
	// Money and Reserve are null where they are secret.
	Money   *int           `json:"money"`
	Reserve map[string]int `json:"reserve"`
	MayHold []string       `json:"may_hold"`
}

type unitView struct {
	ID          unitID   `json:"id"`
	Seat        env.Seat `json:"seat"`
	Card        string   `json:"card"`
	Type        string   `json:"type"`
	Status      string   `json:"status"`
	Square      string   `json:"square,omitempty"`
	Aboard      unitID   `json:"aboard,omitempty"`
	Riders      int8     `json:"riders,omitempty"`
	HitPoints   int16    `json:"hp"`
	Moved       bool     `json:"moved,omitempty"`
	Attacked    bool     `json:"attacked,omitempty"`
	Transferred bool     `json:"transferred,omitempty"`
}

var placeNames = [...]string{onMap: "on the map", aboard: "aboard", circling: "off the map", disabled: "disabled"}

func (s *state) View() any {
	v := view{
		Phase: phaseRules[s.phase].name, Round: s.round, Rounds: s.rounds, Seat: s.seat, First: s.first,
		Starts: slices.Clone(s.terrain.Starts), Sides: [2]sideView{s.sideView(0), s.sideView(1)}, Units: []unitView{},
	}
	for y := range s.height {
		row := make([]byte, s.width)
		for x := range row {
			row[x] = "#."[s.open[y]>>x&1]
		}
		v.Map = append(v.Map, string(row))
	}
	for _, u := range s.units {
		v.Units = append(v.Units, unitView{
			ID: u.id + 1, Seat: u.side(), Card: u.Name, Type: u.Type, Status: placeNames[u.place],
			Square: nameIfAny(u.at), Aboard: u.carrier + 1, Riders: u.riders, HitPoints: u.hp,
			Moved: u.done&moved != 0, Attacked: u.done&attacked != 0, Transferred: u.done&transferred != 0,
		})
	}
	return v
}

func (s *state) sideView(seat env.Seat) sideView {
	d := &s.sides[seat]
	v := sideView{Army: s.armies[seat].Name, Start: nameIfAny(d.start), Ready: d.ready, MayHold: []string{}}
	if !d.hidden {
		v.Money, v.Reserve = new(s.money(seat)), map[string]int{}
	}
	for i, c := range s.armies[seat].Units {
		if d.reserve[i] > 0 {
			v.Reserve[c.Name] = int(d.reserve[i])
		}
		if d.unseen>>i&1 != 0 {
			v.MayHold = append(v.MayHold, c.Name)
		}
	}
	return v
}

func nameIfAny(q square) string {
	if q == nowhere {
		return ""
	}
	return q.String()
}

// Units lists the units that have been deployed, by number. A card in reserve is no unit yet.
func (s *state) Units() []env.Unit {
	units := make([]env.Unit, len(s.units))
	for i, u := range s.units {
		units[i] = env.Unit{Seat: u.side(), Name: u.Name, Points: u.Cost}
	}
	return units
}
