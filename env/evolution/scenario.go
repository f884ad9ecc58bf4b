package evolution

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/phrase"
	"github.com/sandtable/sandtable/env/internal/sheet"
	"github.com/sandtable/sandtable/env/internal/table"
	"github.com/sandtable/sandtable/env/internal/terrain"
)

// options are the rules that a scenario may change.
type options struct {
	// Cover is the bonus to Target and Kill (E9).
	Cover int `json:"cover" sheet:"min=0,max=10"`
	// VariableCommand is W1, Alternating is W2, W3 and W5, Command is W4, and the last two are W6.
	VariableCommand   bool `json:"command_distance"`
	Alternating       bool `json:"alternating"`
	Command           bool `json:"command_rule"`
	DoubleSuppression bool `json:"double_suppression"`
	Strict            bool `json:"strict"`
}

// A scenario is a scenario file, checked.
type scenario struct {
	sheet.Mark
	Rules       string       `json:"rules"`
	Name        string       `json:"name,omitempty" sheet:"max=60"`
	Description string       `json:"description,omitempty" sheet:"max=1000"`
	Table       terrain.Pair `json:"table"`
	Turns       int          `json:"turns" sheet:"min=1,max=200"`
	Deployment  struct {
		Depth sheet.Length `json:"depth" sheet:"min=2,max=120"`
		Gap   sheet.Length `json:"gap" sheet:"min=0,max=240"`
	} `json:"deployment"`
	Options    options            `json:"options"`
	Objectives objectives         `json:"objectives,omitzero"`
	Terrain    terrain.Layout     `json:"terrain,omitempty"`
	Armies     sheet.Armies[army] `json:"armies"`

	info env.Info
	// battle is set once nothing is left to draw.
	battle *battle
}

// A loader reads the files of one rule set.
type loader struct {
	name  string
	atWar bool
	stock func() (armoury, error)
}

func newLoader(name string, files fs.FS, atWar bool) *loader {
	const path = "armoury.yaml"
	return &loader{name, atWar, sync.OnceValues(func() (stock armoury, err error) {
		if files == nil {
			return stock, nil
		}
		text, err := fs.ReadFile(files, path)
		if errors.Is(err, fs.ErrNotExist) {
			return stock, nil
		} else if err != nil {
			return stock, err
		}
		return stock, env.File{Name: name + "/" + path, Text: text}.Decode(name, &stock)
	})}
}

func (l *loader) checkArmy(a *army) error {
	stock, err := l.stock()
	if err != nil {
		return err
	}
	return a.check(stock)
}

func (l *loader) loadArmy(file env.File) (json.RawMessage, error) {
	return sheet.ArmyLoader(l.name, l.checkArmy)(file)
}

func (l *loader) loadScenario(source env.Source) (env.Scenario, error) {
	s := &scenario{
		Table: terrain.Pair{72 * sheet.Inch, 48 * sheet.Inch}, Turns: 8,
		Options: options{Cover: 2, VariableCommand: l.atWar, Alternating: l.atWar, Command: l.atWar, DoubleSuppression: l.atWar},
	}
	s.Deployment.Depth, s.Deployment.Gap = 12*sheet.Inch, 24*sheet.Inch
	if err := source.Decode(l.name, s); err != nil {
		return nil, err
	}
	if err := s.checkTable(); err != nil {
		return nil, err
	}
	if err := s.Armies.Open(source, l.name, l.checkArmy); err != nil {
		return nil, err
	}
	if err := s.checkRoom(); err != nil {
		return nil, err
	}
	s.describe()
	return s, nil
}

func (s *scenario) checkTable() error {
	const least, most = 12 * sheet.Inch, 240 * sheet.Inch
	if min(s.Table[0], s.Table[1]) < least || max(s.Table[0], s.Table[1]) > most {
		return s.At("table").Errorf("table: each side is from %v to %v", least, most)
	}
	if s.zones()[0].Max.Y < 2*inch {
		return s.At("table").Errorf("a table %v deep leaves no room to deploy %v apart (E3); make it deeper, or \"gap\" under \"deployment\" smaller",
			s.Table[1], s.Deployment.Gap)
	}
	for i, at := range s.Objectives.at {
		if !at.On(s.Table.Point()) {
			return s.At("objectives", i).Errorf("objectives: the point is off the table, which ends at %v", s.Table.Point())
		}
	}
	return s.Terrain.Check(terrainKinds, s.Table.Point())
}

// zones returns where the seats deploy: seat 0 in the south. Both give up depth alike to keep the gap (E3).
func (s *scenario) zones() [2]table.Box {
	size := s.Table.Point()
	depth := min(terrain.Length(s.Deployment.Depth), (size.Y-terrain.Length(s.Deployment.Gap))/2)
	return [2]table.Box{{Max: point{X: size.X, Y: depth}}, {Min: point{Y: size.Y - depth}, Max: size}}
}

