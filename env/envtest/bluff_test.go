package envtest_test

import (
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/sandtable/sandtable/env"
)

// Bluff is a game with dice and secrets, which can be given one fault. In each
// round seat 0 hides a number and a decoy, and seat 1 guesses the number to score a die.

type bluff struct {
	Rules  string `json:"rules"`
	Rounds int    `json:"rounds"`
	// Bonus is drawn, if it is 0.
	Bonus int `json:"bonus"`
	fault string
}

func newBluff(fault string, rounds int) env.Game {
	rules := &env.Rules{
		Name: "bluff", Version: 1, Dice: fault != "undeclared dice", Secrets: fault != "undeclared secrets",
		Features: env.Features{Globals: []string{"points"}, Entities: []string{"side"}, Menu: []string{"number"}},
		Load: func(source env.Source) (env.Scenario, error) {
			b := bluff{fault: fault}
			err := source.Decode("bluff", &b)
			if fault == "load forgets the draw" {
				b.Bonus = 0
			}
			return b, err
		},
	}
	switch fault {
	case "repeated feature":
		rules.Features.Menu = []string{"number", "number"}
	case "terms without a scripter":
		rules.Terms.Menu = []string{"number"}
	}
	return env.Game{Name: "bluff", Rules: rules, Scenario: bluff{"bluff", rounds, 0, fault}}
}

func (b bluff) Info() env.Info {
	info := env.Info{MaxEntities: 1, MaxMenu: 3, MaxSteps: 100}
	switch b.fault {
	case "small MaxMenu":
		info.MaxMenu = 2
	case "small MaxEntities":
		info.MaxEntities = 0
	}
	return info
}

var counter int

func (b bluff) Draw(setup *rand.Rand) env.Scenario {
	if b.fault == "unseeded draw" {
		counter++
		b.Bonus = counter
	} else if b.Bonus == 0 {
		b.Bonus = 1 + setup.IntN(5)
	}
	return b
}

func (b bluff) MarshalJSON() ([]byte, error) {
	type fields bluff
	return json.Marshal(fields(b))
}

func (b bluff) Start() env.State {
	s := &round{bluff: b, points: []int{b.Bonus}}
	if b.fault == "unseeded event" {
		counter++
		s.stamp = counter
	}
	return s
}

type round struct {
	bluff
	// steps counts three to a round: the number, the decoy and the guess.
	steps, number, decoy int
	points               []int
	marker               int
	// The rest serve faults only.
	stamp, truth int
	restored     bool
}

func (s *round) is(fault string) bool { return s.fault == fault }

func (s *round) Seat() env.Seat {
	if s.steps >= 3*s.Rounds && !s.is("endless") {
		return env.Nobody
	}
	return env.Seat(s.steps % 3 / 2)
}

func (s *round) Result() env.Result {
	if s.is("two winners") {
		return env.Result{Scores: [2]float64{1, 1}, Reason: "both"}
	}
	return env.Win(env.Seat(s.points[0]%2), "parity")
}

func (s *round) Menu() int {
	switch {
	case s.Seat() == env.Nobody || s.is("empty menu") && s.steps == 4:
		return 0
	case s.is("menu leaks") && s.Seat() == 1 && s.number == 1:
		return 2
	}
	return 3
}

func (s *round) Text(entry int) string {
	if s.is("repeated text") {
		entry = min(entry, 1)
	}
	return strconv.Itoa(entry + 1)
}

func (s *round) Play(action string, dice env.Dice, log *env.Log) error {
	entry := slices.Index([]string{"1", "2", "3"}, action)
	switch {
	case s.is("entry refused") && entry == 2 && s.steps == 10:
	case s.is("text differs") && entry >= 0 && s.Seat() != env.Nobody:
		s.Step(2-entry, dice, log)
		return nil
	case entry >= 0 && (s.Seat() != env.Nobody || s.is("plays after the end")), s.is("accepts anything"):
		s.Step(max(entry, 0), dice, log)
		return nil
	case s.is("refusal changes"):
		s.points[0]++
	case s.is("refusal rolls"):
		dice.Roll(6, "waste")
	case s.is("refusal leaks"):
		return &env.Refusal{Reason: "it is " + strconv.Itoa(s.number)}
	case s.is("plain error"):
		return errors.New("no")
	case s.is("panics"):
		_ = action[0]
	}
	return &env.Refusal{Reason: "say 1, 2 or 3"}
}

