package pig

import (
	"encoding/json"
	"errors"

	"github.com/sandtable/sandtable/env"
)

// A position is the stored form of a state, which makes it an [env.Keeper].
type position struct {
	Version   int      `json:"version"`
	Scores    [2]int   `json:"scores"`
	TurnTotal int      `json:"turn_total"`
	Seat      env.Seat `json:"seat"`
}

func (s *state) Position() (json.RawMessage, error) {
	return json.Marshal(position{1, s.scores, s.turnTotal, s.mover})
}

func (s *state) Restore(text json.RawMessage) error {
	var p position
	if err := json.Unmarshal(text, &p); err != nil {
		return err
	}
	if p.Version != 1 || p.Seat != 0 && p.Seat != 1 || min(p.Scores[0], p.Scores[1], p.TurnTotal) < 0 ||
		p.Scores[p.Seat] > s.goal+5 || p.Scores[p.Seat.Other()] >= s.goal || p.TurnTotal > 0 && p.TurnTotal >= s.goal-p.Scores[p.Seat] {
		return errors.New("it is not a position of this game, in version 1")
	}
	s.scores, s.turnTotal, s.mover = p.Scores, p.TurnTotal, p.Seat
	return nil
}
