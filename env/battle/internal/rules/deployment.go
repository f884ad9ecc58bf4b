package rules

import (
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/phrase"
)

// rollOff gives the coming choice to the side with the higher D6 (B2).
func (s *State) rollOff(dice env.Dice, log *env.Log) {
	prize := "who goes first"
	if s.Phase == RollingForStart {
		prize = "its starting square"
	}
	blue, red := 0, 0
	for blue == red {
		blue, red = dice.Roll(6, "Blue's roll-off"), dice.Roll(6, "Red's roll-off")
		if blue == red && log != nil {
			log.Tell("roll-off", nil, "Both roll %d, and roll again.", blue)
		}
	}
	s.ToPlay = env.Higher([2]int{blue, red})
	s.Phase++
	if log != nil {
		log.Tell("roll-off", map[string]any{"winner": s.ToPlay},
			"Blue rolls %d and Red %d: %s chooses %s.", blue, red, phrase.SideNames[s.ToPlay], prize)
	}
}

func (s *State) chooseFirst(first env.Seat, log *env.Log) {
	s.First, s.Phase = first, RollingForStart
	if log != nil {
		log.Tell("first", nil, "%s goes first.", phrase.SideNames[first])
	}
}

func (s *State) checkStart(q Square) error {
	switch {
	case !slices.Contains(s.Terrain.Starts, q):
		return env.Refuse("B2", "%v is not one of the starting squares, %v", q, s.Terrain.Starts)
	case q == s.Sides[s.ToPlay.Other()].Start:
		return env.Refuse("B2", "the other side starts at %v", q)
	}
	return nil
}

func (s *State) chooseStart(q Square, log *env.Log) {
	s.Sides[s.ToPlay].Start = q
	if log != nil {
		log.Tell("start", nil, "%s starts at %v.", phrase.SideNames[s.ToPlay], q)
	}
	s.ToPlay = s.ToPlay.Other()
	if s.Sides[s.ToPlay].Start != Nowhere {
		s.ToPlay, s.Phase = s.First, Deploying
	}
}

// Room returns the squares on which the deciding seat may deploy a card.
func (s *State) Room(c *Card) Board {
	free := s.vacant(c)
	return free.Within(s.Sides[s.ToPlay].Start, c.DeploymentRange)
}

func (s *State) HasRoom(c *Card) bool { return c.Kind == Flyby || s.Room(c) != Board{} }

// Waiting returns a card in the deciding seat's reserve that has room and so must be deployed, or nil.
func (s *State) Waiting() *Card {
	if d := &s.Sides[s.ToPlay]; d.Unseen != 0 && (s.Phase == Deploying || s.Phase == Arriving) {
		for i := range s.Armies[s.ToPlay].Units {
			if c := &s.Armies[s.ToPlay].Units[i]; d.Reserve[i] > 0 && s.HasRoom(c) {
				return c
			}
		}
	}
	return nil
}

func (s *State) checkNoneWaiting() error {
	if c := s.Waiting(); c != nil {
		return env.Refuse("B3", "%s has room, and must be deployed first", c.Name)
	}
	return nil
}

// InDeploymentRange reports whether a square is near enough for the deciding seat to deploy a card on it (B3).
func (s *State) InDeploymentRange(c *Card, q Square) bool {
	return q.Distance(s.Sides[s.ToPlay].Start) <= c.DeploymentRange
}

func (s *State) checkDeployment(o Action) error {
	if err := s.checkPlacement(o); err != nil {
		return err
	}
	c, start, at := s.CardOf(o), s.Sides[s.ToPlay].Start, o.To
	place := at.String()
	if o.Target != NoUnit {
		at, place = s.Units[o.Target].Stop(), s.Units[o.Target].String()
	}
	switch {
	case c.Kind == Flyby || s.InDeploymentRange(c, at):
		return nil
	case c.DeploymentRange == 0:
		return env.Refuse("B3", "%s deploys only on %v itself, and %s is %d away",
			c.Name, start, place, at.Distance(start))
	}
	return env.Refuse("B3", "%s deploys within %s of %v, and %s is %d away",
		c.Name, phrase.Count(c.DeploymentRange, "square"), start, place, at.Distance(start))
}