// checkRoom deploys every army that each seat may field. Scattered terrain never takes room from them.
func (s *scenario) checkRoom() error {
	ground := newGround(s.Terrain.Pieces(terrainKinds, s.Table.Point()))
	for seat, pool := range s.Armies.Pools {
		for _, a := range pool {
			trial := s.newBattle(ground, [2]*army{a, a}).start()
			if u := trial.deployAll(env.Seat(seat)); u != nil {
				return a.sheetOf(u.id%len(a.musters)).Errorf(
					"%q cannot deploy for seat %d: there is no room left in its zone for %s within %v\" of their leader (E3)",
					u.name, seat, phrase.Count(u.alive, "model"), trial.leash[seat])
			}
		}
	}
	return nil
}

func (s *scenario) newBattle(g ground, armies [2]*army) *battle {
	b := &battle{
		options: s.Options, ground: g, table: table.Box{Max: s.Table.Point()}, turns: s.Turns,
		armies: armies, zones: s.zones(), split: len(armies[0].musters),
	}
	b.key.add(battles.Add(1))
	for _, at := range s.Objectives.at {
		b.objectives = append(b.objectives, at.Point())
	}
	for side, a := range armies {
		b.leash[side], b.breakAt[side] = 6*inch, max(a.models/4, 1)
		if b.VariableCommand {
			b.leash[side] = length(4+a.Initiative) * inch
		}
	}
	b.worth = 4 * float32(b.split+len(armies[1].musters)) / float32(armies[0].points+armies[1].points)
	return b
}

// describe works out the scenario's Info, and its battle if nothing is left to draw.
func (s *scenario) describe() {
	units := 0
	for _, pool := range s.Armies.Pools {
		units += len(slices.MaxFunc(pool, func(a, b *army) int { return len(a.musters) - len(b.musters) }).musters)
	}
	// In a game turn a unit is activated, takes two actions, gives out dice for
	// each and names a leader; reacts and places dice; and declines to react
	// twice for each action of each enemy.
	s.info = env.Info{
		MaxEntities: units + max(s.Objectives.count, len(s.Objectives.at)), MaxMenu: mostEntries,
		MaxSteps: 3 + units + s.Turns*(3+units*(9+2*units)), Warnings: s.warnings(),
	}
	if !s.Armies.Fixed() {
		return
	}
	armies := [2]*army{s.Armies.Of(0), s.Armies.Of(1)}
	s.info.Armies = [2]string{armies[0].Name, armies[1].Name}
	if s.Terrain.Fixed() && s.Objectives.count == 0 {
		s.battle = s.newBattle(newGround(s.Terrain.Pieces(terrainKinds, s.Table.Point())), armies)
	}
}

func (s *scenario) warnings() (warnings []string) {
	o := s.Options
	if o.VariableCommand && !o.DoubleSuppression {
		warnings = append(warnings, "command_distance is on without double_suppression, so units can spread out too far to be suppressed (W1)")
	}
	if o.Command && !o.Alternating {
		warnings = append(warnings, "command_rule does nothing without alternating (W4)")
	}
	if o.Strict && !o.DoubleSuppression {
		warnings = append(warnings, "strict does nothing without double_suppression (W6)")
	}
	for _, a := range s.Armies.Pools[0] {
		for _, b := range s.Armies.Pools[1] {
			if 4*max(a.points, b.points) > 5*min(a.points, b.points) {
				return append(warnings, fmt.Sprintf("%s has %d points and %s has %d, which is not about equal (E1)", a.Name, a.points, b.Name, b.points))
			}
		}
	}
	return warnings
}

func (s *scenario) Info() env.Info { return s.info }

func (s *scenario) Draw(setup *rand.Rand) env.Scenario {
	if s.battle != nil {
		return s
	}
	drawn, size, zones := *s, s.Table.Point(), s.zones()
	drawn.Armies = s.Armies.Draw(setup)
	drawn.Objectives = s.Objectives.draw(setup, table.Box{Min: point{Y: zones[0].Max.Y}, Max: point{X: size.X, Y: zones[1].Min.Y}})
	drawn.Terrain = s.Terrain.Draw(setup, terrainKinds, size, func(p terrain.Piece) bool {
		hides := func(at terrain.Pair) bool { return p.Shape.Nearer(at.Point(), objectiveRange/2) }
		return !natures[p.Kind].impassable ||
			!p.Bounds.Meets(zones[0]) && !p.Bounds.Meets(zones[1]) && !slices.ContainsFunc(drawn.Objectives.at, hides)
	})
	drawn.describe()
	return &drawn
}

func (s *scenario) Start() env.State { return s.battle.start() }

func (s *scenario) MarshalJSON() ([]byte, error) {
	type fields scenario
	return json.Marshal((*fields)(s))
}
