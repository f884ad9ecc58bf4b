package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/table"
)

// InCommand reports whether a model at one point is near enough to its leader at another (E20).
func (s *State) InCommand(u *Unit, m *Model, at, leaderAt table.Point) bool {
	return at.Within(leaderAt, s.CommandDistance[u.Side]+m.Radius+s.Models[u.First+u.Leader].Radius)
}

// checkCommand puts the models that are too far from their leader out of command (E20).
func (s *State) checkCommand(u *Unit, log *env.Log) {
	if u.Leader < 0 || !u.Present() {
		return
	}
	members := s.Members(u)
	for i := range members {
		if m := &members[i]; m.OutOfCommand == 0 && !s.InCommand(u, m, m.At, members[u.Leader].At) {
			m.OutOfCommand = ActionsPerTurn
			s.tellOutOfCommand(log, m)
		}
	}
}

// loseLeader puts a whole unit out of command (E20).
func (s *State) loseLeader(u *Unit, log *env.Log) {
	u.Leader = -1
	members := s.Members(u)
	for i := range members {
		members[i].OutOfCommand = ActionsPerTurn
	}
	s.tellLeaderless(log, u)
}

// Appoint makes a model its unit's leader (E20).
func (s *State) Appoint(u *Unit, leader *Model, log *env.Log) {
	u.Leader = s.indexOf(leader.Ref())
	s.tellLeader(log, leader)
	s.checkCommand(u, log)
}
