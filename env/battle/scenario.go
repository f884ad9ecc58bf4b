package battle

import (
	"encoding/json"
	"math/rand/v2"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/sheet"
)

// A scenario is a scenario file. It implements [env.Scenario].
type scenario struct {
	Rules       string             `json:"rules"`
	Name        string             `json:"name,omitempty"`
	Description string             `json:"description,omitempty"`
	Rounds      int                `json:"rounds" sheet:"default=30,min=1,max=1000"`
	Map         terrain            `json:"map" sheet:"required"`
	Armies      sheet.Armies[army] `json:"armies"`
}

func load(source env.Source) (env.Scenario, error) {
	c := new(scenario)
	if err := source.Decode(rulesName, c); err != nil {
		return nil, err
	}
	c.Rules = rulesName
	if err := c.Map.check(); err != nil {
		return nil, err
	}
	if err := c.Armies.Open(source, rulesName, (*army).check); err != nil {
		return nil, err
	}
	return c, nil
}

func (c *scenario) Info() env.Info {
	// A unit is bought and deployed once. In a turn it may board, move, attack and hold.
	const stepsToField, stepsInTurn, otherSteps = 2, 4, 10
	info := env.Info{MaxMenu: maxMenu}
	for seat, pool := range c.Armies.Pools {
		units, cards := 0, 0
		for _, a := range pool {
			units, cards = max(units, a.most), max(cards, len(a.Units))
		}
		info.MaxEntities += units + cards
		info.MaxSteps += otherSteps + stepsToField*units + c.Rounds*(2+stepsInTurn*units)
		if len(pool) == 1 {
			info.Armies[seat] = pool[0].Name
		}
	}
	if _, open := c.Map.boards(); len(c.Map.Starts) > 0 && !c.Map.linked(&open) {
		info.Warnings = []string{"obstacles cut the starting squares off from each other: only aircraft can cross"}
	}
	return info
}

func (c *scenario) Draw(setup *rand.Rand) env.Scenario {
	if c.Map.fixed() && c.Armies.Fixed() {
		return c
	}
	drawn := *c
	drawn.Map, drawn.Armies = c.Map.draw(setup), c.Armies.Draw(setup)
	return &drawn
}

func (c *scenario) Start() env.State {
	s := newState(newField(c))
	s.first = env.Nobody
	for seat := range s.sides {
		s.sides[seat] = side{start: nowhere, unseen: 1<<len(s.armies[seat].Units) - 1}
	}
	return s
}

func (c *scenario) MarshalJSON() ([]byte, error) {
	type plain scenario
	return json.Marshal((*plain)(c))
}

// A field is all that stays the same through a game. Its states share it.
type field struct {
	width, height, rounds int
	terrain               *terrain
	// all holds the squares of the map, and open those without an obstacle.
	all, open board
	// screened holds a board for each square; see screenedFrom.
	screened []board
	armies   [2]*army
	matchup  matchup
	// fingerprint tells the hashes of different fields apart.
	fingerprint uint64
}

func newField(c *scenario) *field {
	f := &field{
		width: c.Map.Width, height: c.Map.Height, rounds: c.Rounds, terrain: &c.Map,
		armies: [2]*army{c.Armies.Of(0), c.Armies.Of(1)},
	}
	f.all, f.open = c.Map.boards()
	var obstacles board
	for y := range obstacles {
		obstacles[y] = f.all[y] &^ f.open[y]
	}
	f.castShadows(&obstacles, max(f.armies[0].reach(), f.armies[1].reach()))
	f.matchup.weigh(f.armies)
	for _, row := range f.open[:f.height] {
		f.fingerprint = mix(f.fingerprint, uint64(row))
	}
	for _, a := range f.armies {
		for _, letter := range a.Name {
			f.fingerprint = mix(f.fingerprint, uint64(letter))
		}
	}
	return f
}

// mostUnits bounds the units of both sides together.
func (f *field) mostUnits() int { return f.armies[0].most + f.armies[1].most }

func (f *field) onMap(q square) bool { return f.terrain.inside(q, 0) }

// footing returns the squares that a unit of a card may cross and stop on (B4, B10).
func (f *field) footing(c *card) *board {
	if c.flies() {
		return &f.all
	}
	return &f.open
}
