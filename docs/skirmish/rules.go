package main

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/hash"
	"github.com/sandtable/sandtable/env/kit/notation"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

// The rules:
//
//	S1 Fighters act one at a time, the sides in turn, each fighter once a round.
//	S2 A fighter may first move in a straight line, but not through a building or on to another base.
//	S3 It may then shoot at an enemy in range and sight. Each die wounds on 4+, or on 5+ in a wood.
//	S4 After the last round, or when a side has nobody left, the higher score wins: 1 for each
//	   wound that a side has left, and 2 for each of its fighters within 5" of the middle.
const baseRadius, objectiveRadius, objectivePoints = table.Inch / 2, 5 * table.Inch, 2

const nobody = -1

type fighter struct {
	*card
	seat         env.Seat
	at           table.Point
	left         int // Its wounds.
	moved, acted bool
}

// A state is a position. Its copies share the scenario and the ground.
type state struct {
	scenario *scenario
	ground   *terrain.Ground
	fighters []fighter
	round    int
	seat     env.Seat
	// menu is empty until it is asked for.
	menu []action
}

// An action is a move to a point, a shot at a target or, with neither, the end of a fighter's go.
type action struct {
	fighter, target int
	moves           bool
	to              table.Point
}

// The refusals are made once, so that the menu can try an action without allocating.
var (
	errNotNow = env.Refuse("S1", "that fighter cannot act now")
	errMove   = env.Refuse("S2", "a fighter moves once, in a straight line, up to its Move")
	errNoRoom = env.Refuse("S2", "the way is barred, or the base would not fit there")
	errTarget = env.Refuse("S3", "the target must be an enemy in range and in sight")
)

// mayAct reports whether a fighter can take the next action. One that has moved must finish its go.
func (s *state) mayAct(i int) bool {
	f := &s.fighters[i]
	busy := slices.IndexFunc(s.fighters, func(g fighter) bool { return g.moved && !g.acted })
	return f.seat == s.seat && f.left > 0 && !f.acted && (busy == nobody || busy == i)
}

func (s *state) check(a action) error {
	switch f := &s.fighters[a.fighter]; {
	case !s.mayAct(a.fighter):
		return errNotNow
	case a.moves && (f.moved || !f.at.Within(a.to, terrain.Length(f.Move))):
		return errMove
	case a.moves && !s.passable(a.fighter, f.at, a.to):
		return errNoRoom
	case a.target != nobody && s.need(f, f.at, &s.fighters[a.target]) == 0:
		return errTarget
	}
	return nil
}

func (s *state) passable(i int, from, to table.Point) bool {
	for j, other := range s.fighters {
		if j != i && other.left > 0 && other.at.Within(to, 2*baseRadius) {
			return false
		}
	}
	return s.ground.Table.Grow(-baseRadius).Contains(to) &&
		s.ground.Barrier(table.Segment{A: from, B: to}, baseRadius, impassable) == nil
}

// need returns what a fighter's dice must show to wound a target from a point, or 0 if it has no shot.
func (s *state) need(f *fighter, from table.Point, target *fighter) int {
	switch {
	case target.seat == f.seat || target.left == 0 || !from.Within(target.at, terrain.Length(f.Range)),
		!s.ground.Sees(from, target.at, blocksSight):
		return 0
	case s.ground.TraitsAt(target.at)&givesCover != 0:
		return 5
	}
	return 4
}

func (s *state) resolve(a action, dice env.Dice, log *env.Log) {
	f := &s.fighters[a.fighter]
	s.menu = s.menu[:0]
	if a.moves {
		f.at, f.moved = a.to, true
		return
	}
	if a.target != nobody {
		target, wounds := &s.fighters[a.target], 0
		for need, n := s.need(f, f.at, target), 0; n < f.Dice; n++ {
			if dice.Roll(6, "to wound") >= need {
				wounds++
			}
		}
		target.left = max(target.left-wounds, 0)
		if log != nil {
			log.Tell("shot", nil, "%s takes %s, and has %d left.",
				s.label(a.target), phrase.Count(wounds, "wound"), target.left)
		}
	}
	f.acted = true
	s.passPlay()
}

