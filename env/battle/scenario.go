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
