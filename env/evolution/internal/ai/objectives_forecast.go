package ai

import (
	"github.com/sandtable/sandtable/env/evolution/internal/rules"
	"github.com/sandtable/sandtable/env/kit/feature"
)

// A garrisons is how many models are expected at each objective when the game ends.
type garrisons [rules.MostObjectives]float32

// objectiveForecast is a forecast of the count at the turn limit (E23), from the deciding seat's side.
type objectiveForecast struct {
	made uint32
	// lead is its claim less the enemy's, and points its lead in worth destroyed.
	lead   garrisons
	points float32
	// turns is how many are left to play, by the action.
	turns float32
	now   standings
}

// A standings is who would win the count.
type standings struct {
	// control is the expected lead in objectives, and odds runs from -1 for a sure loss to 1 for a sure win.
	control, Odds float32
}

func (s *State) forecastObjectives() *objectiveForecast {
	c := &s.Cache.objectives
	if c.made == s.Cache.stamp() {
		return c
	}
	*c = objectiveForecast{made: s.Cache.stamp(), points: float32(s.Lost[s.ToPlay.Other()]-s.Lost[s.ToPlay]) * s.worth}
	var living, actions float32
	for i := range s.Units {
		if u := &s.Units[i]; u.Alive > 0 {
			living, actions = living+1, actions+float32(u.Actions)
			s.stake(&c.lead, u, float32(u.Alive)*feature.Side(u.Side, s.ToPlay), 0)
		}
	}
	c.turns = float32(s.Turns-s.Turn) + actions/(rules.ActionsPerTurn*living)
	c.now = s.judge(&c.lead, c.points)
	return c
}

// actionsToCome returns how many actions a unit has left in the game.
func (s *State) actionsToCome(u *rules.Unit) float32 {
	return float32(max(rules.ActionsPerTurn*(s.Turns-s.Turn)+int(u.Actions-s.ToLose(u)), 0))
}

// stake adds to a claim some models of a unit as it stands, once it has gone without
// some actions. Passengers go with their transport, if they have an action to leave it with.
func (s *State) stake(c *garrisons, u *rules.Unit, models, without float32) {
	switch actions := feature.Max(s.actionsToCome(u)-without, 0); {
	case u.Place == rules.Aboard && actions > 0:
		s.stake(c, &s.Units[u.Carrier.Unit], models, 0)
	case u.Present() && actions > 0:
		s.stakeAt(c, u, &s.Summary(u).distances, models, actions)
	case u.Present():
		for i, garrison := range s.Summary(u).garrisons[:len(s.Objectives)] {
			c[i] += models * float32(garrison) / float32(u.Alive)
		}
	}
}

// stakeAt shares some models of a unit at a point among the objectives that
// they can reach in some actions, the nearer the more.
func (s *State) stakeAt(c *garrisons, u *rules.Unit, at *distances, models, actions float32) {
	// Not every action goes on moving, nor every move straight over open ground.
	reach := 0.8 * feature.Clamp(actions, 0, 6) * s.Summary(u).move.Inches()
	edge, fade := s.ObjectiveRange.Inches()+0.7+u.Widest.Inches(), 1/(2+reach/2)
	var shares garrisons
	total := float32(1e-9)
	for i, distance := range at[:len(s.Objectives)] {
		beyond := feature.Max(distance-edge+2, 0)
		arrives, near := feature.Share((edge+reach-distance)*fade), 1/(1+beyond*beyond/36)
		shares[i], total = arrives*near*arrives*(0.7+0.3*near), total+arrives*near
	}
	for i := range s.Objectives {
		c[i] += shares[i] * (models / total)
	}
}

// grip turns a lead in models into one from -1 to 1, the less surely the more is left to play.
func (c *objectiveForecast) grip(lead float32) float32 {
	return lead / (feature.Abs(lead) + 0.2 + 0.6*c.turns)
}

func (s *State) judge(lead *garrisons, points float32) (v standings) {
	c := &s.Cache.objectives
	for i := range s.Objectives {
		v.control += c.grip(lead[i])
	}
	// Points only break a tie, so count for half an objective.
	margin := v.control + 0.5*points/(feature.Abs(points)+0.3+2*c.turns)
	v.Odds = margin / (feature.Abs(margin) + 0.25 + 0.4*c.turns)
	return v
}

// gainBy returns how much better the verdict is with another lead and some more worth destroyed.
func (s *State) gainBy(lead *garrisons, harm float32) standings {
	c := s.forecastObjectives()
	then := s.judge(lead, c.points+harm)
	return standings{then.control - c.now.control, then.Odds - c.now.Odds}
}

// withRiders counts a unit's models, and its passengers who can still leave it.
func (s *State) withRiders(u *rules.Unit) float32 {
	models, force := u.Alive, s.Force(u.Side)
	for i := range force {
		if p := &force[i]; p.Place == rules.Aboard && int(p.Carrier.Unit) == u.ID && s.actionsToCome(p) > 0 {
			models += p.Alive
		}
	}
	return float32(models)
}
