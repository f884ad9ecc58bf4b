package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

// shattered ends the game if an army is down to its break point (E21).
func (s *State) shattered(log *env.Log) bool {
	var unbroken [2]int
	for side := range unbroken {
		unbroken[side] = cond.Int(s.Living[side] > s.BreakAt[side])
	}
	if unbroken == [2]int{1, 1} {
		return false
	}
	s.finish(env.Higher(unbroken), "shattered", log)
	return true
}

// countUp ends the game at the turn limit, by objectives and then by points destroyed (E23).
func (s *State) countUp(log *env.Log) {
	if winner := env.Higher(s.ObjectivesHeld()); winner != env.Nobody {
		s.finish(winner, "objectives", log)
	} else {
		s.finish(env.Higher([2]int{s.Lost[1], s.Lost[0]}), "points", log)
	}
}

func (s *State) finish(winner env.Seat, reason string, log *env.Log) {
	s.outcome = env.Win(winner, reason)
	s.ask(Over, env.Nobody)
	s.tellEnd(log, winner)
}

// ObjectivesHeld counts the objectives at which each side has more models (E23).
func (s *State) ObjectivesHeld() (held [2]int) {
	for _, objective := range s.Objectives {
		if holder := env.Higher(s.Garrisons(objective)); holder != env.Nobody {
			held[holder]++
		}
	}
	return held
}

// Garrisons counts each side's models at an objective.
func (s *State) Garrisons(objective table.Point) (models [2]int) {
	for i := range s.Units {
		models[s.Units[i].Side] += s.Garrison(&s.Units[i], objective)
	}
	return models
}

func (s *State) Garrison(u *Unit, objective table.Point) int {
	if !u.Present() || !u.Box.Grow(s.ObjectiveRange).Contains(objective) {
		return 0
	}
	n := 0
	for _, m := range s.Members(u) {
		n += cond.Int(m.Base().Within(table.Circle{Centre: objective}, s.ObjectiveRange))
	}
	return n
}
