package search_test

import (
	"math/rand/v2"

	"github.com/sandtable/sandtable/env"
)

// bare gives test games the methods that search never calls.
type bare struct{}

func (bare) Text(int) string                       { panic("unused") }
func (bare) Play(string, env.Dice, *env.Log) error { panic("unused") }
func (bare) Observe(*env.Observation)              { panic("unused") }
func (bare) View() any                             { panic("unused") }

func copyOf[T any, P interface {
	*T
	env.State
}](from P, into env.State) env.State {
	to, ok := into.(P)
	if !ok {
		to = new(T)
	}
	*to = *from
	return to
}

// raid is a tiny dice game. A seat takes two actions in its turn, so it decides
// twice in a row; a shot lets the defender interrupt, once a turn.
type raid struct {
	bare
	health, aim   [2]int8
	active, turns int8
	actions       int8
	reacting      bool
	reacted       bool
}

var raidRules = &env.Rules{Name: "raid", Dice: true}

const (
	shoot = iota
	takeAim
	patchUp
)

const (
	fireBack = iota
	steady
)

func (r *raid) Seat() env.Seat {
	switch {
	case r.health[0] <= 0 || r.health[1] <= 0 || r.turns == 0:
		return env.Nobody
	case r.reacting:
		return env.Seat(1 - r.active)
	}
	return env.Seat(r.active)
}

func (r *raid) Result() env.Result {
	switch {
	case r.health[0] > r.health[1]:
		return env.Win(0, "ahead")
	case r.health[0] < r.health[1]:
		return env.Win(1, "ahead")
	}
	return env.Win(env.Nobody, "level")
}

func (r *raid) Menu() int {
	switch {
	case r.Seat() == env.Nobody:
		return 0
	case r.reacting:
		return 2
	}
	return 3
}

func (r *raid) Step(entry int, dice env.Dice, _ *env.Log) {
	us, them := r.active, 1-r.active
	switch {
	case r.reacting && entry == fireBack:
		if dice.Roll(6, "reaction") >= 5 {
			r.health[us]--
		}
	case r.reacting && entry == steady:
		r.aim[them] = 2
	case entry == shoot:
		if dice.Roll(6, "shot")+int(r.aim[us]) >= 4 {
			r.health[them] -= 1 + r.aim[us]/2
		}
		r.aim[us] = 0
		if !r.reacted {
			r.reacting, r.reacted = true, true
			return
		}
	case entry == takeAim:
		r.aim[us] = 2
	case entry == patchUp:
		if dice.Roll(6, "patch") >= 5 {
			r.health[us]++
		}
	}
	r.reacting = false
	if r.actions--; r.actions == 0 {
		r.active, r.actions, r.reacted, r.turns = them, 2, false, r.turns-1
	}
}

func (r *raid) Hash() uint64 {
	hash := uint64(0)
	for _, field := range [...]int8{r.health[0], r.health[1], r.aim[0], r.aim[1], r.active, r.turns, r.actions} {
		hash = hash<<8 | uint64(uint8(field))
	}
	for _, flag := range [...]bool{r.reacting, r.reacted} {
		if hash <<= 1; flag {
			hash++
		}
	}
	return hash
}

func (r *raid) Copy(into env.State) env.State { return copyOf(r, into) }

// expectimax is seat 0's exact score under best play.
type expectimax map[raid]float64

func (known expectimax) value(r raid) float64 {
	seat := r.Seat()
	if seat == env.Nobody {
		return r.Result().Scores[0]
	}
	value, ok := known[r]
	if !ok {
		for entry := range r.Menu() {
			value = max(value, known.after(r, entry))
		}
		if seat == 1 {
			value = 1 - value
		}
		known[r] = value
	}
	return value
}

// after is the deciding seat's exact score after an entry. No step rolls more than one D6.
func (known expectimax) after(r raid, entry int) float64 {
	mean := 0.0
	for roll := 1; roll <= 6; roll++ {
		next := r
		next.Step(entry, &env.FixedDice{Rolls: []int{roll}}, nil)
		mean += known.value(next) / 6
	}
	if r.Seat() == 1 {
		return 1 - mean
	}
	return mean
}

// raids returns the positions of some random games, reactions among them.
func raids(games int) []raid {
	rng := rand.New(rand.NewPCG(1, 2))
	seen := map[raid]bool{}
	var positions []raid
	for game := range games {
		r := raid{health: [2]int8{2, 2 + int8(game%2)}, active: int8(game / 2 % 2), turns: 2, actions: 2}
		for r.Seat() != env.Nobody {
			if !seen[r] {
				seen[r], positions = true, append(positions, r)
			}
			r.Step(rng.IntN(r.Menu()), env.RandomDice(rng), nil)
		}
	}
	return positions
}

// nim has no dice: a seat takes 1 to 3 stones, and whoever takes the last wins.
// The seat to decide loses exactly when the stones are a multiple of 4.
type nim struct {
	bare
	stones int
	seat   env.Seat
}

var nimRules = &env.Rules{Name: "nim"}

func (n *nim) Seat() env.Seat {
	if n.stones == 0 {
		return env.Nobody
	}
	return n.seat
}
func (n *nim) Result() env.Result            { return env.Win(n.seat.Other(), "last stone") }
func (n *nim) Menu() int                     { return min(n.stones, 3) }
func (n *nim) Hash() uint64                  { return uint64(n.stones)<<8 | uint64(n.seat) }
func (n *nim) Copy(into env.State) env.State { return copyOf(n, into) }
func (n *nim) Step(entry int, _ env.Dice, _ *env.Log) {
	n.stones, n.seat = n.stones-entry-1, n.seat.Other()
}

// shells has a secret: seat 1 has hidden a pea under one of four shells. Seat 0
// picks a shell, or passes for a draw. If it may peek, it first learns where the pea is.
type shells struct {
	bare
	pea             int
	mayPeek, peeked bool
	over            bool
	result          env.Result
}

var shellRules = &env.Rules{Name: "shells", Secrets: true}

const (
	pass   = 4
	peek   = 5
	erased = -1
)

func (s *shells) Seat() env.Seat {
	if s.over {
		return env.Nobody
	}
	return 0
}

func (s *shells) Menu() int {
	switch {
	case s.over:
		return 0
	case s.mayPeek && !s.peeked:
		return 6
	}
	return 5
}

func (s *shells) Step(entry int, _ env.Dice, _ *env.Log) {
	switch {
	case s.pea == erased:
		panic("a step on a view that was not sampled")
	case entry == peek:
		s.peeked = true
	case entry == pass:
		s.over, s.result = true, env.Win(env.Nobody, "passed")
	case entry == s.pea:
		s.over, s.result = true, env.Win(0, "found")
	default:
		s.over, s.result = true, env.Win(1, "missed")
	}
}

func (s *shells) Hash() uint64 {
	if s.peeked {
		return uint64(s.pea + 1)
	}
	return 0
}
func (s *shells) Result() env.Result            { return s.result }
func (s *shells) Copy(into env.State) env.State { return copyOf(s, into) }
func (s *shells) Private() bool                 { return false }
func (s *shells) Hide(env.Seat)                 { s.pea = erased }
func (s *shells) Sample(rng *rand.Rand)         { s.pea = rng.IntN(4) }
