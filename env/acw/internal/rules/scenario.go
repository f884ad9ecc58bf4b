package rules

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/sheet"
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

// RulesName is the game's name in files.
const RulesName = "acw"

// A file is a scenario as it is written.
type file struct {
	sheet.Mark
	Rules      string             `json:"rules"`
	Table      terrain.Pair       `json:"table"`
	Deployment terrain.Deployment `json:"deployment"`
	Options
	ranges
	Terrain    terrain.Layout     `json:"terrain,omitempty"`
	Objectives []site             `json:"objectives,omitempty"`
	Armies     sheet.Armies[army] `json:"armies"`
	env.Limits
}

// A site is an objective as it is written: at a point, or drawn within an area.
type site struct {
	sheet.Mark
	At       *terrain.Pair    `json:"at,omitempty"`
	Within   *[2]terrain.Pair `json:"within,omitempty"`
	Points   int              `json:"points" sheet:"required,min=1,max=10000"`
	Mirrored bool             `json:"mirrored,omitempty"`
}

// count returns how many objectives the site makes.
func (o *site) count() int {
	if o.Mirrored {
		return 2
	}
	return 1
}

// draw returns a point of the site's area, a whole number of inches from its corner.
func (o *site) draw(setup *rand.Rand) (at terrain.Pair) {
	for axis := range at {
		from, to := min(o.Within[0][axis], o.Within[1][axis]), max(o.Within[0][axis], o.Within[1][axis])
		at[axis] = from + sheet.Inch*sheet.Length(setup.IntN(int((to-from)/sheet.Inch)+1))
	}
	return at
}

// A Scenario is a checked file.
type Scenario struct {
	File file
	// Field is nil while anything is left to draw.
	Field *Field
}

func (l *Loader) Load(source env.Source) (*Scenario, error) {
	// Each side deploys 12" or more from the centre line, however deep the table is (A1).
	f := file{
		Table:      terrain.Pair{72 * sheet.Inch, 48 * sheet.Inch},
		Deployment: terrain.Deployment{Depth: 120 * sheet.Inch, Gap: 24 * sheet.Inch},
	}
	if err := source.Decode(RulesName, &f); err != nil {
		return nil, err
	}
	f.Rules = RulesName
	if err := cmp.Or(f.check(f.Mark), f.checkTable()); err != nil {
		return nil, err
	}
	if err := f.Armies.Open(source, RulesName, l.checker(source)); err != nil {
		return nil, err
	}
	if err := f.Armies.CheckLists(f.Limits, f.Mark, (*army).list); err != nil {
		return nil, err
	}
	for seat := range env.Seat(2) {
		for _, a := range f.Armies.Pools[seat] {
			if err := f.checkRoom(seat, a); err != nil {
				return nil, err
			}
		}
	}
	if f.Armies.Fixed() && f.Terrain.Fixed() &&
		!slices.ContainsFunc(f.Objectives, func(o site) bool { return o.At == nil }) {
		return f.settled(), nil
	}
	return &Scenario{File: f}, nil
}

func (f *file) checkTable() error {
	const shortest, longest = 12 * inch, 200 * inch
	size := f.Table.Point()
	if min(size.X, size.Y) < shortest || max(size.X, size.Y) > longest {
		return f.At("table").Errorf("table: each side is from %v to %v inches", shortest, longest)
	}
	if err := f.Deployment.Check(size, f.At("table")); err != nil {
		return err
	}
	objectives := 0
	for _, o := range f.Objectives {
		objectives += o.count()
		switch {
		case objectives > MostObjectives:
			return o.Errorf("a scenario may have at most %d objectives, twins included", MostObjectives)
		case (o.At == nil) == (o.Within == nil):
			return o.Errorf(`an objective needs one of "at" and "within"`)
		case o.At != nil && !o.At.On(size), o.Within != nil && (!o.Within[0].On(size) || !o.Within[1].On(size)):
			return o.Errorf("the objective is off the table, which ends at %v", size)
		}
	}
	return f.Terrain.Check(TerrainKinds, size)
}

