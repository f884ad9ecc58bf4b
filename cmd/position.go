package cmd

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/sandtable/sandtable/env"
)

var errPosition = errors.New(`a position is an array of steps, or {"record": FILE, "step": N}`)

// readPosition returns the state that a line of JSON describes, and its game as drawn.
func readPosition(line []byte, game env.Game, deal env.Deal) (env.Game, env.State, error) {
	if line[0] == '[' {
		var steps []positionStep
		if err := json.Unmarshal(line, &steps); err != nil {
			return game, nil, fmt.Errorf("%w: %w", errPosition, err)
		}
		game.Scenario = game.Scenario.Draw(deal.Setup.Rand())
		state, err := playSteps(game.Scenario.Start(), steps, env.RandomDice(deal.Dice.Rand()))
		return game, state, err
	}
	var at struct {
		Record string `json:"record"`
		Step   *int   `json:"step"`
	}
	if err := decodeStrictly(line, &at); err != nil {
		return game, nil, fmt.Errorf("%w: %w", errPosition, err)
	}
	if at.Record == "" || at.Step == nil {
		return game, nil, errPosition
	}
	record, err := readRecord(at.Record)
	if err != nil {
		return game, nil, err
	}
	if *at.Step < 0 || *at.Step > len(record.Entries) {
		return game, nil, fmt.Errorf("%s has steps 0 to %d, and no step %d", at.Record, len(record.Entries), *at.Step)
	}
	if record = record.Cut(*at.Step); record.Result != nil {
		return game, nil, errors.New("the game is over")
	}
	state, err := env.Replay(game.Rules, record)
	if err != nil {
		return game, nil, err
	}
	game, err = record.Game(game.Rules)
	return game, state, err
}

func decodeStrictly(text []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return err
	}
	if decoder.More() {
		return errors.New("there is more on the line")
	}
	return nil
}

// A positionStep is an action and, unless they are left to the seed, its dice.
type positionStep struct {
	Action string `json:"action"`
	Dice   []int  `json:"dice"`
}

// UnmarshalJSON also takes the action's text alone. A number stands for its digits.
func (s *positionStep) UnmarshalJSON(text []byte) error {
	type fields positionStep
	switch {
	case text[0] == '{':
		return decodeStrictly(text, (*fields)(s))
	case '0' <= text[0] && text[0] <= '9':
		s.Action = string(text)
		return nil
	}
	return json.Unmarshal(text, &s.Action)
}

func playSteps(state env.State, steps []positionStep, seeded env.Dice) (env.State, error) {
	for i, step := range steps {
		if state.Seat() == env.Nobody {
			return nil, fmt.Errorf("step %d: the game is over", i+1)
		}
		dice, given := seeded, &env.FixedDice{Rolls: step.Dice}
		if step.Dice != nil {
			dice = given
		}
		err := state.Play(step.Action, dice, nil)
		if err == nil {
			err = given.Err()
		}
		if err != nil {
			return nil, fmt.Errorf("step %d, %q: %w", i+1, step.Action, err)
		}
	}
	return state, nil
}

func readRecord(path string) (*env.Record, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	record, err := env.ReadRecord(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return record, nil
}
