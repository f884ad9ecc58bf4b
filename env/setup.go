package env

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path"
	"slices"

	"github.com/sandtable/sandtable/env/internal/strict"
)

const setUpKey = "setup"

// WithSetUp returns rules whose scenarios may also have a "setup": steps that are
// taken before each game starts, such as the deployment of both armies. Each is an
// action's text, {action: TEXT, dice: [..]} or {correction: TEXT}. The rules must
// read their scenarios with [Source.Decode].
func WithSetUp(rules *Rules) *Rules {
	with := *rules
	with.Load = func(source Source) (Scenario, error) {
		scenario, err := loadWithSetUp(rules, source)
		if _, failed := scenario.(*setUpScenario); err == nil || !failed {
			return scenario, err
		}
		source.OpenArmy = firstArmies(rules, source.OpenArmy)
		first, errFirst := loadWithSetUp(rules, source)
		if errFirst != nil {
			return nil, err
		}
		first.(*setUpScenario).warnings = []string{"the scenario's setup fits its stock armies only as the first " +
			"release had them, so those are fielded"}
		return first, nil
	}
	return &with
}

// loadWithSetUp returns a scenario beside its error if the set-up is at fault.
func loadWithSetUp(rules *Rules, source Source) (Scenario, error) {
	source.setUp = new(strict.Mark)
	scenario, err := rules.Load(source)
	if err != nil || *source.setUp == (strict.Mark{}) {
		return scenario, err
	}
	s := &setUpScenario{Scenario: scenario}
	if len(source.Armies) > 0 {
		s.warnings = []string{"the scenario's setup is for its own armies, and is left out"}
		return s, nil
	}
	return s, s.read(*source.setUp)
}

// firstArmies opens a stock army as the first release had it, where a game keeps that in armies/1.
// A set-up names units by their place in the list, so it may fit no other.
func firstArmies(rules *Rules, open func(string) (File, error)) func(string) (File, error) {
	if open == nil || rules.Files == nil {
		return open
	}
	return func(name string) (File, error) {
		army, err := open(name)
		today, _ := fs.ReadFile(rules.Files, "armies/"+path.Base(army.Name))
		first, missing := fs.ReadFile(rules.Files, "armies/1/"+path.Base(army.Name))
		if missing == nil && bytes.Equal(army.Text, today) {
			army.Text = first
		}
		return army, err
	}
}

// A setUpScenario is a scenario whose games start after some steps.
type setUpScenario struct {
	Scenario
	steps    []setUpStep
	warnings []string
	// public counts, by seat, the steps before the first that holds a secret from it.
	public [2]int
}

func (s *setUpScenario) read(at strict.Mark) error {
	if err := at.Decode(&s.steps); err != nil || len(s.steps) == 0 {
		return err
	}
	drawn := s.Scenario.Draw(Seed{}.Rand())
	written, errWritten := s.Scenario.MarshalJSON()
	settled, errSettled := drawn.MarshalJSON()
	if !bytes.Equal(written, settled) {
		refusal := at.Errorf("setup: it needs a scenario whose table and armies are fixed, and not drawn for each game")
		return cmp.Or(errWritten, errSettled, refusal)
	}
	s.Scenario = drawn
	return s.rehearse(at)
}

// rehearse checks the steps, which are written at a mark, and counts those that each seat may know.
func (s *setUpScenario) rehearse(at strict.Mark) error {
	state := s.Scenario.Start()
	for i := range s.steps {
		step := &s.steps[i]
		step.arranged = step.needsArranging(state)
		seen := step.seenBy(state)
		if err := step.take(state); err != nil {
			return at.At(i).Errorf("setup: step %d, %.80q: %w", i+1, step.Action+step.Correction, err)
		}
		for seat := range seen {
			if seen[seat] && s.public[seat] == i {
				s.public[seat]++
			}
		}
	}
	return nil
}

