package battle

import (
	"cmp"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/phrase"
	"github.com/sandtable/sandtable/env/internal/sheet"
)

// A flight is a straight line of squares.
type flight struct {
	entry, direction square
	// last is the number of steps from the entry to the last square.
	last int
}

func (o order) flight() flight {
	direction := square{int8(cmp.Compare(o.to.x, o.entry.x)), int8(cmp.Compare(o.to.y, o.entry.y))}
	return flight{o.entry, direction, o.entry.distance(o.to)}
}

func (f flight) square(step int) square { return f.entry.along(f.direction, step) }

// firstWithin returns the first step of the flight that is within a reach of a square, if any is.
func (f flight) firstWithin(q square, reach int) (step int, ok bool) {
	dx, dy := f.entry.to(q)
	first, last := 0, f.last
	for _, axis := range [2][2]int{{dx, int(f.direction.x)}, {dy, int(f.direction.y)}} {
		if offset, sign := axis[0], axis[1]; sign != 0 {
			first, last = max(first, offset*sign-reach), min(last, offset*sign+reach)
		} else if abs(offset) > reach {
			return 0, false
		}
	}
	return first, first <= last
}

// earliestAttack returns the first square of an order's flight with its target in reach, or nowhere.
func (s *state) earliestAttack(o order) square {
	f := o.flight()
	if step, ok := f.firstWithin(s.units[o.target].at, s.units[o.unit].Weapons[o.weapon].reach); ok {
		return f.square(step)
	}
	return nowhere
}

// opposite reports whether two squares lie on opposite edges of the map.
func (f *field) opposite(p, q square) bool {
	dx, dy := p.to(q)
	return abs(dx) == f.width-1 || abs(dy) == f.height-1
}

// checkFlight holds an order to a row, column or diagonal right across the map, and to one attack from it (B11).
func (s *state) checkFlight(u *unit, o order) error {
	f := o.flight()
	switch {
	case !u.canMove():
		return phrase.Refuse("B11", "%v has no flight left this turn", u)
	case f.square(f.last) != o.to:
		return phrase.Refuse("B11", "%v and %v share no row, column or diagonal", o.entry, o.to)
	case !s.opposite(o.entry, o.to):
		return phrase.Refuse("B11", "a flight crosses the whole map to the opposite edge, and %v to %v does not", o.entry, o.to)
	case o.target == noUnit:
		return nil
	case o.from != nowhere && f.square(o.entry.distance(o.from)) != o.from:
		return phrase.Refuse("B11", "the flight does not pass over %v", o.from)
	case o.from != nowhere:
		return s.checkAttack(u, o.from, o)
	}
	if err := s.checkTarget(u, o); err != nil {
		return err
	}
	if w := &u.Weapons[o.weapon]; s.earliestAttack(o) == nowhere {
		return phrase.Refuse("B5", "the flight never comes within the %s's reach, %d, of %v", w.Name, w.reach, &s.units[o.target])
	}
	return nil
}

// guards reports whether a unit gets a free attack on an aircraft that flies into its reach (B12).
func (u *unit) guards(aircraft *unit) bool {
	return u.airReach > 0 && u.place == onMap && u.seat != aircraft.seat && u.crew() > 0
}

// flak returns a card's most powerful Rocket or Machine Gun that reaches a distance, or nil.
func (c *card) flak(distance int) (best *weapon) {
	for i := range c.Weapons {
		if w := &c.Weapons[i]; w.antiAir && w.reach >= distance && (best == nil || w.Power > best.Power) {
			best = w
		}
	}
	return best
}

// flyBy follows a flight square by square. On each, the free attacks come before the aircraft's own (B12).
func (s *state) flyBy(u *unit, o order, dice env.Dice, log *env.Log) {
	u.done |= moved | attacked
	if log != nil {
		phrase.Tell(log, "fly", nil, "%v flies over.", u)
	}
	var fired [2 * sheet.MaxUnits]bool
	f := o.flight()
	for step := 0; step <= f.last; step++ {
		q := f.square(step)
		for i := range s.units {
			if gun := &s.units[i]; !fired[i] && gun.guards(u) && gun.at.distance(q) <= gun.airReach {
				fired[i] = true
				if s.strike("free attack", gun, gun.flak(gun.at.distance(q)), u, dice, log); u.place == disabled {
					return
				}
			}
		}
		if q == o.from {
			target := &s.units[o.target]
			if s.attack(u, &u.Weapons[o.weapon], target, dice, log); !s.stands(target.side()) {
				return
			}
		}
	}
}
