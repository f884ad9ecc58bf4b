package env_test

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/sandtable/sandtable/env"
)

// Duel is a small game with all that the referee must handle. Each round opens
// with a forced roll-off; seat 0 guards a side in private; seat 1 strikes one,
// and scores a die if it is unguarded.
type duel struct {
	Rules  string `json:"rules"`
	Rounds int    `json:"rounds"`
	Limit  int    `json:"limit"`
	// Target is the score that wins for seat 1. It is drawn if it is 0.
	Target int `json:"target"`
}

func duelGame(rounds, limit int) env.Game {
	rules := &env.Rules{
		Name: "duel", Version: 1, Dice: true, Secrets: true,
		Features: env.Features{Globals: []string{"score", "guard"}, Entities: []string{"side", "round"}, Menu: []string{"place"}},
		Load: func(source env.Source) (env.Scenario, error) {
			var d duel
			err := source.Decode("duel", &d)
			return d, err
		},
	}
	return env.Game{Name: "duel", Rules: rules, Scenario: duel{Rules: "duel", Rounds: rounds, Limit: limit}}
}

func (d duel) Info() env.Info   { return env.Info{MaxEntities: 3, MaxMenu: 4, MaxSteps: d.Limit} }
func (d duel) Start() env.State { return &bout{duel: d} }

func (d duel) Draw(setup *rand.Rand) env.Scenario {
	if d.Target == 0 {
		d.Target = 1 + setup.IntN(4*d.Rounds)
	}
	return d
}

func (d duel) MarshalJSON() ([]byte, error) {
	type fields duel
	return json.Marshal(fields(d))
}

type bout struct {
	duel
	steps, guard, score int
}

var menus = [][]string{{"roll off"}, {"left", "right"}, {"left", "right", "wait"}}

func (b *bout) Seat() env.Seat {
	if b.steps == 3*b.Rounds {
		return env.Nobody
	}
	return env.Seat(b.steps % 3 / 2)
}

func (b *bout) Result() env.Result {
	switch {
	case b.score == b.Target:
		return env.Win(env.Nobody, "level")
	case b.score > b.Target:
		return env.Win(1, "struck")
	}
	return env.Win(0, "parried")
}

func (b *bout) Menu() int             { return len(menus[b.steps%3]) }
func (b *bout) Text(entry int) string { return menus[b.steps%3][entry] }
func (b *bout) Hash() uint64          { return uint64(b.steps) }
func (b *bout) View() any             { return [3]int{b.steps, b.guard, b.score} }
func (b *bout) Private() bool         { return b.steps%3 == 1 }

func (b *bout) Step(entry int, dice env.Dice, log *env.Log) {
	switch b.steps % 3 {
	case 0:
		for tied := true; tied; {
			tied = dice.Roll(6, "seat 0") == dice.Roll(6, "seat 1")
		}
	case 1:
		b.guard = entry + 1
		if log != nil {
			log.Add(env.Event{Kind: "guard", Text: "You guard.", Only: new(env.Seat(0))})
			log.Add(env.Event{Kind: "ready", Text: "Seat 0 is ready."})
		}
	case 2:
		if die := dice.Roll(6, "strike"); entry+1 != b.guard {
			b.score += die
		}
		if b.guard = 0; log != nil {
			log.Add(env.Event{Kind: "strike", Text: "Seat 1 strikes.", Data: map[string]any{"score": b.score}})
		}
	}
	b.steps++
}

func (b *bout) Play(action string, dice env.Dice, log *env.Log) error {
	entry := slices.Index(menus[b.steps%3], action)
	if action == "high" && b.Seat() == 1 { // Legal, but not on the menu.
		entry = 3
	}
	if entry < 0 {
		return &env.Refusal{Rule: "D1", Reason: "no such side"}
	}
	b.Step(entry, dice, log)
	return nil
}

func (b *bout) Odds(string) []env.Odds { return []env.Odds{{Label: "guard", Value: float64(b.guard)}} }

func (b *bout) Observe(obs *env.Observation) {
	obs.Reset()
	obs.Globals = append(obs.Globals, float32(b.score), float32(b.guard))
	for range b.steps % 3 {
		obs.Entities = append(obs.Entities, 1, float32(b.steps/3))
	}
	for entry := range b.Menu() {
		obs.Menu, obs.Links = append(obs.Menu, float32(entry+1)), append(obs.Links, env.Link{Target: int32(entry%2 - 1)})
	}
}

func (b *bout) Copy(into env.State) env.State {
	c, ok := into.(*bout)
	if !ok {
		c = new(bout)
	}
	*c = *b
	return c
}

func (b *bout) Hide(viewer env.Seat) {
	if viewer == 1 {
		b.guard = 0
	}
}

func (b *bout) Sample(rng *rand.Rand) {
	if b.Seat() == 1 {
		b.guard = 1 + rng.IntN(2)
	}
}

func (b *bout) Position() (json.RawMessage, error) { return json.Marshal(b.View()) }

func (b *bout) Restore(position json.RawMessage) error {
	var p [3]int
	err := json.Unmarshal(position, &p)
	if err == nil {
		b.steps, b.guard, b.score = p[0], p[1], p[2]
	}
	return err
}

// Correct sets the score.
func (b *bout) Correct(correction string, log *env.Log) error {
	score, err := strconv.Atoi(correction)
	if err != nil {
		return &env.Refusal{Reason: "no score"}
	}
	if b.score = score; log != nil {
		log.Add(env.Event{Kind: "corrected", Text: "The score is corrected."})
	}
	return nil
}
