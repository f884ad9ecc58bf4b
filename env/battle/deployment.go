package battle

import (
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/phrase"
	"github.com/sandtable/sandtable/env/internal/scene"
)

// rollOff gives the coming choice to the side with the higher D6 (B2).
func (s *state) rollOff(dice env.Dice, log *env.Log) {
	prize := "who goes first"
	if s.phase == rollingForStart {
		prize = "its starting square"
	}
	blue, red := 0, 0
	for blue == red {
		blue, red = dice.Roll(6, "Blue's roll-off"), dice.Roll(6, "Red's roll-off")
		if blue == red && log != nil {
			phrase.Tell(log, "roll-off", nil, "Both roll %d, and roll again.", blue)
		}
	}
	if s.seat = 0; red > blue {
		s.seat = 1
	}
	s.phase++
	if log != nil {
		phrase.Tell(log, "roll-off", map[string]any{"winner": s.seat},
			"Blue rolls %d and Red %d: %s chooses %s.", blue, red, scene.SideNames[s.seat], prize)
	}
}

func (s *state) chooseFirst(first env.Seat, log *env.Log) {
	s.first, s.phase = first, rollingForStart
	if log != nil {
		phrase.Tell(log, "first", nil, "%s goes first.", scene.SideNames[first])
	}
}

func (s *state) checkStart(q square) error {
	switch {
	case !slices.Contains(s.terrain.Starts, q):
		return phrase.Refuse("B2", "%v is not one of the starting squares, %v", q, s.terrain.Starts)
	case q == s.sides[s.seat.Other()].start:
		return phrase.Refuse("B2", "the other side starts at %v", q)
	}
	return nil
}

func (s *state) chooseStart(q square, log *env.Log) {
	s.sides[s.seat].start = q
	if log != nil {
		phrase.Tell(log, "start", nil, "%s starts at %v.", scene.SideNames[s.seat], q)
	}
	if s.seat = s.seat.Other(); s.sides[s.seat].start != nowhere {
		s.seat, s.phase = s.first, deploying
	}
}

// leeway is half the Speed, rounded up: how far from its starting square a unit may deploy (B3).
func (c *card) leeway() int { return (c.Speed + 1) / 2 }

// room returns the squares on which the deciding seat may deploy a card.
func (s *state) room(c *card) board {
	free := s.vacant(c)
	return free.within(s.sides[s.seat].start, c.leeway())
}

func (s *state) hasRoom(c *card) bool { return c.kind == flyby || s.room(c) != board{} }

// waiting returns a card in the deciding seat's reserve that has room and so must be deployed, or nil.
func (s *state) waiting() *card {
	if d := &s.sides[s.seat]; d.unseen != 0 && (s.phase == deploying || s.phase == arriving) {
		for i := range s.armies[s.seat].Units {
			if c := &s.armies[s.seat].Units[i]; d.reserve[i] > 0 && s.hasRoom(c) {
				return c
			}
		}
	}
	return nil
}

func (s *state) checkNoneWaiting() error {
	if c := s.waiting(); c != nil {
		return phrase.Refuse("B3", "%s has room, and must be deployed first", c.Name)
	}
	return nil
}

func (s *state) checkDeployment(o order) error {
	c, start := s.cardOf(o), s.sides[s.seat].start
	switch placed := o.to != nowhere || o.target != noUnit; {
	case s.sides[s.seat].reserve[c.index] == 0:
		return phrase.Refuse("B3", "the side has no %s left to deploy", c.Name)
	case s.phase > arriving:
		return phrase.Refuse("B3", "a unit that had no room arrives only at the very start of a turn")
	case c.kind == flyby && placed:
		return phrase.Refuse("B11", "a flyby aircraft waits off the map: \"deploy %s\"", slug(c.Name))
	case c.kind == flyby:
		return nil
	case !placed:
		return phrase.Refuse("B3", "%s needs a square: \"deploy %s at %v\"", c.Name, slug(c.Name), start)
	case o.target != noUnit && s.phase != deploying:
		return phrase.Refuse("B9", "troops may be deployed aboard only before the first round")
	case o.target != noUnit:
		return s.checkSeat(c, &s.units[o.target])
	case o.to.distance(start) > c.leeway():
		return phrase.Refuse("B3", "%s deploys within %s of %v, and %v is %d away",
			c.Name, phrase.Count(c.leeway(), "square"), start, o.to, o.to.distance(start))
	}
	return s.checkVacant(c, o.to)
}

// recruit returns a unit of one of the deciding seat's cards, as it is before its deployment.
func (s *state) recruit(c *card) unit {
	return unit{card: c, id: noUnit, seat: int8(s.seat), at: nowhere, carrier: noUnit, hp: int16(c.HitPoints)}
}

func (s *state) deployUnit(o order, log *env.Log) {
	c, d := s.cardOf(o), &s.sides[s.seat]
	d.reserve[c.index]--
	d.fielded[c.index]++
	id := unitID(len(s.units))
	s.units = append(s.units, s.recruit(c))
	u := &s.units[id]
	u.id, u.at = id, o.to
	if c.kind == flyby {
		u.place = circling
	} else if o.target != noUnit {
		u.mount(&s.units[o.target])
	}
	if log != nil {
		s.tellDeployment(u, log)
	}
	if s.phase == deploying && !s.sides[s.seat.Other()].ready {
		s.seat = s.seat.Other()
	}
}

func (s *state) tellDeployment(u *unit, log *env.Log) {
	data := map[string]any{"unit": u.id + 1}
	switch u.place {
	case circling:
		phrase.Tell(log, "deploy", data, "%v waits off the map.", u)
	case aboard:
		phrase.Tell(log, "deploy", data, "%v deploys aboard %v.", u, &s.units[u.carrier])
	default:
		phrase.Tell(log, "deploy", data, "%v deploys.", u)
	}
}

func (s *state) finishDeploying(log *env.Log) {
	s.noteNoneWaiting()
	s.sides[s.seat].ready = true
	if log != nil {
		phrase.Tell(log, "ready", nil, "%s has finished deploying.", scene.SideNames[s.seat])
	}
	if s.seat = s.seat.Other(); s.sides[s.seat].ready && !s.endIfBeaten(log) {
		s.startTurn(s.first, log)
	}
}
