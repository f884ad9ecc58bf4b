package cmd

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/sandtable/sandtable/cmd/internal/position"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/jsonfile"
)

var errPosition = errors.New(`a position is one line of JSON, either an array of steps or {"record": FILE, "step": N}`)

// readPosition returns the state that a line of JSON describes, and its game as drawn.
func readPosition(line []byte, game env.Game, deal env.Deal) (env.Game, env.State, error) {
	if line[0] == '[' {
		var steps []env.Step
		if err := json.Unmarshal(line, &steps); err != nil {
			return game, nil, fmt.Errorf("%w: %w", errPosition, jsonfile.Explain(err))
		}
		game.Scenario = game.Scenario.Draw(deal.Setup.Rand())
		state := game.Scenario.Start()
		return game, state, position.Play(state, steps, env.RandomDice(deal.Dice.Rand()))
	}
	var at struct {
		Record string `json:"record"`
		Step   *int   `json:"step"`
	}
	if err := position.Decode(line, &at); err != nil {
		return game, nil, fmt.Errorf("%w: %w", errPosition, jsonfile.Explain(err))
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
