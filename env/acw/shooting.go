package acw

import (
	"cmp"
	"fmt"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/phrase"
)

// checkShooter returns why a unit may not shoot at anything this turn.
func (s *state) checkShooter(u *unit) *env.Refusal {
	switch {
	case !u.fielded():
		return errAbsent
	case u.card.ranged == 0:
		return errUnarmed
	case u.order == double:
		return errDoubled
	case u.order == charge:
		return errChargerShoot
	case u.is(wavering):
		return errWavering
	case u.is(mauled) && s.field.chargeStopsFire:
		return errMauled
	case u.is(fired):
		return errFired
	}
	return nil
}

func (s *state) checkShot(a *action) *env.Refusal {
	refusal := s.checkShooter(&s.units[a.unit])
	if a.verb == hold || refusal != nil && refusal != errFired {
		return refusal
	}
	// A unit that was passed over for want of a target is told what is wrong with this one.
	return cmp.Or(s.checkShotTarget(a), refusal)
}

func (s *state) checkShotTarget(a *action) *env.Refusal {
	u, t := &s.units[a.unit], &s.units[a.target]
	switch {
	case t.seat == u.seat || !t.fielded():
		return errShotTarget
	case t.is(attacked):
		return errInCombat
	case !t.Within(champion(u.Block), u.card.reach):
		return errRange
	}
	if a.sight = s.look(a.unit, a.target); a.sight == unseen {
		return errShotSight
	}
	return nil
}

// nextToShoot returns the unit of shortest range that has a target, so that those
// with more choice see what it did. No rule moves or routs a unit until the phase
// ends, so those that it passes over have no more to do in it.
func (s *state) nextToShoot() int {
	for {
		next := none
		for i := range s.units {
			if u := &s.units[i]; u.seat == s.seat && s.checkShooter(u) == nil && (next == none || u.card.reach < s.units[next].card.reach) {
				next = i
			}
		}
		if next == none {
			return none
		}
		for j := range s.units {
			if s.checkShotTarget(&action{unit: next, target: j}) == nil {
				return next
			}
		}
		s.units[next].marks |= fired
	}
}

// shotPenalties names what may each cost a volley 1 to hit (A8).
var shotPenalties = [...]string{"moved", "cover", "extreme range"}

func (s *state) penalties(a *action) [len(shotPenalties)]bool {
	u := &s.units[a.unit]
	return [...]bool{u.order != halt, a.sight != plain, !s.units[a.target].Within(champion(u.Block), u.card.reach/2)}
}

// penaltyWords puts each penalty of a shoot action into a format.
func (s *state) penaltyWords(a *action, format string) (words []string) {
	for k, applies := range s.penalties(a) {
		if applies {
			words = append(words, fmt.Sprintf(format, shotPenalties[k]))
		}
	}
	return words
}

// volley returns the attack of a card at a target, with a number of penalties.
func volley(c, target *card, penalties int) attack {
	return attack{card: c, times: 1, toHit: c.ranged + penalties, toDamage: target.defence - c.piercing}
}

// shot returns the attack of a shoot action that has passed check.
func (s *state) shot(a *action) attack {
	count := 0
	for _, applies := range s.penalties(a) {
		if applies {
			count++
		}
	}
	return volley(s.units[a.unit].card, s.units[a.target].card, count)
}

func (s *state) shoot(a action, dice env.Dice, log *env.Log) {
	s.units[a.unit].marks |= fired
	if a.verb == hold || !s.spots(a, dice, log) {
		return
	}
	shot := s.shot(&a)
	result := s.strike(shot, a.unit, a.target, dice, log)
	if result.damage > 0 {
		s.units[a.target].marks |= shaken
		s.units[a.target].shotBy = int16(a.unit + 1)
	}
	if log != nil {
		phrase.Tell(log, "volley", nil, "%s fires%s", s.called(a.unit), shot.told(result, s.penaltyWords(&a, "%s -1")))
	}
}
