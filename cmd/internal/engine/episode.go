package engine

import (
	"context"
	"errors"
	"fmt"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
)

// An episode is one environment: a game between the caller and an opponent, or
// one in which the caller has both seats.
type episode struct {
	*setting
	// opponent is nil where the caller has both seats. playing is set between its Start and End.
	opponent agents.Agent
	playing  bool

	history
	// referee is nil before the first reset, and after a failure.
	referee *env.Referee
	now     timestep
}

func newEpisode(s *setting) *episode {
	e := &episode{setting: s, history: history{seed: env.RandomSeed(), number: -1}}
	if s.player != nil {
		e.opponent = s.player.New()
	}
	return e
}

// reset starts the seed's next episode, and plays on to the caller's first decision.
func (e *episode) reset(ctx context.Context) error {
	e.number++
	if e.seat = e.options.Seat; e.seat == env.Nobody {
		e.seat = env.Seat(e.seed.Derive("caller's seat", e.number).Rand().IntN(2))
	}
	if err := e.begin(ctx); err != nil {
		return err
	}
	if err := e.respond(ctx); err != nil {
		return err
	}
	e.observe(0)
	return nil
}

// begin sets the game up and seats the opponent. A game that it leaves unfinished, it is told was drawn.
func (e *episode) begin(ctx context.Context) error {
	if err := e.dismiss(ctx, 0.5); err != nil {
		return err
	}
	deal := e.seed.Deal(e.number)
	e.referee, e.moves, e.stepped = env.NewReferee(e.game, deal, env.Options{Recording: e.player != nil && e.player.Listens}), e.moves[:0], false
	if e.opponent == nil {
		return nil
	}
	other := e.seat.Other()
	err := e.opponent.Start(ctx, agents.Seating{Game: e.referee.Game(), Seat: other, Seed: deal.Agents[other]})
	e.playing = err == nil
	return e.judge(err)
}

func (e *episode) dismiss(ctx context.Context, score float64) error {
	if !e.playing {
		return nil
	}
	e.playing = false
	err := e.opponent.End(ctx, score)
	if _, late := errors.AsType[*env.Forfeit](err); late {
		return nil
	}
	return e.judge(err)
}

// judge turns the opponent's forfeit into its loss, and names it in any other error.
func (e *episode) judge(err error) error {
	if fault, ok := errors.AsType[*env.Forfeit](err); ok {
		return e.take(move{Forfeit: fault})
	}
	if err != nil {
		return opponentError{fmt.Errorf("the opponent %s: %w", e.player.Spec, err)}
	}
	return nil
}

// check returns the refusal of an action. Where the game is over, any will do.
func (e *episode) check(a action) error {
	if e.referee.Seat() == env.Nobody {
		return nil
	}
	if a.text == nil {
		return a.within(len(e.now.observation.Links))
	}
	if preview := env.Try(e.referee.View(e.seat), *a.text); !preview.Legal {
		return preview.Refusal
	}
	return nil
}

// step takes an action that has been checked, and plays on to the caller's next decision.
func (e *episode) step(ctx context.Context, a action) error {
	before := e.referee.Decisions()
	if e.stepped = true; e.referee.Seat() != env.Nobody {
		if err := e.take(move{Action: a}); err != nil {
			return err
		}
	}
	if err := e.respond(ctx); err != nil {
		return err
	}
	e.observe(before)
	return nil
}

func (e *episode) take(m move) error {
	e.moves = append(e.moves, m)
	return m.make(e.referee, e.seat.Other())
}

func (e *episode) opponentDecides() bool {
	return e.opponent != nil && e.referee.Seat() == e.seat.Other()
}

// respond has the opponent decide for as long as it is to, and tells it of the end.
func (e *episode) respond(ctx context.Context) error {
	for e.opponentDecides() {
		choice, err := e.ask(ctx)
		if err == nil {
			a := action{entry: choice.Entry}
			if choice.Action != "" {
				a.text = new(choice.Action)
			}
			err = e.take(move{Action: a})
		}
		if err := e.judge(err); err != nil {
			return err
		}
	}
	if e.referee.Seat() != env.Nobody {
		return nil
	}
	return e.dismiss(ctx, e.referee.Result().Scores[e.seat.Other()])
}

func (e *episode) ask(ctx context.Context) (agents.Choice, error) {
	seat := e.seat.Other()
	decision := agents.Decision{View: e.referee.View(seat)}
	if e.player.Listens {
		decision.News = e.referee.News(seat)
	}
	choice, err := e.opponent.Act(ctx, decision)
	if ctx.Err() != nil {
		return choice, ctx.Err()
	}
	return choice, err
}

// observe makes the timestep, given the count of decisions at the last one.
func (e *episode) observe(before int) {
	seat := e.referee.Seat()
	if seat == env.Nobody && e.opponent == nil {
		seat = e.referee.View(e.seat).Seat() // A truncated game still has a seat to decide.
	}
	if seat != env.Nobody {
		e.seat = seat
	}
	now, obs := &e.now, &e.now.observation
	now.begin(e.seat)
	now.decisions = e.referee.Decisions() - before
	switch {
	case e.referee.Seat() != env.Nobody:
		e.referee.View(e.seat).Observe(obs)
	case !e.stepped:
		// Gymnasium has no way for a reset to end an episode, and another deal would
		// hide a loss. So the caller gets one blank entry, and hears of the end next.
		obs.Menu = append(obs.Menu, make([]float32, len(e.game.Rules.Features.Menu))...)
		obs.Links = append(obs.Links, env.Link{Actor: env.NoEntity, Target: env.NoEntity})
	default:
		now.end(e.referee.Result())
		if n := len(e.moves); n > 0 {
			now.ending.Forfeit = e.moves[n-1].Forfeit
		}
		// A learner bootstraps from the last position of a truncated episode.
		if view := e.referee.View(e.seat); now.truncated && view.Seat() == e.seat {
			view.Observe(obs)
		}
	}
}

func (s *server) answerEpisode(ctx context.Context, e *episode, r *request) (reply, error) {
	if r.Op == "restore" {
		err := e.restore(ctx, r.Snapshot)
		return layOut(s.game.Rules, &e.now), err
	}
	if e.referee == nil {
		return reply{}, errNeedsReset
	}
	switch r.Op {
	case "observe":
		return layOut(s.game.Rules, &e.now), nil
	case "snapshot":
		return reply{value: e.snapshot()}, nil
	case "events", "record":
		return e.recount(r.Op)
	}
	p := position{game: e.referee.Game(), view: e.referee.View(e.seat), viewer: e.seat}
	if e.referee.Seat() == env.Nobody {
		p.result = new(e.referee.Result())
	}
	return s.answerPosition(p, r)
}