// HasSetUp reports whether its games start after some steps.
func (g Game) HasSetUp() bool {
	s, ok := g.Scenario.(*setUpScenario)
	return ok && len(s.steps) > 0
}

// After returns a drawn game with more steps in its set-up.
func (g Game) After(steps []Step) (Game, error) {
	s := &setUpScenario{Scenario: g.Scenario}
	if earlier, ok := g.Scenario.(*setUpScenario); ok {
		s.Scenario, s.steps = earlier.Scenario, slices.Clone(earlier.steps)
	}
	for _, step := range steps {
		s.steps = append(s.steps, setUpStep{Step: step})
	}
	g.Scenario = s
	return g, s.rehearse(strict.Mark{})
}

// SeenBy returns a drawn game as seat 0 or 1 may be told of it: its scenario's set-up ends
// before the first step that holds a secret from that seat. The seat's view shows the rest.
func (g Game) SeenBy(seat Seat) Game {
	if s, ok := g.Scenario.(*setUpScenario); ok && s.public[seat] < len(s.steps) {
		shown := s.public[seat]
		public := [2]int{min(s.public[0], shown), min(s.public[1], shown)}
		g.Scenario = &setUpScenario{Scenario: s.Scenario, steps: s.steps[:shown], public: public}
	}
	return g
}

func (s *setUpScenario) Info() Info {
	info := s.Scenario.Info()
	info.Warnings = slices.Concat(info.Warnings, s.warnings)
	return info
}

func (s *setUpScenario) Draw(setup *rand.Rand) Scenario {
	if len(s.steps) == 0 {
		return s.Scenario.Draw(setup)
	}
	return s
}

func (s *setUpScenario) Start() State {
	state := s.Scenario.Start()
	for _, step := range s.steps {
		_ = step.take(state) // It was taken when the scenario was read.
	}
	return state
}

func (s *setUpScenario) MarshalJSON() ([]byte, error) {
	text, err := s.Scenario.MarshalJSON()
	if err != nil || len(s.steps) == 0 {
		return text, err
	}
	steps, err := json.Marshal(s.steps)
	return fmt.Appendf(nil, "%s,%q:%s}", bytes.TrimSuffix(text, []byte("}")), setUpKey, steps), err
}

// A setUpStep is a step of a scenario's setup.
type setUpStep struct {
	Step
	// arranged is set if only an [Arranger] takes it.
	arranged bool
}

// needsArranging reports whether a state would not play the step, and would arrange it.
func (s setUpStep) needsArranging(state State) bool {
	if _, ok := state.(Arranger); !ok || s.Correction != "" || s.Apply(state.Copy(nil), nil) == nil {
		return false
	}
	dice := &FixedDice{Rolls: s.Dice}
	return state.Copy(nil).(Arranger).Arrange(s.Action, dice) && dice.Err() == nil
}

func (s setUpStep) take(state State) error {
	if s.arranged {
		state.(Arranger).Arrange(s.Action, &FixedDice{Rolls: s.Dice})
	} else if err := s.Apply(state, nil); err != nil {
		return err
	}
	if state.Seat() == Nobody {
		return errors.New("it ends the game")
	}
	return nil
}

// seenBy reports of each seat whether it may know the step, were it taken on a state.
func (s setUpStep) seenBy(state State) (seen [2]bool) {
	secretive, ok := state.(Secretive)
	if !ok {
		return [2]bool{true, true}
	}
	if s.Correction != "" || s.arranged {
		return seen // It may place a piece that either seat cannot see.
	}
	log := new(Log)
	_ = (&Entry{Type: ActionEntry, Action: s.Action, Dice: s.Dice}).Apply(state.Copy(nil), nil, log) // take reports it.
	for seat := range Seat(2) {
		private := secretive.Private() && seat != state.Seat()
		seen[seat] = !private && (len(s.Dice) == 0 || allSeenBy(seat, log.Events))
	}
	return seen
}