// Arrange deploys a unit for a scenario's set-up, which may put it at any distance. It reports whether it could.
func (s *State) Arrange(action string) bool {
	o, err := s.parse(action)
	if err != nil || o.Verb != Deploy || s.checkPlacement(o) != nil {
		return false
	}
	s.DeployUnit(o, nil)
	return true
}

// checkPlacement checks all of a deployment but its distance.
func (s *State) checkPlacement(o Action) error {
	c, start := s.CardOf(o), s.Sides[s.ToPlay].Start
	switch placed := o.To != Nowhere || o.Target != NoUnit; {
	case s.Sides[s.ToPlay].Reserve[c.Index] == 0:
		return env.Refuse("B3", "the side has no %s left to deploy", c.Name)
	case s.Phase > Arriving:
		return env.Refuse("B3", "a unit that had no room arrives only at the very start of a turn")
	case c.Kind == Flyby && placed:
		return env.Refuse("B11", "a flyby aircraft waits off the map: \"deploy %s\"", Slug(c.Name))
	case c.Kind == Flyby:
		return nil
	case !placed:
		return env.Refuse("B3", "%s needs a square: \"deploy %s at %v\"", c.Name, Slug(c.Name), start)
	case o.Target != NoUnit && s.Phase != Deploying:
		return env.Refuse("B9", "troops may be deployed aboard only before the first round")
	case o.Target != NoUnit:
		return s.CheckSeat(c, &s.Units[o.Target])
	}
	return s.checkVacant(c, o.To)
}

// Recruit returns a unit of one of the deciding seat's cards, as it is before its deployment.
func (s *State) Recruit(c *Card) Unit {
	u := Unit{
		Card: c, ID: NoUnit, Seat: int8(s.ToPlay), At: Nowhere, Berth: Nowhere, Carrier: NoUnit, HP: int16(c.HitPoints),
	}
	if c.Kind == Flyby && c.Seats > 0 {
		u.Berth = s.Sides[s.ToPlay].Start
	}
	return u
}

func (s *State) DeployUnit(o Action, log *env.Log) {
	c, d := s.CardOf(o), &s.Sides[s.ToPlay]
	d.Reserve[c.Index]--
	d.Fielded[c.Index]++
	id := UnitID(len(s.Units))
	s.Units = append(s.Units, s.Recruit(c))
	u := &s.Units[id]
	u.ID, u.At = id, o.To
	if c.Kind == Flyby {
		u.Place = Circling
	} else if o.Target != NoUnit {
		u.mount(&s.Units[o.Target])
	}
	if log != nil {
		s.tellDeployment(u, log)
	}
	if s.Phase == Deploying && !s.Sides[s.ToPlay.Other()].Ready {
		s.ToPlay = s.ToPlay.Other()
	}
}

func (s *State) tellDeployment(u *Unit, log *env.Log) {
	data := map[string]any{"unit": u.ID + 1}
	switch u.Place {
	case Circling:
		log.Tell("deploy", data, "%v waits off the map.", u)
	case Aboard:
		log.Tell("deploy", data, "%v deploys aboard %v.", u, &s.Units[u.Carrier])
	default:
		log.Tell("deploy", data, "%v deploys.", u)
	}
}

func (s *State) finishDeploying(log *env.Log) {
	s.noteNoneWaiting()
	s.Sides[s.ToPlay].Ready = true
	if log != nil {
		log.Tell("ready", nil, "%s has finished deploying.", phrase.SideNames[s.ToPlay])
	}
	s.ToPlay = s.ToPlay.Other()
	if s.Sides[s.ToPlay].Ready && !s.endIfBeaten(log) {
		s.StartTurn(s.First, log)
	}
}
