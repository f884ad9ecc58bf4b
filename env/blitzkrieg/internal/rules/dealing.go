package rules

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/sandtable/sandtable/env"
)

// A KeptDice is the dice of a volley that wait to be dealt (C5). The nth die dealt
// goes to the nth victim, and after the last it starts again at the nearest.
type KeptDice struct {
	Dice    int
	Showing [7]int16
	Victims UnitList
}

func (h *KeptDice) Victim(n int) int { return int(h.Victims.Units[n%h.Victims.Count]) }

// faces lists the dice, from the lowest.
func (h *KeptDice) faces() (dice []int) {
	for die, count := range h.Showing {
		dice = append(dice, slices.Repeat([]int{die}, int(count))...)
	}
	return dice
}

func (s *State) VictimIDs() (ids []string) {
	for _, u := range s.Kept.Victims.List() {
		ids = append(ids, s.UnitID(int(u)))
	}
	return ids
}

// The Priorities by which a menu deals: the victims that get the dice that can hurt them first.
const (
	dearestFirst = iota
	cheapestFirst
	nearestFirst
	Priorities
)

// takeUp holds dice for the firer to deal. If one way hits all that any way could, it deals them itself.
func (s *State) takeUp(h KeptDice) {
	if h.Dice == 0 || h.Victims.Count == 0 {
		return
	}
	s.Kept = h
	dice := s.DealBy(dearestFirst)
	highest := int(slices.Max(dice))
	for n, die := range dice[:min(h.Dice, h.Victims.Count)] {
		if needs := s.Armour(h.Victim(n)); int(die) < needs && highest >= needs {
			return
		}
	}
	s.deal(dice)
}

// DealBy returns the dice as they are dealt by a priority.
func (s *State) DealBy(priority uint8) []int8 {
	h := &s.Kept
	var room [MostUnits]int
	turns := room[:h.Victims.Count]
	for i := range turns {
		turns[i] = i
	}
	if priority != nearestFirst {
		slices.SortStableFunc(turns, func(i, j int) int {
			return cmp.Compare(s.Cards[h.Victim(j)].Points, s.Cards[h.Victim(i)].Points)
		})
	}
	if priority == cheapestFirst {
		slices.Reverse(turns)
	}
	return s.DealInTurn(turns)
}

// DealInTurn gives each victim, in an order, the lowest die that hits it, and returns the dice as dealt.
func (s *State) DealInTurn(turns []int) []int8 {
	h := s.Kept
	s.dealt = append(s.dealt[:0], make([]int8, h.Dice)...)
	for round := 0; round < h.Dice; round += len(turns) {
		for _, i := range turns {
			if round+i < h.Dice {
				s.dealt[round+i] = h.take(s.Armour(h.Victim(i)))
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

// WriteDice writes dice as a deal's text has them.
func WriteDice(dice []int8) string {
	faces := make([]string, len(dice))
	for i, die := range dice {
		faces[i] = strconv.Itoa(int(die))
	}
	return strings.Join(faces, ",")
}

// take removes the lowest die that shows a number or more, and returns it, or 0.
func (h *KeptDice) take(least int) int8 {
	for die := least; die <= 6; die++ {
		if h.Showing[die] > 0 {
			h.Showing[die]--
			return int8(die)
		}
	}
	return 0
}

func (s *State) dealing(a *Action) []int8 {
	if a.Detail != nil {
		return a.Dice
	}
	return s.DealBy(a.Word)
}

var errOtherDice = env.Refuse("C5", "deal each of the dice that were kept, once")

func (s *State) CheckDeal(a *Action) *env.Refusal {
	if len(a.Dice) != s.Kept.Dice {
		return errOtherDice
	}
	var showing [7]int16
	for _, die := range a.Dice {
		showing[die]++
	}
	return unless(showing == s.Kept.Showing, errOtherDice)
}

func (s *State) deal(dice []int8) {
	h := s.Kept
	s.Kept = KeptDice{}
	for n, die := range dice {
		if u := h.Victim(n); int(die) >= s.Armour(u) {
			s.Hit(u, Shot, s.Active)
		}
	}
}
