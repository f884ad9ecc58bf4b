package rules

import (
	"cmp"
	"fmt"

	"github.com/sandtable/sandtable/env"
)

// CheckShooter returns why a unit may not shoot at anything this turn.
func (s *State) CheckShooter(u *Unit) *env.Refusal {
	switch {
	case !u.Fielded():
		return ErrAbsent
	case u.Card.Ranged == 0:
		return errUnarmed
	case u.Order == Double:
		return ErrDoubled
	case u.Order == Charge:
		return ErrChargerShoot
	case u.Card.Reload && u.Order != Halt:
		return ErrReload
	case u.Is(Wavering):
		return ErrWavering
	case u.Is(WasCharged) && s.Field.ChargeStopsFire:
		return ErrMauled
	case u.Is(Fired):
		return ErrFired
	}
	return nil
}

func (s *State) checkShot(a *Action) *env.Refusal {
	refusal := s.CheckShooter(&s.Units[a.Unit])
	if a.Verb == Hold || refusal != nil && refusal != ErrFired {
		return refusal
	}
	// A unit that was passed over for want of a target is told what is wrong with this one.
	return cmp.Or(s.CheckShotTarget(a), refusal)
}

func (s *State) CheckShotTarget(a *Action) *env.Refusal {
	u, t := &s.Units[a.Unit], &s.Units[a.Target]
	switch {
	case t.Seat == u.Seat || !t.Fielded():
		return ErrShotTarget
	case t.Is(Attacked):
		return ErrInCombat
	case !t.Within(Champion(u.Block), u.Card.Reach):
		return ErrRange
	}
	a.Sight = s.Look(a.Unit, a.Target)
	if a.Sight == Unseen {
		return ErrShotSight
	}
	return nil
}

// nextToShoot returns the unit of shortest range that has a target, so that those
// with more choice see what it did. No rule moves or routs a unit until the phase
// ends, so those that it passes over have no more to do in it.
func (s *State) nextToShoot() int {
	for {
		next := None
		for i := range s.Units {
			if u := &s.Units[i]; u.Seat == s.ToPlay && s.CheckShooter(u) == nil &&
				(next == None || u.Card.Reach < s.Units[next].Card.Reach) {
				next = i
			}
		}
		if next == None {
			return None
		}
		for j := range s.Units {
			if s.CheckShotTarget(&Action{Unit: next, Target: j}) == nil {
				return next
			}
		}
		s.Units[next].statuses |= Fired
	}
}

// shotPenalties names what may each cost a volley 1 to hit (A8, A21).
var shotPenalties = [...]string{"moved", "cover", "extreme range", "skirmishers"}

func (s *State) penalties(a *Action) [len(shotPenalties)]bool {
	u, t := &s.Units[a.Unit], &s.Units[a.Target]
	extreme := !t.Within(Champion(u.Block), u.Card.Reach/2)
	return [...]bool{u.Order != Halt, a.Sight != Plain, extreme, t.Card.Skirmishers}
}

// PenaltyWords puts each penalty of a shoot action into a format.
func (s *State) PenaltyWords(a *Action, format string) (words []string) {
	for k, applies := range s.penalties(a) {
		if applies {
			words = append(words, fmt.Sprintf(format, shotPenalties[k]))
		}
	}
	return words
}

// Volley returns the attack of a card at a target, with a number of penalties.
func Volley(c, target *Card, penalties int) Attack {
	return Attack{Card: c, Times: 1, ToHit: c.Ranged + penalties, ToDamage: target.Defence - c.Piercing, Blast: c.Blast}
}

// Shot returns the attack of a shoot action that has passed check.
func (s *State) Shot(a *Action) Attack {
	count := 0
	for _, applies := range s.penalties(a) {
		if applies {
			count++
		}
	}
	return Volley(s.Units[a.Unit].Card, s.Units[a.Target].Card, count)
}

func (s *State) shoot(a Action, dice env.Dice, log *env.Log) {
	s.Units[a.Unit].statuses |= Fired
	if a.Verb == Hold || !s.spots(a, dice, log) {
		return
	}
	shot := s.Shot(&a)
	result := shot.roll(dice, s.whose(a.Unit, log))
	s.recordDamage(a.Unit, a.Target, result.damage, log)
	if result.damage > 0 {
		s.Units[a.Target].statuses |= TestDue
		s.Units[a.Target].shotBy = int16(a.Unit + 1)
	}
	if log != nil {
		log.Tell("volley", nil, "%s fires%s", s.Label(a.Unit), shot.told(result, s.PenaltyWords(&a, "%s -1")))
	}
}