var escaped []int

func (s *round) Step(entry int, dice env.Dice, log *env.Log) {
	switch s.steps % 3 {
	case 0:
		s.number = entry + 1
	case 1:
		s.decoy = entry + 1
	case 2:
		s.guess(entry+1, dice, log)
	}
	s.steps++
	if s.is("step allocates") && s.steps == 5 {
		escaped = make([]int, 9)
	}
}

func (s *round) guess(number int, dice env.Dice, log *env.Log) {
	label := "points"
	if s.is("unlabelled die") {
		label = ""
	}
	if die := dice.Roll(6, label); number == s.number {
		s.points[0] += die
	}
	if s.restored && s.is("restored play differs") {
		s.points[0]++
	}
	s.number, s.decoy = 0, 0
	if log == nil {
		return
	}
	event := env.Event{Kind: "guess", Text: "Seat 1 guesses.", Data: map[string]any{"stamp": s.stamp}}
	switch s.fault {
	case "log changes play":
		s.points[0]++
	case "silent event":
		event.Text = ""
	}
	log.Add(event)
	log.Harm = append(log.Harm, s.harm())
}

func (s *round) Observe(obs *env.Observation) {
	if !s.is("observation not reset") {
		obs.Reset()
	}
	points, link := float32(s.points[0]+s.marker)/100, env.Link{Actor: 0, Target: env.NoEntity}
	switch s.fault {
	case "NaN":
		points = float32(math.NaN())
	case "unscaled":
		points *= 10_000
	case "observation leaks":
		points += float32(s.number)
	case "skips what is read":
		points += float32(len(obs.Reads.Menu))
	case "stray link":
		link.Target = 1
	case "extra global":
		obs.Globals = append(obs.Globals, 0)
	case "observe allocates":
		escaped = make([]int, 9)
	}
	obs.Globals, obs.Entities = append(obs.Globals, points), append(obs.Entities, 1)
	for entry := range s.Menu() {
		obs.Menu, obs.Links = append(obs.Menu, float32(entry)), append(obs.Links, link)
	}
}

func (s *round) Hash() uint64 {
	known := s.steps<<20 | s.points[0]<<4
	if !s.is("hash misses a correction") {
		known |= s.marker << 40
	}
	switch {
	case s.is("weak hash"):
		known = s.steps % 3
	case s.Seat() == 0 || s.is("hash leaks"):
		known |= s.number
	}
	return uint64(known)
}

func (s *round) Copy(into env.State) env.State {
	c, reused := into.(*round)
	if !reused {
		c = &round{bluff: s.bluff}
	}
	points, rounds := append(c.points[:0], s.points...), c.Rounds
	*c = *s
	if !s.is("shallow copy") {
		c.points = points
	}
	if s.is("copy keeps the old scenario") {
		c.Rounds = rounds
	}
	return c
}

func (s *round) View() any {
	points := slices.Clone(s.points)
	if s.is("view shares memory") {
		points = s.points
	}
	return []any{s.Rounds, s.steps, s.number, s.decoy, points, s.marker}
}

func (s *round) Odds(string) []env.Odds {
	switch {
	case s.is("odds leak"):
		return []env.Odds{{Label: "chance", Value: float64(s.number) / 3}}
	case s.is("impossible odds"):
		return []env.Odds{{Label: "chance", Value: 1.5}}
	}
	return nil
}

func (s *round) Private() bool { return s.Seat() == 0 }

func (s *round) Hide(viewer env.Seat) {
	if viewer == 0 || s.is("hides nothing") {
		return
	}
	if s.is("samples the truth") || s.is("sample leans on the truth") {
		s.truth = s.number
	}
	s.number = 0
	if !s.is("one secret overlooked") && !s.is("samples the truth") {
		s.decoy = 0
	}
}

var (
	fixedSource = new(rand.PCG)
	fixedRand   = rand.New(fixedSource)
)

func (s *round) Sample(rng *rand.Rand) {
	if s.is("samples one world") {
		fixedSource.Seed(1, 1)
		rng = fixedRand
	}
	if s.steps%3 >= 1 && (s.number == 0 || s.is("hides nothing")) {
		if s.number = s.truth; s.truth == 0 {
			s.number = 1 + rng.IntN(3)
		}
	}
	if s.steps%3 == 2 && s.decoy == 0 {
		s.decoy = 1 + rng.IntN(3)
	}
	s.truth = 0
}
