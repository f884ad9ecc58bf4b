package evolution

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/table"
)

// objectiveRange is how near a base must be to count for an objective (E23).
const objectiveRange = 4 * inch

// shattered ends the game if an army is down to a quarter of its models (E21).
func (s *state) shattered(log *env.Log) bool {
	var unbroken [2]int
	for side := range unbroken {
		unbroken[side] = int(bit(s.standing[side] > s.breakAt[side]))
	}
	if unbroken == [2]int{1, 1} {
		return false
	}
	s.finish(higher(unbroken), "shattered", log)
	return true
}

// countUp ends the game at the turn limit, by objectives and then by points destroyed (E23).
func (s *state) countUp(log *env.Log) {
	if winner := higher(s.objectivesHeld()); winner != env.Nobody {
		s.finish(winner, "objectives", log)
	} else {
		s.finish(higher([2]int{s.lost[1], s.lost[0]}), "points", log)
	}
}

func (s *state) finish(winner env.Seat, reason string, log *env.Log) {
	s.result = env.Win(winner, reason)
	s.ask(over, env.Nobody)
	s.tellEnd(log, winner)
}

// objectivesHeld counts the objectives at which each side has more models (E23).
func (s *state) objectivesHeld() (held [2]int) {
	for _, objective := range s.objectives {
		if holder := higher(s.garrisons(objective)); holder != env.Nobody {
			held[holder]++
		}
	}
	return held
}

// garrisons counts each side's models at an objective.
func (s *state) garrisons(objective point) (models [2]int) {
	for i := range s.units {
		models[s.units[i].side] += s.garrison(&s.units[i], objective)
	}
	return models
}

func (s *state) garrison(u *unit, objective point) int {
	if !u.present() || !u.box.Grow(objectiveRange).Contains(objective) {
		return 0
	}
	n := 0
	for _, m := range s.members(u) {
		n += int(bit(m.base().Within(table.Circle{Centre: objective}, objectiveRange)))
	}
	return n
}
