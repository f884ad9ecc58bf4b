package evolution

import "github.com/sandtable/sandtable/env"

// inCommand reports whether a model at one point is near enough to its leader at another (E20).
func (s *state) inCommand(u *unit, m *model, at, leaderAt point) bool {
	return at.Within(leaderAt, s.leash[u.side]+m.radius+s.models[u.first+u.leader].radius)
}

// checkCommand puts the models that are too far from their leader out of command (E20).
func (s *state) checkCommand(u *unit, log *env.Log) {
	if u.leader < 0 || !u.present() {
		return
	}
	members := s.members(u)
	for i := range members {
		if m := &members[i]; m.astray == 0 && !s.inCommand(u, m, m.at, members[u.leader].at) {
			m.astray = actionsPerTurn
			s.tellAstray(log, m)
		}
	}
}

// loseLeader puts a whole unit out of command (E20).
func (s *state) loseLeader(u *unit, log *env.Log) {
	u.leader = -1
	members := s.members(u)
	for i := range members {
		members[i].astray = actionsPerTurn
	}
	s.tellLeaderless(log, u)
}

// appoint makes a model its unit's leader (E20).
func (s *state) appoint(u *unit, leader *model, log *env.Log) {
	u.leader = s.indexOf(leader.ref())
	s.tellLeader(log, leader)
	s.checkCommand(u, log)
}
