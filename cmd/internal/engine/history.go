package engine

import (
	"errors"
	"fmt"

	"github.com/sandtable/sandtable/env"
)

// A history is all that it takes to play an episode again.
type history struct {
	// The episode is the game of this number, from 0, in the seed's run.
	seed   env.Seed
	number int
	// seat is the caller's. Where it has both, it is the one that decides, or last did.
	seat  env.Seat
	moves []move
	// steps counts the caller's.
	steps int
}

// A move is a decision of either seat, or the opponent's forfeit.
type move struct {
	Action  action       `json:"action"`
	Forfeit *env.Forfeit `json:"forfeit,omitempty"`
}

func (m move) make(referee *env.Referee, opponent env.Seat) error {
	if m.Forfeit != nil {
		referee.Forfeit(opponent, m.Forfeit)
		return nil
	}
	return env.Action(m.Action).Take(referee)
}

// replay returns a recording referee at the end of the history.
func (h history) replay(game env.Game) (*env.Referee, error) {
	referee := env.NewReferee(game, h.seed.Deal(h.number), env.Options{Recording: true})
	for i, m := range h.moves {
		if err := m.make(referee, h.seat.Other()); err != nil {
			return nil, fmt.Errorf("decision %d: %w", i+1, err)
		}
	}
	return referee, nil
}

// tellPast replies with the episode's record, or the events that the caller has
// seen. It plays the episode again, so that those who never ask do not pay.
func (e *episode) tellPast(what string) (reply, error) {
	referee, err := e.replay(e.game)
	if err != nil {
		return reply{}, err
	}
	if what == "events" {
		return reply{value: referee.News(e.seat)}, nil
	}
	players := [2]string{"python", "python"}
	if e.player != nil {
		players[e.seat.Other()] = e.player.Spec
	}
	record, err := referee.Record(players)
	return reply{value: record}, err
}

// A snapshot is a history as Python keeps it.
type snapshot struct {
	Digest string   `json:"digest"`
	Seed   env.Seed `json:"seed"`
	Number int      `json:"number"`
	Seat   env.Seat `json:"seat"`
	Moves  []move   `json:"moves"`
	Steps  int      `json:"steps"`
}

func (e *episode) snapshot() snapshot {
	return snapshot{e.digest, e.seed, e.number, e.seat, e.moves, e.steps}
}

// restore puts the episode where a snapshot was taken. One that does not fit changes nothing.
func (e *episode) restore(s snapshot) error {
	h := history{s.Seed, s.Number, s.Seat, s.Moves, s.Steps}
	if s.Digest != e.digest {
		return errors.New("the snapshot is of another game, scenario or release")
	}
	referee, err := h.replay(e.game)
	if err != nil || h.seat != 0 && h.seat != 1 || referee.Seat() == h.seat.Other() {
		return errors.New("the snapshot is damaged")
	}
	err = e.retrace(h)
	if err != nil {
		e.referee = nil
	}
	return err
}

// retrace plays a history with the opponent, which is asked at each of its
// decisions so that it ends in the state that it had. The moves stand,
// whatever it answers now.
func (e *episode) retrace(h history) error {
	e.seed, e.number, e.seat = h.seed, h.number, h.seat
	if err := e.begin(); err != nil {
		return err
	}
	for _, m := range h.moves {
		if m.Forfeit == nil && e.opponentDecides() {
			if _, err := e.ask(); err != nil {
				return opponentError{fmt.Errorf("the opponent %s, playing the episode again: %w", e.player.Spec, err)}
			}
		}
		if err := e.take(m); err != nil {
			return opponentError{fmt.Errorf("playing the episode again: %w", err)}
		}
	}
	e.steps, e.before = h.steps, e.referee.Decisions()
	e.observe()
	return e.respond()
}
