package rules

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/sheet"
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

// A Scenario is a scenario file, checked.
type Scenario struct {
	sheet.Mark
	Rules       string             `json:"rules"`
	Name        string             `json:"name,omitempty" sheet:"max=60"`
	Description string             `json:"description,omitempty" sheet:"max=1000"`
	Table       terrain.Pair       `json:"table"`
	Turns       int                `json:"turns" sheet:"min=1,max=200"`
	Deployment  terrain.Deployment `json:"deployment"`
	Options     options            `json:"options"`
	Objectives  objectives         `json:"objectives,omitzero"`
	Terrain     terrain.Layout     `json:"terrain,omitempty"`
	Armies      sheet.Armies[army] `json:"armies"`
	env.Limits

	info env.Info
	// field is set once nothing is left to draw.
	field *field
}

// A Loader reads the files of one rule set.
type Loader struct {
	name  string
	atWar bool
	stock func() (armoury, error)
}

func NewLoader(name string, files fs.FS, atWar bool) *Loader {
	return &Loader{name, atWar, sync.OnceValues(func() (stock armoury, err error) {
		return stock, sheet.Shipped(files, name, "armoury.yaml", &stock)
	})}
}

func (l *Loader) checkArmy(a *army) error {
	stock, err := l.stock()
	if err != nil {
		return err
	}
	return a.check(stock)
}

func (l *Loader) LoadArmy(file env.File) (json.RawMessage, error) {
	return sheet.ArmyLoader(l.name, l.checkArmy)(file)
}

func (l *Loader) LoadScenario(source env.Source) (*Scenario, error) {
	s := &Scenario{
		Table: terrain.Pair{72 * sheet.Inch, 48 * sheet.Inch}, Turns: 8,
		Options: defaultOptions(l.atWar), Deployment: terrain.Deployment{Depth: 12 * sheet.Inch, Gap: 24 * sheet.Inch},
	}
	if err := source.Decode(l.name, s); err != nil {
		return nil, err
	}
	if err := s.checkTable(); err != nil {
		return nil, err
	}
	if err := s.Armies.Open(source, l.name, l.checkArmy); err != nil {
		return nil, err
	}
	if err := s.Armies.CheckLists(s.Limits, s.Mark, (*army).list); err != nil {
		return nil, err
	}
	if err := s.checkRoom(); err != nil {
		return nil, err
	}
	s.describe()
	return s, nil
}

func (s *Scenario) checkTable() error {
	const least, most = 12 * sheet.Inch, 240 * sheet.Inch
	if min(s.Table[0], s.Table[1]) < least || max(s.Table[0], s.Table[1]) > most {
		return s.At("table").Errorf("table: each side is from %v to %v", least, most)
	}
	if err := s.Deployment.Check(s.Table.Point(), s.At("table")); err != nil {
		return err
	}
	for i, at := range s.Objectives.At {
		if !at.On(s.Table.Point()) {
			return s.At("objectives", i).Errorf("objectives: the point is off the table, which ends at %v",
				s.Table.Point())
		}
	}
	return s.Terrain.Check(TerrainKinds, s.Table.Point())
}

// checkRoom deploys every army that each seat may field. It minds only roads, and the impassable terrain
// in the zones, which is never scattered. So every draw of a scenario passes too, and its record opens.
func (s *Scenario) checkRoom() error {
	ground := s.Terrain.Ground(TerrainKinds, s.Table.Point())
	zones := s.Deployment.Zones(s.Table.Point())
	for i, p := range ground.Pieces {
		if !p.Is(Impassable) || !zones.Meet(p) {
			ground.Pieces[i].Traits &= Road
		}
	}
	for seat, pool := range s.Armies.Pools {
		for _, a := range pool {
			trial := s.newField(ground, [2]*army{a, a}).Start()
			if u := trial.deployAll(env.Seat(seat)); u != nil {
				return a.SheetOf(u.ID%len(a.listings)).Errorf(
					"%q cannot deploy for seat %d: there is no room left in its zone for %s within %v\" of their leader (E3)",
					u.name, seat, phrase.Count(u.Alive, "model"), trial.CommandDistance[seat])
			}
		}
	}
	return nil
}

