package battle

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/phrase"
	"github.com/sandtable/sandtable/env/internal/scene"
)

func (s *state) startTurn(seat env.Seat, log *env.Log) {
	if seat == s.first {
		s.round++
	}
	s.seat, s.phase = seat, arriving
	if log != nil {
		phrase.Tell(log, "turn", nil, "Round %d: %s's turn.", s.round, scene.SideNames[seat])
	}
}

func (s *state) finishTurn(log *env.Log) {
	for i := range s.units {
		s.units[i].done = 0
	}
	if s.seat != s.first && s.round == s.rounds {
		s.endOnCost(log)
	} else {
		s.startTurn(s.seat.Other(), log)
	}
}

func (s *state) checkTurnOrder(o order) error {
	if err := s.checkNoneWaiting(); err != nil {
		return err
	}
	if o.verb <= begin && s.phase == acting {
		return phrase.Refuse("B9", "the start of the turn, when troops enter and leave, has passed")
	}
	if o.unit == noUnit {
		return nil
	}
	u := &s.units[o.unit]
	switch {
	case u.side() != s.seat:
		return phrase.Refuse("B4", "%v belongs to the other side", u)
	case u.place == disabled:
		return phrase.Refuse("B7", "%v is disabled", u)
	case o.verb == enter || o.verb == leave:
		return s.checkTransfer(u, o)
	case u.place == aboard:
		return phrase.Refuse("B9", "%v is aboard %v", u, &s.units[u.carrier])
	case u.crew() == 0:
		return phrase.Refuse("B8", "%v has no crew", u)
	case o.verb == hold && !u.canMove() && !u.canAttack():
		return phrase.Refuse("B4", "%v has nothing left to do this turn", u)
	case o.verb == hold:
		return nil
	case (o.verb == fly) != (u.kind == flyby):
		return phrase.Refuse("B11", "flyby aircraft, and no others, take the order \"UNIT fly SQUARE SQUARE\"")
	case o.verb == fly:
		return s.checkFlight(u, o)
	}
	return s.checkAction(u, o)
}

// checkAction checks a move, an attack or both.
func (s *state) checkAction(u *unit, o order) error {
	var wanted uint8
	from := u.at
	if o.to != nowhere {
		wanted, from = moved, o.to
	}
	if o.target != noUnit {
		wanted |= attacked
	}
	switch {
	case u.done&wanted&moved != 0:
		return phrase.Refuse("B4", "%v has no move left this turn", u)
	case u.done&wanted&attacked != 0:
		return phrase.Refuse("B4", "%v has no attack left this turn", u)
	case u.crew() < fullCrew && u.done|wanted == moved|attacked:
		return phrase.Refuse("B8", "with one troop, %v may move or attack, not both", u)
	}
	if o.to != nowhere {
		if err := s.checkMove(u, o.to); err != nil {
			return err
		}
	}
	if o.target != noUnit {
		return s.checkAttack(u, from, o)
	}
	return nil
}

func (s *state) checkMove(u *unit, to square) error {
	if err := s.checkVacant(u.card, to); err != nil {
		return err
	}
	if reachable := s.destinations(u); !reachable.has(to) {
		return phrase.Refuse("B4", "%v has no way from %v to %v within its Speed of %d", u, u.at, to, u.Speed)
	}
	return nil
}

func (s *state) checkVacant(c *card, q square) error {
	if !s.footing(c).has(q) {
		return phrase.Refuse("B4", "%v is an obstacle", q)
	}
	if free := s.vacant(c); !free.has(q) {
		return phrase.Refuse("B4", "%v already holds a unit", q)
	}
	return nil
}

// destinations returns the squares that a unit can move to. Ground units pass
// through friends but not enemies (B4); hovering aircraft pass over everything (B10).
func (s *state) destinations(u *unit) board {
	passable := *s.footing(u.card)
	for i := range s.units {
		if other := &s.units[i]; other.place == onMap && other.seat != u.seat && !u.flies() {
			passable.remove(other.at)
		}
	}
	reached := paths(u.at, u.Speed, &passable)
	for i := range s.units {
		if other := &s.units[i]; other.place == onMap {
			reached.remove(other.at)
		}
	}
	return reached
}

func (s *state) resolveTurnOrder(o order, dice env.Dice, log *env.Log) {
	if s.phase == arriving && s.sides[s.seat].unseen != 0 {
		s.noteNoneWaiting()
	}
	s.phase = acting
	switch o.verb {
	case enter, leave:
		s.phase = boarding
		s.transfer(&s.units[o.unit], o, log)
	case act:
		s.moveAndAttack(&s.units[o.unit], o, dice, log)
	case fly:
		s.flyBy(&s.units[o.unit], o, dice, log)
	case hold:
		s.units[o.unit].done |= moved | attacked
	case endTurn:
		s.finishTurn(log)
	}
	if o.strikes() {
		s.endIfBeaten(log)
	}
}

func (s *state) moveAndAttack(u *unit, o order, dice env.Dice, log *env.Log) {
	if o.to != nowhere {
		if log != nil {
			phrase.Tell(log, "move", nil, "%v moves %s.", u, phrase.Count(u.at.distance(o.to), "square"))
		}
		u.at, u.done = o.to, u.done|moved
	}
	if o.target != noUnit {
		u.done |= attacked
		s.attack(u, &u.Weapons[o.weapon], &s.units[o.target], dice, log)
	}
}

// vacant returns the empty squares that a unit of a card may stop on.
func (s *state) vacant(c *card) board {
	free := *s.footing(c)
	for i := range s.units {
		if u := &s.units[i]; u.place == onMap {
			free.remove(u.at)
		}
	}
	return free
}
