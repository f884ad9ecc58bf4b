package rules

import (
	"slices"

	"github.com/sandtable/sandtable/env"
)

// A View is a position as bots read it. Cards' figures are in the scenario.
type View struct {
	Phase  string   `json:"phase"`
	Round  int      `json:"round"`
	Rounds int      `json:"rounds"`
	Seat   env.Seat `json:"seat"`
	First  env.Seat `json:"first"`
	// Map has a text for each row, with # for an obstacle.
	Map    []string    `json:"map"`
	Starts []Square    `json:"starts"`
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
	ID          UnitID   `json:"id"`
	Seat        env.Seat `json:"seat"`
	Card        string   `json:"card"`
	Type        string   `json:"type"`
	Status      string   `json:"status"`
	Square      string   `json:"square,omitempty"`
	Berth       string   `json:"berth,omitempty"`
	Aboard      UnitID   `json:"aboard,omitempty"`
	Riders      int8     `json:"riders,omitempty"`
	HitPoints   int16    `json:"hp"`
	Moved       bool     `json:"moved,omitempty"`
	Attacked    bool     `json:"attacked,omitempty"`
	Transferred bool     `json:"transferred,omitempty"`
	FreeAttacks uint8    `json:"free_attacks,omitempty"`
}

var placeNames = [...]string{OnMap: "on the map", Aboard: "aboard", Circling: "off the map", Disabled: "disabled"}

func (s *State) View() any {
	v := View{
		Phase: PhaseRules[s.Phase].name, Round: s.Round, Rounds: s.Rounds, Seat: s.ToPlay, First: s.First,
		Starts: slices.Clone(s.Terrain.Starts), Sides: [2]sideView{s.sideView(0), s.sideView(1)}, Units: []unitView{},
	}
	for y := range s.Height {
		row := make([]byte, s.Width)
		for x := range row {
			row[x] = "#."[s.Open[y]>>x&1]
		}
		v.Map = append(v.Map, string(row))
	}
	for _, u := range s.Units {
		v.Units = append(v.Units, unitView{
			ID: u.ID + 1, Seat: u.Side(), Card: u.Name, Type: u.Type, Status: placeNames[u.Place],
			Square: nameIfAny(u.At), Aboard: u.Carrier + 1, Riders: u.Riders, HitPoints: u.HP,
			Moved: u.Done&moved != 0, Attacked: u.Done&attacked != 0, Transferred: u.Done&Transferred != 0,
			Berth: nameIfAny(u.Berth), FreeAttacks: u.FreeAttacksMade,
		})
	}
	return v
}

func (s *State) sideView(seat env.Seat) sideView {
	d := &s.Sides[seat]
	v := sideView{Army: s.Armies[seat].Name, Start: nameIfAny(d.Start), Ready: d.Ready, MayHold: []string{}}
	if !d.Hidden {
		v.Money, v.Reserve = new(s.Money(seat)), map[string]int{}
	}
	for i, c := range s.Armies[seat].Units {
		if d.Reserve[i] > 0 {
			v.Reserve[c.Name] = int(d.Reserve[i])
		}
		if d.Unseen>>i&1 != 0 {
			v.MayHold = append(v.MayHold, c.Name)
		}
	}
	return v
}

func nameIfAny(q Square) string {
	if q == Nowhere {
		return ""
	}
	return q.String()
}

// Roster lists the units that have been deployed, by number. A card in reserve is no unit yet.
func (s *State) Roster() []env.Unit {
	units := make([]env.Unit, len(s.Units))
	for i, u := range s.Units {
		units[i] = env.Unit{Seat: u.Side(), Name: u.Name, Points: u.Cost}
	}
	return units
}
