package engine

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/env"
)

// A Python search bot passes on what the bot protocol sends it, and the engine keeps its game as a state.

// join starts the state of a bot's game, and replies with its id and layout.
func (s *server) join(name string, scenario json.RawMessage, seat env.Seat, raster *[2]int) (reply, error) {
	rules, err := s.catalogue.Rules(name)
	if err != nil {
		return reply{}, err
	}
	if seat != 0 && seat != 1 {
		return reply{}, fmt.Errorf("there is no seat %d", seat)
	}
	game, err := (&env.Record{Rules: rules.Name, Scenario: scenario}).Game(rules)
	if err != nil {
		return reply{}, err
	}
	format, err := newFormat(game, raster)
	if err != nil {
		return reply{}, err
	}
	joined := &sampledState{
		game: game, format: format, state: game.Scenario.Start(), viewer: seat, stepsLeft: game.Scenario.Info().MaxSteps,
	}
	if _, kept := joined.state.(env.Keeper); !kept && rules.Secrets {
		return reply{}, fmt.Errorf("%s has secrets, so a bot can search it only if its state is an env.Keeper", name)
	}
	s.keep(joined)
	return reply{value: map[string]any{"id": s.lastState, "layout": format.layout(game)}}, nil
}

// update takes the position that a bot was sent.
func (w *sampledState) update(position json.RawMessage, news []env.Event) error {
	err := bot.Follow(w.state, position, news)
	if err == nil && w.state.Seat() != w.viewer {
		err = errors.New("the bot is not to decide there")
	}
	if err != nil {
		return fmt.Errorf("the bot's position cannot be read; the engine must be of the referee's release: %w", err)
	}
	return nil
}
