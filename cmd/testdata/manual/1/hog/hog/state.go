package hog

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env"
)

// The menu, which never changes.
const (
	roll = iota
	hold
)

var actions = []string{roll: "roll", hold: "hold"}

type state struct {
	goal      int
	scores    [2]int
	turnTotal int
	// mover is whose turn it is or, at the end, who has won.
	mover env.Seat
}

func (s *state) over() bool { return s.scores[s.mover] >= s.goal }

func (s *state) Seat() env.Seat {
	if s.over() {
		return env.Nobody
	}
	return s.mover
}

func (s *state) Result() env.Result { return env.Win(s.mover, "goal reached") }

func (s *state) Menu() int {
	if s.over() {
		return 0
	}
	return len(actions)
}

func (s *state) Text(entry int) string { return actions[entry] }

func (s *state) Play(action string, dice env.Dice, log *env.Log) error {
	entry := slices.Index(actions, strings.ToLower(strings.TrimSpace(action)))
	switch {
	case s.over():
		return &env.Refusal{Reason: "the game is over"}
	case entry < 0:
		return &env.Refusal{Reason: "the actions are roll and hold"}
	}
	s.Step(entry, dice, log)
	return nil
}

func (s *state) Step(entry int, dice env.Dice, log *env.Log) {
	if entry == hold {
		s.bank(log)
		return
	}
	die := dice.Roll(6, "roll")
	if die == 1 {
		if log != nil {
			log.Add(env.Event{Kind: "bust", Text: fmt.Sprintf("Seat %d rolls a 1, and loses a turn total of %d.", s.mover, s.turnTotal)})
		}
		s.turnTotal, s.mover = 0, s.mover.Other()
		return
	}
	s.turnTotal += die
	if log != nil {
		log.Add(env.Event{Kind: "roll", Text: fmt.Sprintf("Seat %d rolls a %d, for a turn total of %d.", s.mover, die, s.turnTotal)})
	}
	if s.scores[s.mover]+s.turnTotal >= s.goal {
		s.bank(log)
	}
}

// bank adds the turn total to the score, and passes the turn unless that wins.
func (s *state) bank(log *env.Log) {
	s.scores[s.mover] += s.turnTotal
	if log != nil {
		log.Add(env.Event{Kind: "bank", Text: fmt.Sprintf("Seat %d banks %d, for a score of %d.", s.mover, s.turnTotal, s.scores[s.mover])})
	}
	s.turnTotal = 0
	if !s.over() {
		s.mover = s.mover.Other()
	}
}

// Odds makes the state an [env.Previewer]. It tries each face of the die.
func (s *state) Odds(action string) []env.Odds {
	var busts, wins float64
	for die := 1; die <= 6; die++ {
		trial, dice := *s, &env.FixedDice{Rolls: []int{die}}
		if trial.Play(action, dice, nil) != nil || dice.Err() != nil {
			return nil // Holding leaves nothing to chance.
		}
		if trial.over() {
			wins++
		} else if trial.mover != s.mover {
			busts++
		}
	}
	return []env.Odds{{Label: "chance to lose the turn total", Value: busts / 6}, {Label: "chance to win now", Value: wins / 6}}
}

// Hash packs the whole state, whose numbers all fit in 15 bits.
func (s *state) Hash() uint64 {
	return uint64(s.goal)<<46 | uint64(s.scores[0])<<31 | uint64(s.scores[1])<<16 | uint64(s.turnTotal)<<1 | uint64(s.mover)
}

func (s *state) Copy(into env.State) env.State {
	c, ok := into.(*state)
	if !ok {
		c = new(state)
	}
	*c = *s
	return c
}

func (s *state) View() any {
	return struct {
		Scores    [2]int `json:"scores"`
		TurnTotal int    `json:"turn_total"`
	}{s.scores, s.turnTotal}
}
