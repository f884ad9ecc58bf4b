package rules

import (
	"encoding/json"
	"math/rand/v2"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/sheet"
)

// RulesName is the game's name in files.
const RulesName = "battle"

// A Scenario is a scenario file.
type Scenario struct {
	sheet.Mark
	Rules       string             `json:"rules"`
	Name        string             `json:"name,omitempty"`
	Description string             `json:"description,omitempty"`
	Rounds      int                `json:"rounds" sheet:"default=30,min=1,max=1000"`
	Options     Options            `json:"options"`
	Map         terrain            `json:"map" sheet:"required"`
	Armies      sheet.Armies[Army] `json:"armies"`
	env.Limits
}

func Load(source env.Source) (*Scenario, error) {
	c := &Scenario{Options: DefaultOptions()}
	if err := source.Decode(RulesName, c); err != nil {
		return nil, err
	}
	c.Rules = RulesName
	if err := c.Options.check(); err != nil {
		return nil, err
	}
	if err := c.Map.Check(); err != nil {
		return nil, err
	}
	if err := c.Armies.Open(source, RulesName, c.Options.ApplyTo); err != nil {
		return nil, err
	}
	if err := c.Armies.CheckLists(c.Limits, c.Mark, (*Army).list); err != nil {
		return nil, err
	}
	return c, nil
}

// MostSteps bounds the steps that a side with some units takes in a game of some rounds.
func MostSteps(units, rounds int) int {
	// A unit is bought and deployed once. In a turn it may board, move, attack and hold.
	const stepsToField, stepsInTurn, otherSteps = 2, 4, 10
	return otherSteps + stepsToField*units + rounds*(2+stepsInTurn*units)
}

func (c *Scenario) Info() env.Info {
	info := env.Info{Limits: c.Limits}
	for seat, pool := range c.Armies.Pools {
		units := c.Armies.Most(env.Seat(seat), func(a *Army) int { return a.most })
		cards := c.Armies.Most(env.Seat(seat), func(a *Army) int { return len(a.Units) })
		info.MaxEntities += units + cards
		info.MaxSteps += MostSteps(units, c.Rounds)
		if len(pool) == 1 {
			info.Armies[seat] = pool[0].Name
		}
	}
	_, open := c.Map.Boards()
	if len(c.Map.Starts) > 0 && !c.Map.Linked(&open) {
		info.Warnings = []string{"obstacles cut the starting squares off from each other: only aircraft can cross"}
	}
	return info
}

func (c *Scenario) Draw(setup *rand.Rand) *Scenario {
	if c.Map.fixed() && c.Armies.Fixed() {
		return c
	}
	drawn := *c
	drawn.Map, drawn.Armies = c.Map.draw(setup), c.Armies.Draw(setup)
	return &drawn
}

func (c *Scenario) Start() *State {
	s := newState(newField(c))
	s.First = env.Nobody
	for seat := range s.Sides {
		s.Sides[seat] = Side{Start: Nowhere, Unseen: 1<<len(s.Armies[seat].Units) - 1}
	}
	return s
}

func (c *Scenario) MarshalJSON() ([]byte, error) {
	type plain Scenario
	return json.Marshal((*plain)(c))
}