func (s *Scenario) newField(g terrain.Ground, armies [2]*army) *field {
	b := &field{
		options: s.Options, distances: s.Options.distances(), Ground: g, Turns: s.Turns, Armies: armies,
		Zones: s.Deployment.Zones(g.Table.Max), whole: terrain.BoxZone(g.Table, 0), Split: len(armies[0].listings),
		hasRoads: slices.ContainsFunc(g.Pieces, func(p terrain.Piece) bool { return p.Is(Road) }),
	}
	for _, at := range s.Objectives.At {
		b.Objectives = append(b.Objectives, at.Point())
	}
	for side, a := range armies {
		b.CommandDistance[side], b.BreakAt[side] = b.commandDistance(a), max(a.Models*b.BreakPoint/100, 1)
	}
	for id, u := range slices.Concat(armies[0].listings, armies[1].listings) {
		if u.tallest >= leastBlockingSize {
			b.tall = append(b.tall, id)
		}
	}
	return b
}

// ObjectiveRange is how near a base must be to count for an objective (E23).
func (s *Scenario) ObjectiveRange() table.Length { return terrain.Length(s.Options.Holding) }

// describe works out the scenario's Info, and its field if nothing is left to draw.
func (s *Scenario) describe() {
	units, models := 0, 0
	for seat := range env.Seat(2) {
		models += s.Armies.Most(seat, func(a *army) int { return a.Models })
		units += s.Armies.Most(seat, func(a *army) int { return len(a.listings) })
	}

	s.info = env.Info{
		MaxEntities: units + max(s.Objectives.count, len(s.Objectives.At)), MaxModels: models,
		MaxSteps: MostSteps(units, s.Turns), Limits: s.Limits, Warnings: s.warnings(),
	}
	if !s.Armies.Fixed() {
		return
	}
	armies := [2]*army{s.Armies.Of(0), s.Armies.Of(1)}
	s.info.Armies = [2]string{armies[0].Name, armies[1].Name}
	if s.Terrain.Fixed() && s.Objectives.count == 0 {
		s.field = s.newField(s.Terrain.Ground(TerrainKinds, s.Table.Point()), armies)
	}
}

func (s *Scenario) warnings() []string {
	warnings := s.Options.warnings()
	for _, a := range s.Armies.Pools[0] {
		for _, b := range s.Armies.Pools[1] {
			if 4*max(a.Points, b.Points) > 5*min(a.Points, b.Points) {
				return append(warnings, fmt.Sprintf("%s has %d points and %s has %d, which is not about equal (E1)",
					a.Name, a.Points, b.Name, b.Points))
			}
		}
	}
	return warnings
}

func (s *Scenario) Info() env.Info { return s.info }

func (s *Scenario) Draw(setup *rand.Rand) *Scenario {
	if s.field != nil {
		return s
	}
	drawn, size, zones := *s, s.Table.Point(), s.Deployment.Zones(s.Table.Point())
	drawn.Armies = s.Armies.Draw(setup)
	drawn.Objectives = s.Objectives.draw(setup, table.Box{Max: size}, &zones)
	drawn.Terrain = s.Terrain.Draw(setup, TerrainKinds, size, func(p terrain.Piece) bool {
		hides := func(at terrain.Pair) bool { return p.Shape.Nearer(at.Point(), s.ObjectiveRange()/2) }
		return !p.Is(Impassable) || !zones.Meet(p) && !slices.ContainsFunc(drawn.Objectives.At, hides)
	})
	drawn.describe()
	return &drawn
}

func (s *Scenario) Start() *State { return s.field.Start() }

func (s *Scenario) MarshalJSON() ([]byte, error) {
	type fields Scenario
	return json.Marshal((*fields)(s))
}

// MostSteps bounds a game. In a game turn a unit is activated, takes two actions, gives out dice for each
// and names a leader; reacts and places dice; and declines to react twice for each action of each enemy.
func MostSteps(units, turns int) int { return 3 + units + turns*(3+units*(9+2*units)) }
