package rules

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

// scenarioFile is a scenario as it is written.
type scenarioFile struct {
	sheet.Mark
	Rules string `json:"rules"`
	// Points is the limit of both armies (Z1).
	Points int        `json:"points" sheet:"default=1000,min=100,max=50000"`
	Turns  int        `json:"turns" sheet:"default=6,min=1,max=20"`
	Table  [2]measure `json:"table"`
	// ObjectivesFrom says whose points give the number of objectives (Z3).
	ObjectivesFrom string     `json:"objectives_from" sheet:"default=army,oneof=army|limit"`
	Options        optionKeys `json:"options"`
	// Trench and Wire, if given, are the Defender's allowance for each 500 points of the limit (Z7).
	Trench  *measure       `json:"trench,omitempty" sheet:"min=0,max=100"`
	Wire    *measure       `json:"wire,omitempty" sheet:"min=0,max=100"`
	Terrain terrain.Layout `json:"terrain,omitempty"`
	// RandomTerrain lists the kinds from which each square of the table draws its pieces (C1).
	RandomTerrain []string           `json:"random_terrain,omitempty" sheet:"max=50,oneof=woods|ruins|building|hill|marsh|fortification"`
	Armies        sheet.Armies[army] `json:"armies"`
	env.Limits

	warnings []string
}

// A Scenario is a checked file. It has a field once nothing is left to draw.
type Scenario struct {
	File  scenarioFile
	field *field
}

const (
	// TerrainSquare is the side of a square that has up to so many random pieces.
	TerrainSquare, piecesPerSquare = 60 * Cm, 3
	shortestTable, LongestTable    = 90 * Cm, 240 * Cm
)

func Load(source env.Source, checkArmy func(*army) error) (*Scenario, error) {
	f := scenarioFile{Table: [2]measure{measure(180 * Cm), measure(120 * Cm)}, Options: rulebookOptions}
	if err := source.Decode(RulesName, &f); err != nil {
		return nil, err
	}
	size := f.Size()
	if min(size.X, size.Y) < shortestTable || max(size.X, size.Y) > LongestTable {
		return nil, f.At("table").Errorf("table: each side is from %v to %v cm", shortestTable, LongestTable)
	}
	metricLayout(f.Terrain)
	if err := f.checkTerrain(); err != nil {
		return nil, err
	}
	if err := f.Armies.Open(source, RulesName, checkArmy); err != nil {
		return nil, err
	}
	if err := f.checkArmies(); err != nil {
		return nil, err
	}
	if err := f.Armies.CheckLists(f.Limits, f.Mark, ListOf); err != nil {
		return nil, err
	}
	return newScenario(f), nil
}

func (f *scenarioFile) Size() table.Point {
	return table.Point{X: table.Length(f.Table[0]), Y: table.Length(f.Table[1])}
}

// squares returns how many the table is divided into for random terrain, each way.
func (f *scenarioFile) squares() (across, up table.Length) {
	size := f.Size()
	return (size.X + TerrainSquare/2) / TerrainSquare, (size.Y + TerrainSquare/2) / TerrainSquare
}

func (f *scenarioFile) checkTerrain() error {
	if err := f.Terrain.Check(TerrainKinds, f.Size()); err != nil || len(f.RandomTerrain) == 0 {
		return err
	}
	across, up := f.squares()
	most := piecesPerSquare * int(across*up)
	for _, e := range f.Terrain {
		most += e.Most()
	}
	if most > sheet.MaxTerrain {
		return f.At("random_terrain").Errorf(
			"random_terrain: a scenario may have at most %d terrain pieces, and this could make %d",
			sheet.MaxTerrain, most)
	}
	return nil
}

func (f *scenarioFile) checkArmies() error {
	ground := newLandscape(f.Terrain, f.Size())
	for _, a := range slices.Concat(f.Armies.Pools[:]...) {
		if warning := a.fitLimit(f.Points); warning != "" {
			f.warnings = append(f.warnings, warning)
		}
		if a.points > f.Points {
			return a.At("detachments").Errorf("Z1: %s costs %d points, and the scenario's limit is %d",
				a.Name, a.points, f.Points)
		}
		for _, d := range a.Detachments {
			for _, c := range slices.Compact(slices.Clone(d.cards)) {
				if c.Class != Flyer && !ground.hasRoomFor(c) {
					return d.Errorf("%s cannot deploy: the terrain leaves no ground for its %s", d.Name, c.Name)
				}
			}
		}
	}
	return nil
}

