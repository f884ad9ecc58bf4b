package blitzkrieg

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/sheet"
	"github.com/sandtable/sandtable/env/internal/terrain"
)

// scenarioFile is a scenario as it is written.
type scenarioFile struct {
	sheet.Mark
	Rules string `json:"rules"`
	// Points is the limit of both armies (Z1).
	Points int        `json:"points" sheet:"default=1000,min=100,max=50000"`
	Turns  int        `json:"turns" sheet:"default=6,min=1,max=20"`
	Table  [2]measure `json:"table"`
	// ObjectivesFrom says whose points give the number of objectives (Z3).
	ObjectivesFrom string `json:"objectives_from" sheet:"default=army,oneof=army|limit"`
	// Trench and Wire are the Defender's allowance for each 500 points of the limit (Z7).
	Trench  measure        `json:"trench" sheet:"default=20,min=0,max=100"`
	Wire    measure        `json:"wire" sheet:"default=20,min=0,max=100"`
	Terrain terrain.Layout `json:"terrain,omitempty"`
	// RandomTerrain lists the kinds from which each square of the table draws its pieces (C1).
	RandomTerrain []string           `json:"random_terrain,omitempty" sheet:"max=50,oneof=woods|ruins|building|hill|marsh|fortification"`
	Armies        sheet.Armies[army] `json:"armies"`
}

// A scenario is a checked file. It has a field once nothing is left to draw.
type scenario struct {
	file  scenarioFile
	field *field
}

const (
	// Each square of this side has up to so many random pieces.
	terrainSquare, piecesPerSquare = 60 * cm, 3
	shortestTable, longestTable    = 90 * cm, 240 * cm
)

func load(source env.Source, checkArmy func(*army) error) (env.Scenario, error) {
	f := scenarioFile{Table: [2]measure{measure(180 * cm), measure(120 * cm)}}
	if err := source.Decode(rulesName, &f); err != nil {
		return nil, err
	}
	size := f.size()
	if min(size.X, size.Y) < shortestTable || max(size.X, size.Y) > longestTable {
		return nil, f.At("table").Errorf("table: each side is from %v to %v cm", shortestTable, longestTable)
	}
	metricLayout(f.Terrain)
	if err := f.checkTerrain(); err != nil {
		return nil, err
	}
	if err := f.Armies.Open(source, rulesName, checkArmy); err != nil {
		return nil, err
	}
	if err := f.checkArmies(); err != nil {
		return nil, err
	}
	return newScenario(f), nil
}

func (f *scenarioFile) size() point { return point{X: length(f.Table[0]), Y: length(f.Table[1])} }

// squares returns how many the table is divided into for random terrain, each way.
func (f *scenarioFile) squares() (across, up length) {
	size := f.size()
	return (size.X + terrainSquare/2) / terrainSquare, (size.Y + terrainSquare/2) / terrainSquare
}

func (f *scenarioFile) checkTerrain() error {
	if err := f.Terrain.Check(groundNames, f.size()); err != nil || len(f.RandomTerrain) == 0 {
		return err
	}
	across, up := f.squares()
	most := piecesPerSquare * int(across*up)
	for _, e := range f.Terrain {
		most += max(e.Count, 1) * either(e.Mirrored, 2, 1)
	}
	if most > sheet.MaxTerrain {
		return f.At("random_terrain").Errorf("random_terrain: a scenario may have at most %d terrain pieces, and this could make %d", sheet.MaxTerrain, most)
	}
	return nil
}

func (f *scenarioFile) checkArmies() error {
	ground := newLandscape(f.Terrain, f.size())
	for _, a := range slices.Concat(f.Armies.Pools[:]...) {
		if a.points > f.Points {
			return a.At("detachments").Errorf("Z1: %s costs %d points, and the scenario's limit is %d", a.Name, a.points, f.Points)
		}
		for _, d := range a.Detachments {
			for _, c := range slices.Compact(slices.Clone(d.cards)) {
				if c.class != flyer && !ground.hasRoomFor(c) {
					return d.Errorf("%s cannot deploy: the terrain leaves no ground for its %s", d.Name, c.name)
				}
			}
		}
	}
	return nil
}

func newScenario(f scenarioFile) *scenario {
	s := &scenario{file: f}
	if f.Terrain.Fixed() && f.Armies.Fixed() && len(f.RandomTerrain) == 0 {
		s.field = newField(&s.file)
	}
	return s
}

// objectives returns how many objectives a seat has with an army (Z3).
func (f *scenarioFile) objectives(seat env.Seat, a *army) int {
	points := a.points
	if f.ObjectivesFrom == "limit" {
		points = f.Points
	}
	if seat == attacker {
		return ceilDiv(points, 500)
	}
	return points / 1000
}

func (s *scenario) Info() env.Info {
	f := &s.file
	info := env.Info{MaxMenu: maxMenu}
	units := 0
	for seat := range env.Seat(2) {
		var entities, most int
		for _, a := range f.Armies.Pools[seat] {
			// The Attacker's objectives may be bunkers as well, and the Defender's detachments have markers.
			entities, most = max(entities, 2*(len(a.Detachments)+f.objectives(seat, a))), max(most, len(a.Detachments)*mostUnits)
			if 2*a.points < f.Points {
				info.Warnings = append(info.Warnings, fmt.Sprintf("%s has %d points, under half the limit of %d", a.Name, a.points, f.Points))
			}
		}
		info.MaxEntities, units = info.MaxEntities+entities, units+most
		if s.field != nil {
			info.Armies[seat] = fmt.Sprintf("%s (%s)", f.Armies.Of(seat).Name, roleNames[seat])
		}
	}
	// A unit may move alone in each of four moves a turn, and shoot alone and deal its dice.
	info.MaxSteps = f.Points + (f.Turns+1)*(10*units+20*info.MaxEntities)
	return info
}

func (s *scenario) Draw(setup *rand.Rand) env.Scenario {
	if s.field != nil {
		return s
	}
	f := s.file
	f.Armies = f.Armies.Draw(setup)
	f.Terrain = slices.Concat(f.Terrain, f.rollTerrain(setup)).Draw(setup, groundNames, f.size(), nil)
	f.RandomTerrain = nil
	return newScenario(f)
}

// rollTerrain gives each square of the table D3 pieces of 15 to 20 cm, still to be scattered (C1).
func (f *scenarioFile) rollTerrain(setup *rand.Rand) terrain.Layout {
	if len(f.RandomTerrain) == 0 {
		return nil
	}
	var layout terrain.Layout
	size := f.size()
	across, up := f.squares()
	square := point{X: size.X / across / cm * cm, Y: size.Y / up / cm * cm}
	least, most := terrain.PairOf(point{X: 15 * cm, Y: 15 * cm}), terrain.PairOf(point{X: 20 * cm, Y: 20 * cm})
	for i := range across * up {
		corner := point{X: i % across * square.X, Y: i / across * square.Y}
		within := &[2]terrain.Pair{terrain.PairOf(corner), terrain.PairOf(corner.Add(square))}
		for range 1 + setup.IntN(piecesPerSquare) {
			kind := f.RandomTerrain[setup.IntN(len(f.RandomTerrain))]
			layout = append(layout, terrain.Entry{
				Kind: kind, Count: 1, Size: &least, MaxSize: &most, Turn: 45, Within: within,
				Round: groundOf(kind)&rounded != 0,
			})
		}
	}
	return layout
}

func (s *scenario) Start() env.State { return newState(s.field) }

func (s *scenario) MarshalJSON() ([]byte, error) {
	f := s.file
	f.Rules = rulesName
	return json.Marshal(f)
}
