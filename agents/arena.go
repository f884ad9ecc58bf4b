package agents

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/sandtable/sandtable/env"
)

// An Arena plays games between two players, one game at a time.
type Arena struct {
	game    env.Game
	players [2]*Player
	agents  [2]Agent
}

// NewArena makes an agent for each of two players. The caller closes it.
func NewArena(game env.Game, a, b *Player) *Arena {
	return &Arena{game: game, players: [2]*Player{a, b}, agents: [2]Agent{a.New(), b.New()}}
}

// Close closes the agents.
func (r *Arena) Close() error { return errors.Join(r.agents[0].Close(), r.agents[1].Close()) }

// An Outcome is a finished game. Its arrays are by seat.
type Outcome struct {
	// Referee gives the result, the count of decisions, the armies and the record.
	Referee *env.Referee
	// Thinking is the time that each seat took to decide.
	Thinking [2]time.Duration
	// Forfeits holds the fault of a seat that forfeited.
	Forfeits [2]*env.Forfeit
}

// Play plays one game, with the first player in the given seat. If ctx ends
// first, the game is abandoned and the error is the context's.
func (r *Arena) Play(ctx context.Context, deal env.Deal, first env.Seat, recording bool) (Outcome, error) {
	recording = recording || r.players[0].Listens || r.players[1].Listens
	g := liveGame{Outcome: Outcome{Referee: env.NewReferee(r.game, deal, env.Options{Recording: recording})}}
	g.players[first], g.players[first.Other()] = r.players[0], r.players[1]
	g.agents[first], g.agents[first.Other()] = r.agents[0], r.agents[1]

	var started env.Seat
	for ; started < 2 && g.Referee.Seat() != env.Nobody; started++ {
		seating := Seating{Game: g.Referee.Game(), Seat: started, Seed: deal.Agents[started]}
		if g.players[started].Clocked && r.game.Rules.Dice {
			seating.Commitment = deal.Dice.Commitment()
		}
		if err := g.settle(ctx, started, g.agents[started].Start(ctx, seating)); err != nil {
			return Outcome{}, err
		}
	}
	for seat := g.Referee.Seat(); seat != env.Nobody; seat = g.Referee.Seat() {
		if err := g.settle(ctx, seat, g.decide(ctx, seat)); err != nil {
			return Outcome{}, err
		}
	}
	for seat := range started {
		if err := g.settle(ctx, seat, g.agents[seat].End(ctx, g.Referee.Result().Scores[seat])); err != nil {
			return Outcome{}, err
		}
	}
	return g.Outcome, nil
}

// A liveGame is one in progress. Its arrays are by seat.
type liveGame struct {
	Outcome
	players [2]*Player
	agents  [2]Agent
}

func (g *liveGame) decide(ctx context.Context, seat env.Seat) error {
	decision := g.players[seat].Ask(g.Referee)
	start := time.Now()
	choice, err := g.agents[seat].Act(ctx, decision)
	g.Thinking[seat] += time.Since(start)
	switch {
	case err != nil:
		return err
	case choice.Action != "":
		return g.Referee.Play(choice.Action)
	}
	return g.Referee.Step(choice.Entry)
}

// settle turns an agent's forfeit into its loss, and passes other errors on. A
// fault after the game is over changes no result.
func (g *liveGame) settle(ctx context.Context, seat env.Seat, err error) error {
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	fault, ok := errors.AsType[*env.Forfeit](err)
	if !ok {
		return fmt.Errorf("%s: %w", g.players[seat].Spec, err)
	}
	if g.Referee.Seat() != env.Nobody {
		g.Forfeits[seat] = fault
		g.Referee.Forfeit(seat, fault)
	}
	return nil
}
