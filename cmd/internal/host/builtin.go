package host

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/env"
)

// RelayAgent returns the relay of a built-in agent, such as a network of the author's own. It speaks the
// bot protocol, and takes each position as that sends it.
func RelayAgent(player *agents.Player, rules *env.Rules) Relay {
	return func(ctx context.Context, dial func() (bot.Wire, error)) error {
		state := &agentBot{agent: player.New(), rules: rules}
		defer state.agent.Close()
		line, err := dial()
		if err != nil {
			return err
		}
		defer line.Close()
		for {
			message, err := line.Receive(ctx)
			if err == nil {
				message, err = state.answer(ctx, message)
			}
			if err == nil {
				err = line.Send(ctx, message)
			}
			if err != nil {
				return err
			}
		}
	}
}

// An agentBot is an agent, and the game that it is in.
type agentBot struct {
	agent agents.Agent
	rules *env.Rules
	seat  env.Seat
	state env.State
}

// A request has the fields of all types of request that an agent needs.
type request struct {
	ID       int
	Type     string
	Seat     env.Seat
	Seed     json.Number
	Scenario json.RawMessage
	Position json.RawMessage
	Events   []env.Event
	Score    float64
}

func (b *agentBot) answer(ctx context.Context, message []byte) ([]byte, error) {
	var r request
	err := json.Unmarshal(message, &r)
	reply := map[string]any{"id": r.ID}
	switch {
	case err != nil:
	case r.Type == "hello":
		reply["name"], reply["want"] = "sandtable", []string{"position"}
	case r.Type == "start":
		err = b.start(ctx, r)
	case b.state == nil:
	case r.Type == "act":
		reply["action"], err = b.act(ctx, r)
	case r.Type == "end":
		err = b.agent.End(ctx, r.Score)
	}
	if err != nil {
		return nil, fmt.Errorf("%w; the host must be of the same release", err)
	}
	return json.Marshal(reply)
}

func (b *agentBot) start(ctx context.Context, r request) error {
	game, err := (&env.Record{Rules: b.rules.Name, Scenario: r.Scenario}).Game(b.rules)
	if err != nil {
		return err
	}
	b.seat, b.state = r.Seat, game.Scenario.Start()
	return b.agent.Start(ctx, agents.Seating{Game: game, Seat: r.Seat, Seed: env.ParseSeed(r.Seed.String())})
}

func (b *agentBot) act(ctx context.Context, r request) (string, error) {
	if err := bot.Follow(b.state, r.Position, r.Events); err != nil {
		return "", err
	}
	if b.state.Seat() != b.seat {
		return "", errors.New("the agent is not to decide there")
	}
	view := b.state.Copy(nil)
	if secretive, ok := view.(env.Secretive); ok {
		secretive.Hide(b.seat)
	}
	choice, err := b.agent.Act(ctx, agents.Decision{View: view})
	if err != nil || choice.Action != "" {
		return choice.Action, err
	}
	view.Menu()
	return view.Text(choice.Entry), nil
}