// passPlay goes on to the other side if it has a fighter to act, and otherwise to the same side or the next round.
func (s *state) passPlay() {
	var living, waiting [2]bool
	for _, f := range s.fighters {
		living[f.seat] = living[f.seat] || f.left > 0
		waiting[f.seat] = waiting[f.seat] || f.left > 0 && !f.acted
	}
	switch {
	case !living[0] || !living[1] || waiting == [2]bool{} && s.round == s.scenario.Rounds:
		s.seat = env.Nobody
	case waiting[s.seat.Other()]:
		s.seat = s.seat.Other()
	case !waiting[s.seat]:
		s.round, s.seat = s.round+1, env.Seat(s.round%2)
		for i := range s.fighters {
			s.fighters[i].moved, s.fighters[i].acted = false, false
		}
	}
}

func (s *state) scores() (scores [2]int) {
	for _, f := range s.fighters {
		scores[f.seat] += f.left
		if f.left > 0 && f.at.Within(s.ground.Table.Centre(), objectiveRadius) {
			scores[f.seat] += objectivePoints
		}
	}
	return scores
}

func (s *state) label(i int) string { return fmt.Sprintf("%s %d", s.fighters[i].Name, i+1) }

// read takes "move 1 to 12,8", "shoot 1 at 5" or "hold 1".
func (s *state) read(text string) (action, error) {
	r := notation.Read(text)
	verbs := []string{"move", "shoot", "hold"}
	verb := verbs[r.OneOf("action", verbs)]
	a := action{fighter: r.Index("a fighter", len(s.fighters)), target: nobody}
	switch verb {
	case "move":
		r.Expect("to")
		a.moves, a.to = true, r.Point()
	case "shoot":
		r.Expect("at")
		a.target = r.Index("a fighter", len(s.fighters))
	}
	return a, cmp.Or(r.End(), s.check(a))
}

func (a action) String() string {
	switch {
	case a.moves:
		return fmt.Sprintf("move %d to %v", a.fighter+1, a.to)
	case a.target != nobody:
		return fmt.Sprintf("shoot %d at %d", a.fighter+1, a.target+1)
	}
	return fmt.Sprintf("hold %d", a.fighter+1)
}

func (s *state) Seat() env.Seat     { return s.seat }
func (s *state) Result() env.Result { return env.Win(env.Higher(s.scores()), "score") }

func (s *state) Play(text string, dice env.Dice, log *env.Log) error {
	a, err := s.read(text)
	if err == nil {
		s.resolve(a, dice, log)
	}
	return err
}

func (s *state) Copy(into env.State) env.State {
	c, ok := into.(*state)
	if !ok {
		c = new(state)
	}
	fighters, menu := append(c.fighters[:0], s.fighters...), append(c.menu[:0], s.menu...)
	*c = *s
	c.fighters, c.menu = fighters, menu
	return c
}

func (s *state) Hash() uint64 {
	h := hash.Sum(3*s.round + int(s.seat))
	for _, f := range s.fighters {
		h.Four(int(f.at.X), int(f.at.Y), f.left, hash.Bits(f.moved, f.acted))
	}
	return uint64(h)
}

// Correct puts a fighter where it stands on a real table.
func (s *state) Correct(text string, _ *env.Log) error {
	c, err := notation.ReadCorrection(text)
	if err != nil {
		return err
	}
	i := s.named(c.Piece)
	if i == nobody || s.seat == env.Nobody || !s.passable(i, c.At, c.At) {
		return env.Refuse("S2", "the game is over, or %.20q is no fighter that can stand there", c.Piece)
	}
	s.fighters[i].at, s.menu = c.At, s.menu[:0]
	return nil
}

// named returns the living fighter with a number, or nobody.
func (s *state) named(number string) int {
	if n, _ := strconv.Atoi(number); n >= 1 && n <= len(s.fighters) && s.fighters[n-1].left > 0 {
		return n - 1
	}
	return nobody
}