func newScenario(f scenarioFile) *Scenario {
	s := &Scenario{File: f}
	if f.Terrain.Fixed() && f.Armies.Fixed() && len(f.RandomTerrain) == 0 {
		s.field = newField(&s.File)
	}
	return s
}

// objectives returns how many objectives a seat has with an army (Z3).
func (f *scenarioFile) objectives(seat env.Seat, a *army) int {
	points := a.points
	if f.ObjectivesFrom == "limit" {
		points = f.Points
	}
	if seat == Attacker {
		return CeilDiv(points, f.Options.PointsPerObjective)
	}
	return points / f.Options.PointsPerCleanse
}

func (s *Scenario) Info() env.Info {
	f := &s.File
	info := env.Info{Limits: f.limits(), Warnings: slices.Clone(f.warnings)}
	units := 0
	for seat := range env.Seat(2) {
		var entities, most int
		for _, a := range f.Armies.Pools[seat] {
			// The Attacker's objectives may be bunkers as well, and the Defender's detachments have markers.
			entities = max(entities, 2*(len(a.Detachments)+f.objectives(seat, a)))
			most = max(most, len(a.Detachments)*MostUnits)
			if 2*a.points < f.Points {
				info.Warnings = append(info.Warnings,
					fmt.Sprintf("%s has %d points, under half the limit of %d", a.Name, a.points, f.Points))
			}
		}
		info.MaxEntities, units = info.MaxEntities+entities, units+most
		// Half as many as the entities is room enough for the markers and bunkers.
		info.MaxModels += f.Armies.Most(seat, (*army).size) + entities/2
		if s.field != nil {
			info.Armies[seat] = fmt.Sprintf("%s (%s)", f.Armies.Of(seat).Name, RoleNames[seat])
		}
	}
	// A unit may move alone in each of four moves a turn, shoot alone, deal its dice and be picked for a hit.
	info.MaxSteps = f.Points + mostWorks + (f.Turns+1)*(16*units+20*info.MaxEntities)
	return info
}

func (s *Scenario) Draw(setup *rand.Rand) *Scenario {
	if s.field != nil {
		return s
	}
	f := s.File
	f.Armies = f.Armies.Draw(setup)
	f.Terrain = slices.Concat(f.Terrain, f.rollTerrain(setup)).Draw(setup, TerrainKinds, f.Size(), nil)
	f.RandomTerrain = nil
	return newScenario(f)
}

// rollTerrain gives each square of the table D3 pieces of 15 to 20 cm, still to be scattered (C1).
func (f *scenarioFile) rollTerrain(setup *rand.Rand) terrain.Layout {
	if len(f.RandomTerrain) == 0 {
		return nil
	}
	var layout terrain.Layout
	size := f.Size()
	across, up := f.squares()
	square := table.Point{X: size.X / across / Cm * Cm, Y: size.Y / up / Cm * Cm}
	least := terrain.PairOf(table.Point{X: 15 * Cm, Y: 15 * Cm})
	most := terrain.PairOf(table.Point{X: 20 * Cm, Y: 20 * Cm})
	for i := range across * up {
		corner := table.Point{X: i % across * square.X, Y: i / across * square.Y}
		within := &[2]terrain.Pair{terrain.PairOf(corner), terrain.PairOf(corner.Add(square))}
		for range 1 + setup.IntN(piecesPerSquare) {
			kind := f.RandomTerrain[setup.IntN(len(f.RandomTerrain))]
			layout = append(layout, terrain.Entry{
				Kind: kind, Count: 1, Size: &least, MaxSize: &most, Turn: 45, Within: within,
				Round: isRounded(kind),
			})
		}
	}
	return layout
}

func (s *Scenario) Start() *State { return newState(s.field) }

func (s *Scenario) MarshalJSON() ([]byte, error) {
	f := s.File
	f.Rules = RulesName
	return json.Marshal(f)
}
