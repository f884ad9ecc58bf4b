package blitzkrieg

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/sandtable/sandtable/env"
)

// A hand is the dice of a volley that wait to be dealt (C5). The nth die dealt
// goes to the nth victim, and after the last it starts again at the nearest.
type hand struct {
	dice    int
	showing [7]int16
	victims lineup
}

func (h *hand) victim(n int) int { return int(h.victims.units[n%h.victims.count]) }

// faces lists the dice, from the lowest.
func (h *hand) faces() (dice []int) {
	for die, count := range h.showing {
		dice = append(dice, slices.Repeat([]int{die}, int(count))...)
	}
	return dice
}

func (s *state) victimIDs() (ids []string) {
	for _, u := range s.hand.victims.list() {
		ids = append(ids, s.unitID(int(u)))
	}
	return ids
}

// The priorities by which a menu deals: the victims that get the dice that can hurt them first.
const (
	dearestFirst = iota
	cheapestFirst
	nearestFirst
	priorities
)

// takeUp holds dice for the firer to deal. If one way hits all that any way could, it deals them itself.
func (s *state) takeUp(h hand) {
	if h.dice == 0 || h.victims.count == 0 {
		return
	}
	s.hand = h
	dice := s.dealBy(dearestFirst)
	highest := int(slices.Max(dice))
	for n, die := range dice[:min(h.dice, h.victims.count)] {
		if needs := s.armour(h.victim(n)); int(die) < needs && highest >= needs {
			return
		}
	}
	s.deal(dice)
}

// dealBy returns the dice as they are dealt by a priority.
func (s *state) dealBy(priority uint8) []int8 {
	h := &s.hand
	var room [mostUnits]int
	turns := room[:h.victims.count]
	for i := range turns {
		turns[i] = i
	}
	if priority != nearestFirst {
		slices.SortStableFunc(turns, func(i, j int) int {
			return cmp.Compare(s.cards[h.victim(j)].points, s.cards[h.victim(i)].points)
		})
	}
	if priority == cheapestFirst {
		slices.Reverse(turns)
	}
	return s.dealInTurn(turns)
}

// dealInTurn gives each victim, in an order, the lowest die that hits it, and returns the dice as dealt.
func (s *state) dealInTurn(turns []int) []int8 {
	h := s.hand
	s.dealt = append(s.dealt[:0], make([]int8, h.dice)...)
	for round := 0; round < h.dice; round += len(turns) {
		for _, i := range turns {
			if round+i < h.dice {
				s.dealt[round+i] = h.take(s.armour(h.victim(i)))
			}
		}
	}
	for n, die := range s.dealt {
		if die == 0 {
			s.dealt[n] = h.take(1)
		}
	}
	return s.dealt
}

// writeDice writes dice as a deal's text has them.
func writeDice(dice []int8) string {
	faces := make([]string, len(dice))
	for i, die := range dice {
		faces[i] = strconv.Itoa(int(die))
	}
	return strings.Join(faces, ",")
}

// take removes the lowest die that shows a number or more, and returns it, or 0.
func (h *hand) take(least int) int8 {
	for die := least; die <= 6; die++ {
		if h.showing[die] > 0 {
			h.showing[die]--
			return int8(die)
		}
	}
	return 0
}

func (s *state) dealing(a *action) []int8 {
	if a.detail != nil {
		return a.dice
	}
	return s.dealBy(a.word)
}

var errOtherDice = refuse("C5", "deal each of the dice that were kept, once")

func (s *state) checkDeal(a *action) *env.Refusal {
	if len(a.dice) != s.hand.dice {
		return errOtherDice
	}
	var showing [7]int16
	for _, die := range a.dice {
		showing[die]++
	}
	return unless(showing == s.hand.showing, errOtherDice)
}

func (s *state) deal(dice []int8) {
	h := s.hand
	s.hand = hand{}
	for n, die := range dice {
		if u := h.victim(n); int(die) >= s.armour(u) {
			s.hit(u, shot, s.active)
		}
	}
}
