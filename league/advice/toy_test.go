package advice

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/sheet"
	"github.com/sandtable/sandtable/league/internal/logistic"
)

// The toy is a wargame whose truth is known. After a roll-off, a choice of order and two
// deployments for seat 0, one roll decides, by the ratio of the armies' power.

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type toyCard struct {
	Name   string  `json:"name"`
	Points int     `json:"points"`
	Power  float64 `json:"power"`
	// Swarm is the share of power that it gains in a list of nothing else.
	Swarm float64 `json:"swarm"`
	Count int     `json:"count"`
}

type toyArmy struct {
	sheet.Mark
	Name  string    `json:"name"`
	Cards []toyCard `json:"cards"`
	env.Limits
}

func (a *toyArmy) check() error { return sheet.CheckList(a.Mark, a.list()) }

func (a *toyArmy) list() env.List {
	list := env.List{Name: a.Name, Limits: a.Limits}
	for i, c := range a.Cards {
		list.Cards = append(list.Cards, env.Card{Name: c.Name, Points: c.Points, Class: c.Name, Fewest: 1, Usual: 1, Most: 1})
		list.Units = append(list.Units, slices.Repeat([]env.ListedUnit{{Name: c.Name, Cards: []int{i}, Entry: i}}, c.Count)...)
	}
	list.Write = func(list env.List) (json.RawMessage, error) {
		written := toyArmy{Name: list.Name, Cards: slices.Clone(a.Cards), Limits: list.Limits}
		for i, count := range list.Counts() {
			written.Cards[i].Count, written.Cards[i].Points = count, list.Cards[i].Points
		}
		return json.Marshal(written)
	}
	return list
}

func (a *toyArmy) power() float64 {
	power := 1e-6
	for _, c := range a.Cards {
		power += float64(c.Count) * c.Power
	}
	for _, c := range a.Cards {
		if float64(c.Count)*c.Power > power-1e-3 {
			return power * (1 + c.Swarm)
		}
	}
	return power
}

// A toyScenario has the log-odds of going first, of seat 0, of each deployment on the hill, and of e times the power.
type toyScenario struct {
	sheet.Mark
	Rules  string                `json:"rules"`
	First  float64               `json:"first"`
	Seat   float64               `json:"seat"`
	Hill   float64               `json:"hill"`
	Slope  float64               `json:"slope"`
	Armies sheet.Armies[toyArmy] `json:"armies"`
	env.Limits
}

var toy = env.WithSetUp(&env.Rules{
	Name: "toy", Version: 1, Dice: true,
	LoadArmy: sheet.ArmyLoader("toy", (*toyArmy).check),
	LoadList: sheet.ListLoader("toy", (*toyArmy).check, (*toyArmy).list),
	Load: func(source env.Source) (env.Scenario, error) {
		s := &toyScenario{Slope: 6}
		if err := source.Decode("toy", s); err != nil {
			return nil, err
		}
		if err := s.Armies.Open(source, "toy", (*toyArmy).check); err != nil {
			return nil, err
		}
		return s, s.Armies.CheckLists(s.Limits, s.Mark, (*toyArmy).list)
	},
})

func (s *toyScenario) Info() env.Info {
	return env.Info{MaxSteps: 10, Limits: s.Limits, Armies: [2]string{s.Armies.Of(0).Name, s.Armies.Of(1).Name}}
}

func (s *toyScenario) Draw(rng *rand.Rand) env.Scenario {
	drawn := *s
	drawn.Armies = s.Armies.Draw(rng)
	return &drawn
}

func (s *toyScenario) Start() env.State { return &toyState{toyScenario: s} }

func (s *toyScenario) MarshalJSON() ([]byte, error) {
	type fields toyScenario
	return json.Marshal((*fields)(s))
}

var toyMenus = [][]string{{"roll"}, {"second", "first"}, {"wood", "road", "hill"}, {"ford", "hill", "farm"}, {"fight"}, {}}

type toyState struct {
	*toyScenario
	step, hills            int
	chooser, first, winner env.Seat
}

func (s *toyState) Seat() env.Seat {
	return []env.Seat{0, s.chooser, 0, 0, s.first, env.Nobody}[s.step]
}

func (s *toyState) Opening() env.Topic {
	return []env.Topic{env.OrderOfPlay, env.OrderOfPlay, env.Deployment, env.Deployment, "", ""}[s.step]
}

func (s *toyState) Result() env.Result       { return env.Win(s.winner, "fight") }
func (s *toyState) Menu() int                { return len(toyMenus[s.step]) }
func (s *toyState) Text(entry int) string    { return toyMenus[s.step][entry] }
func (s *toyState) Observe(*env.Observation) {}
func (s *toyState) Hash() uint64             { return 0 }
func (s *toyState) Copy(env.State) env.State { return new(*s) }
func (s *toyState) View() any                { return nil }

func (s *toyState) Play(action string, dice env.Dice, log *env.Log) error {
	entry := slices.Index(toyMenus[s.step], action)
	if entry < 0 {
		return env.Refuse("", "no such action")
	}
	s.Step(entry, dice, log)
	return nil
}

func (s *toyState) Step(entry int, dice env.Dice, _ *env.Log) {
	const sides = 1000
	switch s.Text(entry) {
	case "roll":
		s.chooser = env.Seat(dice.Roll(2, "roll-off") - 1)
	case "first":
		s.first = s.chooser
	case "second":
		s.first = s.chooser.Other()
	case "hill":
		s.hills++
	case "fight":
		logOdds := s.Slope*math.Log(s.Armies.Of(0).power()/s.Armies.Of(1).power()) +
			s.toyScenario.Seat + s.Hill*float64(s.hills) + s.First*float64(1-2*s.first)
		// Different lists fare differently with the same dice, as in a real game.
		stir := 379 * (s.Armies.Of(0).Cards[0].Count + s.Armies.Of(1).Cards[0].Count)
		if float64((dice.Roll(sides, "fight")+stir)%sides) >= sides*logistic.Chance(logOdds) {
			s.winner = 1
		}
	}
	s.step++
}

// A dullard takes the first entry of every menu.
type dullard struct{}

func (dullard) Start(context.Context, agents.Seating) error { return nil }
func (dullard) End(context.Context, float64) error          { return nil }
func (dullard) Close() error                                { return nil }
func (dullard) Act(context.Context, agents.Decision) (agents.Choice, error) {
	return agents.Choice{}, nil
}

// pikes returns an army of so many cards, each of 20 points and of a power.
func pikes(name string, count int, power float64) string {
	return fmt.Sprintf("{name: %s, cards: [{name: pike, points: 20, power: %v, count: %d}]}", name, power, count)
}

// toySetting has a scenario with some keys. Unless they give armies, each has 600 points that are worth just that.
func toySetting(games int, keys string) Setting {
	if !strings.Contains(keys, "armies") {
		keys += fmt.Sprintf("\narmies: [%s, %s]", pikes("Blue", 30, 20), pikes("Red", 30, 20))
	}
	scenario := must(toy.Load(env.Source{File: env.File{Name: "toy.yaml", Text: []byte("rules: toy\n" + keys)}}))
	return Setting{
		Game: env.Game{Name: "toy.yaml", Rules: toy, Scenario: scenario}, Games: games, Seed: env.ParseSeed("1"),
		Player: &agents.Player{Spec: "dullard", New: func() agents.Agent { return dullard{} }},
	}
}

func armyFile(text string) env.File { return env.File{Name: "army.yaml", Text: []byte(text)} }
