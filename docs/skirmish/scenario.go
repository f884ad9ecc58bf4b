package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/sheet"
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

// An army is an army file.
type army struct {
	Name     string `json:"name" sheet:"required,max=60"`
	Fighters []card `json:"fighters" sheet:"required,min=1,max=8"`
}

// A card is a fighter's figures.
type card struct {
	Name   string       `json:"name" sheet:"required,max=40"`
	Move   sheet.Length `json:"move" sheet:"default=6,min=1,max=12"`
	Range  sheet.Length `json:"range" sheet:"default=18,min=1,max=48"`
	Dice   int          `json:"dice" sheet:"default=2,min=1,max=6"`
	Wounds int          `json:"wounds" sheet:"default=3,min=1,max=9"`
}

// What terrain does.
const (
	givesCover terrain.Traits = 1 << iota
	blocksSight
	impassable
)

var terrainKinds = []terrain.Kind{
	{Name: "wood", Traits: givesCover | blocksSight},
	{Name: "building", Traits: impassable | blocksSight},
}

const deploymentDepth = 4 * table.Inch

var tableSize = table.Point{X: 36 * table.Inch, Y: 30 * table.Inch}

// A scenario is a scenario file.
type scenario struct {
	Rules   string             `json:"rules"`
	Rounds  int                `json:"rounds" sheet:"default=6,min=1,max=20"`
	Terrain terrain.Layout     `json:"terrain,omitempty"`
	Armies  sheet.Armies[army] `json:"armies"`
}

func load(source env.Source) (env.Scenario, error) {
	s := new(scenario)
	if err := source.Decode(name, s); err != nil {
		return nil, err
	}
	if err := s.Terrain.Check(terrainKinds, tableSize); err != nil {
		return nil, err
	}
	pieces := s.Terrain.Ground(terrainKinds, tableSize).Pieces
	if slices.ContainsFunc(pieces, func(p terrain.Piece) bool { return !leavesRoom(p) }) {
		return nil, fmt.Errorf("%s: a building may not be within %v\" of a side's edge", source.Name, deploymentDepth)
	}
	return s, s.Armies.Open(source, name, nil)
}

func leavesRoom(p terrain.Piece) bool {
	return !p.Is(impassable) || p.Bounds.Min.Y >= deploymentDepth && p.Bounds.Max.Y <= tableSize.Y-deploymentDepth
}

func (s *scenario) Info() env.Info {
	size := func(a *army) int { return len(a.Fighters) }
	fighters := s.Armies.Most(0, size) + s.Armies.Most(1, size)
	return env.Info{
		MaxEntities: fighters, MaxMenu: maxMenu, MaxSteps: 2 * fighters * s.Rounds,
		Armies: [2]string{s.Armies.Of(0).Name, s.Armies.Of(1).Name},
	}
}

func (s *scenario) Draw(setup *rand.Rand) env.Scenario {
	if s.Terrain.Fixed() && s.Armies.Fixed() {
		return s
	}
	drawn := *s
	drawn.Armies, drawn.Terrain = s.Armies.Draw(setup), s.Terrain.Draw(setup, terrainKinds, tableSize, leavesRoom)
	return &drawn
}

// Start spreads each side's fighters along its own edge.
func (s *scenario) Start() env.State {
	start := &state{scenario: s, ground: new(s.Terrain.Ground(terrainKinds, tableSize)), round: 1}
	for seat := range env.Seat(2) {
		cards := s.Armies.Of(seat).Fighters
		for i := range cards {
			at := table.Point{X: tableSize.X * table.Length(i+1) / table.Length(len(cards)+1), Y: deploymentDepth / 2}
			if seat == 1 {
				at = tableSize.Sub(at)
			}
			start.fighters = append(start.fighters, fighter{card: &cards[i], seat: seat, at: at, left: cards[i].Wounds})
		}
	}
	return start
}

// MarshalJSON goes through a copy, which does not have this method.
func (s *scenario) MarshalJSON() ([]byte, error) { return json.Marshal(*s) }
