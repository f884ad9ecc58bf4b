package engine

import (
	"errors"
	"fmt"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
)

// An episode is one environment: a game between the caller and an opponent, or
// one in which the caller has both seats. It is an [env.BatchMember].
type episode struct {
	*setting
	// opponent is nil unless it is an agent. playing is set between its Start and End.
	opponent agents.Agent
	playing  bool

	history
	// referee is nil before the first reset, and after a failure.
	referee *env.Referee
	// now is the caller's timestep, and theirs that of an opponent's function.
	now, theirs timestep
	// before is the referee's count of decisions at the caller's last timestep.
	before int
	// refused is set if the caller's last action was illegal.
	refused bool
}

func newEpisode(s *setting) *episode {
	e := &episode{setting: s, history: history{seed: env.RandomSeed(), number: -1}}
	if s.player != nil {
		e.opponent = s.player.New()
	}
	return e
}

func (e *episode) Referee() *env.Referee { return e.referee }

func (e *episode) Timestep() *env.Timestep {
	if e.referee == nil {
		return nil
	}
	return &e.now.Timestep
}

// NextEpisode starts the seed's next episode, and plays on to the caller's first decision.
func (e *episode) NextEpisode() error {
	e.number++
	e.seat = e.options.Seat
	if e.seat == env.Nobody {
		e.seat = env.Seat(e.seed.Derive("caller's seat", e.number).Rand().IntN(2))
	}
	if err := e.begin(); err != nil {
		return err
	}
	return e.playOn()
}

// playOn plays on to the next decision of the caller or of its opponent's function, and makes its timestep.
func (e *episode) playOn() error {
	if err := e.respond(); err != nil {
		return err
	}
	if e.awaitsFunction() {
		e.theirs.begin(e.seat.Other())
		e.format.observe(e.referee.View(e.theirs.Seat), &e.theirs)
	} else {
		e.observe()
	}
	return nil
}

const drawScore = 0.5

// begin sets the game up and seats the opponent. A game that it leaves unfinished, it is told was drawn.
func (e *episode) begin() error {
	if err := e.endOpponent(drawScore); err != nil {
		return err
	}
	deal := e.seed.Deal(e.number)
	e.referee = env.NewReferee(e.game, deal, env.Options{Recording: e.player != nil && e.player.Listens})
	e.moves, e.steps, e.before, e.refused = e.moves[:0], 0, 0, false
	if e.opponent == nil {
		return nil
	}
	other := e.seat.Other()
	err := e.opponent.Start(e.ctx, agents.Seating{Game: e.referee.Game(), Seat: other, Seed: deal.Agents[other]})
	e.playing = err == nil
	return e.blameOpponent(err)
}

func (e *episode) endOpponent(score float64) error {
	if !e.playing {
		return nil
	}
	e.playing = false
	err := e.opponent.End(e.ctx, score)
	if _, late := errors.AsType[*env.Forfeit](err); late {
		return nil
	}
	return e.blameOpponent(err)
}

// blameOpponent turns the opponent's forfeit into its loss, and names it in any other error.
func (e *episode) blameOpponent(err error) error {
	if fault, ok := errors.AsType[*env.Forfeit](err); ok {
		return e.take(move{Forfeit: fault})
	}
	if err != nil {
		return opponentError{fmt.Errorf("the opponent %s: %w", e.player.Spec, err)}
	}
	return nil
}

// Check allows any action where the first entry may stand in for it.
func (e *episode) Check(a env.Action) error {
	if e.options.First {
		return nil
	}
	return e.refusal(a)
}

// refusal is nil for a legal action. Where the game is over, any will do.
func (e *episode) refusal(a env.Action) error {
	if e.referee.Seat() == env.Nobody {
		return nil
	}
	return a.Check(e.referee, &e.now.Timestep)
}

// Act takes an action, and plays on to the caller's next decision.
func (e *episode) Act(a env.Action) error {
	e.refused, e.before = e.options.First && e.refusal(a) != nil, e.referee.Decisions()
	if e.refused {
		a = env.Action{}
	}
	e.steps++
	if e.referee.Seat() != env.Nobody {
		if err := e.take(move{Action: action(a)}); err != nil {
			return err
		}
	}
	return e.playOn()
}

func (e *episode) take(m move) error {
	e.moves = append(e.moves, m)
	return m.make(e.referee, e.seat.Other())
}

func (e *episode) opponentDecides() bool {
	return e.opponent != nil && e.referee.Seat() == e.seat.Other()
}

// respond has the opponent decide for as long as it is to, and tells it of the end.
func (e *episode) respond() error {
	for e.opponentDecides() {
		choice, err := e.ask()
		if err == nil {
			a := action{Entry: choice.Entry}
			if choice.Action != "" {
				a.Text = new(choice.Action)
			}
			err = e.take(move{Action: a})
		}
		if err := e.blameOpponent(err); err != nil {
			return err
		}
	}
	if e.referee.Seat() != env.Nobody {
		return nil
	}
	return e.endOpponent(e.referee.Result().Scores[e.seat.Other()])
}

func (e *episode) ask() (agents.Choice, error) {
	choice, err := e.opponent.Act(e.ctx, e.player.Ask(e.referee))
	if e.ctx.Err() != nil {
		return choice, e.ctx.Err()
	}
	return choice, err
}

// observe makes the caller's timestep.
func (e *episode) observe() {
	seat := e.referee.Seat()
	if seat == env.Nobody && e.opponent == nil && !e.options.Function {
		seat = e.referee.View(e.seat).Seat() // A truncated game still has a seat to decide.
	}
	if seat != env.Nobody {
		e.seat = seat
	}
	now, obs := &e.now, &e.now.Observation
	now.begin(e.seat)
	now.decisions, now.refused = e.referee.Decisions()-e.before, e.refused
	view := e.referee.View(e.seat)
	if scorer, ok := view.(env.Scorer); ok {
		now.standings = scorer.Standings()
	}
	switch {
	case e.referee.Seat() != env.Nobody:
		e.format.observe(view, now)
	case e.steps == 0:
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
		if now.Truncated && view.Seat() == e.seat {
			e.format.observe(view, now)
		}
	}
	if limit := e.options.MaxSteps; limit > 0 && e.steps >= limit {
		now.Truncated = true
	}
}

func (s *server) answerEpisode(e *episode, r *request) (reply, error) {
	if r.Op == "restore" {
		err := e.restore(r.Snapshot)
		return s.format.layOut(&e.now), err
	}
	if e.referee == nil {
		return reply{}, errNeedsReset
	}
	if e.awaitsFunction() {
		return reply{}, errAwaitsOpponent
	}
	switch r.Op {
	case "observe":
		return s.format.layOut(&e.now), nil
	case "snapshot":
		return reply{value: e.snapshot()}, nil
	case "events", "record":
		return e.tellPast(r.Op)
	}
	return s.answerPosition(e.position(), r)
}

func (e *episode) position() position {
	p := position{game: e.referee.Game(), format: e.format, view: e.referee.View(e.seat), viewer: e.seat}
	if e.referee.Seat() == env.Nobody {
		p.result = new(e.referee.Result())
	}
	return p
}
