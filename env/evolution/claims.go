package evolution

import "github.com/sandtable/sandtable/env/internal/floats"

// A claim is how many models are expected at each objective when the game ends.
type claim [mostObjectives]float32

// claims is a forecast of the count at the turn limit (E23), from the deciding seat's side.
type claims struct {
	made uint32
	// lead is its claim less the enemy's, and points its lead in worth destroyed.
	lead   claim
	points float32
	// turns is how many are left to play, by the action.
	turns float32
	now   verdict
}

// A verdict is who would win the count.
type verdict struct {
	// control is the expected lead in objectives, and odds runs from -1 for a sure loss to 1 for a sure win.
	control, odds float32
}

func (s *state) claims() *claims {
	c := &s.survey.claims
	if c.made == s.survey.stamp() {
		return c
	}
	*c = claims{made: s.survey.stamp(), points: float32(s.lost[s.seat.Other()]-s.lost[s.seat]) * s.worth}
	var living, actions float32
	for i := range s.units {
		if u := &s.units[i]; u.alive > 0 {
			living, actions = living+1, actions+float32(u.actions)
			s.stake(&c.lead, u, float32(u.alive)*sign(u.side, s.seat), 0)
		}
	}
	c.turns = float32(s.turns-s.turn) + actions/(actionsPerTurn*living)
	c.now = s.judge(&c.lead, c.points)
	return c
}

// actionsToCome returns how many actions a unit has left in the game.
func (s *state) actionsToCome(u *unit) float32 {
	return float32(max(actionsPerTurn*(s.turns-s.turn)+int(u.actions-s.toLose(u)), 0))
}

// stake adds to a claim some models of a unit as it stands, once it has gone without
// some actions. Passengers go with their transport, if they have an action to leave it with.
func (s *state) stake(c *claim, u *unit, models, without float32) {
	switch actions := larger(s.actionsToCome(u)-without, 0); {
	case u.place == aboard && actions > 0:
		s.stake(c, &s.units[u.carrier.unit], models, 0)
	case u.present() && actions > 0:
		s.stakeAt(c, u, &s.outlook(u).distances, models, actions)
	case u.present():
		for i, garrison := range s.outlook(u).garrisons[:len(s.objectives)] {
			c[i] += models * float32(garrison) / float32(u.alive)
		}
	}
}

// stakeAt shares some models of a unit at a point among the objectives that
// they can reach in some actions, the nearer the more.
func (s *state) stakeAt(c *claim, u *unit, at *distances, models, actions float32) {
	// Not every action goes on moving, nor every move straight over open ground.
	reach := 0.8 * clamp(actions, 0, 6) * s.outlook(u).move.Inches()
	edge, fade := objectiveRange.Inches()+0.7+u.widest.Inches(), 1/(2+reach/2)
	var shares claim
	total := float32(1e-9)
	for i, distance := range at[:len(s.objectives)] {
		beyond := larger(distance-edge+2, 0)
		arrives, near := clamp((edge+reach-distance)*fade, 0, 1), 1/(1+beyond*beyond/36)
		shares[i], total = arrives*near*arrives*(0.7+0.3*near), total+arrives*near
	}
	for i := range s.objectives {
		c[i] += shares[i] * (models / total)
	}
}

// grip turns a lead in models into one from -1 to 1, the less surely the more is left to play.
func (c *claims) grip(lead float32) float32 { return lead / (floats.Abs(lead) + 0.2 + 0.6*c.turns) }

func (s *state) judge(lead *claim, points float32) (v verdict) {
	c := &s.survey.claims
	for i := range s.objectives {
		v.control += c.grip(lead[i])
	}
	// Points only break a tie, so count for half an objective.
	margin := v.control + 0.5*points/(floats.Abs(points)+0.3+2*c.turns)
	v.odds = margin / (floats.Abs(margin) + 0.25 + 0.4*c.turns)
	return v
}

// gainBy returns how much better the verdict is with another lead and some more worth destroyed.
func (s *state) gainBy(lead *claim, harm float32) verdict {
	c := s.claims()
	then := s.judge(lead, c.points+harm)
	return verdict{then.control - c.now.control, then.odds - c.now.odds}
}

// withRiders counts a unit's models, and its passengers who can still leave it.
func (s *state) withRiders(u *unit) float32 {
	models, force := u.alive, s.force(u.side)
	for i := range force {
		if p := &force[i]; p.place == aboard && int(p.carrier.unit) == u.id && s.actionsToCome(p) > 0 {
			models += p.alive
		}
	}
	return float32(models)
}