// checkRoom deploys an army among the fixed terrain. Draw keeps what is impassable out of the zones.
func (f *file) checkRoom(seat env.Seat, a *army) error {
	ground := f.ground()
	ground.Armies[seat], ground.Armies[seat.Other()] = a, &army{}
	s := ground.start()
	s.ToPlay = seat
	// A unit finds no room before the last one of its shape.
	last := map[[2]table.Length]table.Point{}
	for i := s.largestUndeployed(); i != None; i = s.largestUndeployed() {
		shape := [2]table.Length{s.Units[i].Width, s.Units[i].Depth}
		b, found := s.placeFrom(i, cmp.Or(last[shape], table.Point{Y: table.MaxLength}))
		if !found {
			return a.Units[a.Entries[i]].Errorf("the army %q has no room to deploy this %s in seat %d's zone",
				a.Name, a.Cards[i].Title(), seat)
		}
		s.Units[i].Block, s.Units[i].Place = b, OnTable
		last[shape] = ground.Camps[seat].Seen(b.Centre)
	}
	return nil
}

// ground returns the field, without armies and with only what has a place.
func (f *file) ground() *Field {
	size := f.Table.Point()
	ground := &Field{
		Ground: f.Terrain.Ground(TerrainKinds, size), Options: f.Options,
		ReserveGap: terrain.Length(f.ReserveGap), InspiringRange: terrain.Length(f.InspiringRange),
	}
	zones := f.Deployment.Zones(size)
	for seat := range zones {
		ground.Camps[seat] = newCamp(zones[seat], zones[1-seat], ground.Table)
	}
	radius := f.ObjectiveRadius()
	for _, o := range f.Objectives {
		if o.At == nil {
			continue
		}
		ground.Objectives = append(ground.Objectives, Objective{o.At.Point(), o.Points, radius})
		if o.Mirrored {
			ground.Objectives = append(ground.Objectives, Objective{size.Sub(o.At.Point()), o.Points, radius})
		}
	}
	return ground
}

// settled returns the scenario of a file that leaves nothing to draw.
func (f *file) settled() *Scenario {
	ground := f.ground()
	one, other := f.Armies.Of(0), f.Armies.Of(1)
	ground.Armies, ground.Cost = [2]*army{one, other}, max(one.Cost, other.Cost)
	ground.hash = ground.fingerprint()
	return &Scenario{*f, ground}
}

func (s *Scenario) Draw(setup *rand.Rand) *Scenario {
	if s.Field != nil {
		return s
	}
	f := s.File
	f.Armies = f.Armies.Draw(setup)
	f.Objectives = slices.Clone(f.Objectives)
	for i := range f.Objectives {
		if o := &f.Objectives[i]; o.At == nil {
			o.At, o.Within = new(o.draw(setup)), nil
		}
	}
	ground, zones := f.ground(), f.Deployment.Zones(f.Table.Point())
	f.Terrain = f.Terrain.Draw(setup, TerrainKinds, ground.Table.Max, func(p terrain.Piece) bool {
		buries := func(o Objective) bool { return p.Shape.Nearer(o.At, o.Radius) }
		return !p.Is(Impassable) || !slices.ContainsFunc(ground.Objectives, buries) && !zones.Meet(p)
	})
	return f.settled()
}

func (s *Scenario) Start() *State { return s.Field.start() }

func (s *Scenario) MarshalJSON() ([]byte, error) { return json.Marshal(s.File) }

// MostSteps bounds the length of a game with so many units in all.
func MostSteps(units, turns int) int {
	// In a turn a unit may rise, take an order, shoot or regroup, and be fought; each side also rolls twice.
	const stepsOfUnit, stepsOfSides = 4, 4
	return 3 + units + turns*(stepsOfUnit*units+stepsOfSides)
}

func (s *Scenario) Info() env.Info {
	var units int
	var cheapest, dearest [2]int
	armies := s.File.Armies
	for seat := range env.Seat(2) {
		units += armies.Most(seat, func(a *army) int { return len(a.Cards) })
		dearest[seat] = armies.Most(seat, func(a *army) int { return a.Cost })
		cheapest[seat] = -armies.Most(seat, func(a *army) int { return -a.Cost })
	}
	info := env.Info{MaxEntities: units, MaxSteps: MostSteps(units, s.File.Turns), Limits: s.File.Limits}
	for _, o := range s.File.Objectives {
		info.MaxEntities += o.count()
	}
	if s.Field != nil {
		info.Armies = [2]string{s.Field.Armies[0].Name, s.Field.Armies[1].Name}
	}
	for seat := range 2 {
		if 4*dearest[seat] > 5*cheapest[1-seat] {
			info.Warnings = append(info.Warnings,
				fmt.Sprintf("the armies are unequal: seat %d may have %d points against %d",
					seat, dearest[seat], cheapest[1-seat]))
		}
	}
	return info
}
