package acw

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/sheet"
	"github.com/sandtable/sandtable/env/internal/table"
	"github.com/sandtable/sandtable/env/internal/terrain"
)

// A file is a scenario as it is written.
type file struct {
	sheet.Mark
	Rules           string             `json:"rules"`
	Table           terrain.Pair       `json:"table"`
	Turns           int                `json:"turns" sheet:"default=8,min=1,max=50"`
	ChargeStopsFire bool               `json:"charge_stops_fire" sheet:"default=true"`
	Terrain         terrain.Layout     `json:"terrain,omitempty"`
	Objectives      []site             `json:"objectives,omitempty"`
	Armies          sheet.Armies[army] `json:"armies"`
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

// scenario implements [env.Scenario].
type scenario struct {
	file file
	// field is nil while anything is left to draw.
	field *field
}

func load(source env.Source) (env.Scenario, error) {
	f := file{Table: terrain.Pair{72 * sheet.Inch, 48 * sheet.Inch}}
	if err := source.Decode(rulesName, &f); err != nil {
		return nil, err
	}
	f.Rules = rulesName
	if err := f.checkTable(); err != nil {
		return nil, err
	}
	if err := f.Armies.Open(source, rulesName, (*army).check); err != nil {
		return nil, err
	}
	for seat := range env.Seat(2) {
		for _, a := range f.Armies.Pools[seat] {
			if err := f.checkRoom(seat, a); err != nil {
				return nil, err
			}
		}
	}
	if f.Armies.Fixed() && f.Terrain.Fixed() && !slices.ContainsFunc(f.Objectives, func(o site) bool { return o.At == nil }) {
		return f.settled(), nil
	}
	return &scenario{file: f}, nil
}

func (f *file) checkTable() error {
	const narrowest, shallowest, largest = 12 * inch, 2*setBack + 4*inch, 200 * inch
	size := f.Table.Point()
	if size.X < narrowest || size.Y < shallowest || max(size.X, size.Y) > largest {
		return f.At("table").Errorf("table: the width is from %v to %v inches, and the depth from %v to %[2]v", narrowest, largest, shallowest)
	}
	objectives := 0
	for _, o := range f.Objectives {
		switch objectives += o.count(); {
		case objectives > mostObjectives:
			return o.Errorf("a scenario may have at most %d objectives, twins included", mostObjectives)
		case (o.At == nil) == (o.Within == nil):
			return o.Errorf(`an objective needs one of "at" and "within"`)
		case o.At != nil && !o.At.On(size), o.Within != nil && (!o.Within[0].On(size) || !o.Within[1].On(size)):
			return o.Errorf("the objective is off the table, which ends at %v", size)
		}
	}
	return f.Terrain.Check(terrainKinds, size)
}

// checkRoom deploys an army among the fixed terrain. Draw keeps what is impassable out of the zones.
func (f *file) checkRoom(seat env.Seat, a *army) error {
	ground := f.ground()
	ground.armies[seat], ground.armies[seat.Other()] = a, &army{}
	s := ground.start()
	s.seat = seat
	for i := s.largestUndeployed(); i != none; i = s.largestUndeployed() {
		b, found := s.firstPlace(i)
		if !found {
			return a.Units[a.entries[i]].Errorf("the army %q has no room to deploy this %s in seat %d's zone", a.Name, a.cards[i].title(), seat)
		}
		s.units[i].Block, s.units[i].place = b, onTable
	}
	return nil
}

// ground returns the field, without armies and with only what has a place.
func (f *file) ground() *field {
	size := f.Table.Point()
	ground := &field{bounds: table.Box{Max: size}, turns: f.Turns, chargeStopsFire: f.ChargeStopsFire}
	for _, p := range f.Terrain.Pieces(terrainKinds, size) {
		placed := piece{kind: terrainKinds[p.Kind], going: terrainGoing[p.Kind], shape: p.Shape, bounds: p.Bounds, centre: p.Bounds.Centre()}
		for _, corner := range p.Shape {
			placed.radius = max(placed.radius, corner.Dist(placed.centre))
		}
		ground.pieces = append(ground.pieces, placed)
		if placed.going&tall != 0 {
			ground.screens = append(ground.screens, placed)
		}
	}
	for _, o := range f.Objectives {
		if o.At == nil {
			continue
		}
		ground.objectives = append(ground.objectives, objective{o.At.Point(), o.Points})
		if o.Mirrored {
			ground.objectives = append(ground.objectives, objective{size.Sub(o.At.Point()), o.Points})
		}
	}
	return ground
}

// settled returns the scenario of a file that leaves nothing to draw.
func (f *file) settled() *scenario {
	ground := f.ground()
	one, other := f.Armies.Of(0), f.Armies.Of(1)
	ground.armies, ground.cost = [2]*army{one, other}, max(one.cost, other.cost)
	ground.perPoint = 0.75 * float32(len(one.cards)+len(other.cards)) / float32(one.cost+other.cost)
	ground.hash = ground.fingerprint()
	return &scenario{*f, ground}
}

func (s *scenario) Draw(setup *rand.Rand) env.Scenario {
	if s.field != nil {
		return s
	}
	f := s.file
	f.Armies = f.Armies.Draw(setup)
	f.Objectives = slices.Clone(f.Objectives)
	for i := range f.Objectives {
		if o := &f.Objectives[i]; o.At == nil {
			o.At, o.Within = new(o.draw(setup)), nil
		}
	}
	ground := f.ground()
	f.Terrain = f.Terrain.Draw(setup, terrainKinds, ground.bounds.Max, func(p terrain.Piece) bool {
		buries := func(o objective) bool { return p.Shape.Nearer(o.At, holding) }
		return terrainGoing[p.Kind]&impassable == 0 || !slices.ContainsFunc(ground.objectives, buries) &&
			!p.Bounds.Meets(ground.zone(0, setBack)) && !p.Bounds.Meets(ground.zone(1, setBack))
	})
	return f.settled()
}

func (s *scenario) Start() env.State { return s.field.start() }

func (s *scenario) MarshalJSON() ([]byte, error) { return json.Marshal(s.file) }

func (s *scenario) Info() env.Info {
	var units int
	var cheapest, dearest [2]int
	for seat, pool := range s.file.Armies.Pools {
		most := 0
		cheapest[seat] = pool[0].cost
		for _, a := range pool {
			most, cheapest[seat], dearest[seat] = max(most, len(a.cards)), min(cheapest[seat], a.cost), max(dearest[seat], a.cost)
		}
		units += most
	}
	// In a turn a unit may rise, take an order, shoot or regroup, and be fought; each side also rolls twice.
	const stepsOfUnit, stepsOfSides = 4, 4
	info := env.Info{MaxEntities: units, MaxMenu: maxMenu, MaxSteps: 3 + units + s.file.Turns*(stepsOfUnit*units+stepsOfSides)}
	for _, o := range s.file.Objectives {
		info.MaxEntities += o.count()
	}
	if s.field != nil {
		info.Armies = [2]string{s.field.armies[0].Name, s.field.armies[1].Name}
	}
	for seat := range 2 {
		if 4*dearest[seat] > 5*cheapest[1-seat] {
			info.Warnings = append(info.Warnings,
				fmt.Sprintf("the armies are unequal: seat %d may have %d points against %d", seat, dearest[seat], cheapest[1-seat]))
		}
	}
	return info
}
