package rules

import (
	"cmp"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/sheet"
)

// A Flight is a straight line of squares.
type Flight struct {
	entry, direction Square
	// Last is the number of steps from the entry to the last square.
	Last int
}

func (o Action) Flight() Flight {
	direction := Square{int8(cmp.Compare(o.To.X, o.Entry.X)), int8(cmp.Compare(o.To.Y, o.Entry.Y))}
	return Flight{o.Entry, direction, o.Entry.Distance(o.To)}
}

func (f Flight) square(step int) Square { return f.entry.Along(f.direction, step) }

// FirstWithin returns the first step of the flight that is within a reach of a square, if any is.
func (f Flight) FirstWithin(q Square, reach int) (step int, ok bool) {
	dx, dy := f.entry.To(q)
	first, last := 0, f.Last
	for _, axis := range [2][2]int{{dx, int(f.direction.X)}, {dy, int(f.direction.Y)}} {
		if offset, sign := axis[0], axis[1]; sign != 0 {
			first, last = max(first, offset*sign-reach), min(last, offset*sign+reach)
		} else if Abs(offset) > reach {
			return 0, false
		}
	}
	return first, first <= last
}

// EarliestAttack returns the first square of an order's flight with its target in reach, or Nowhere.
func (s *State) EarliestAttack(o Action) Square {
	f := o.Flight()
	if step, ok := f.FirstWithin(s.Units[o.Target].At, s.Units[o.Unit].Weapons[o.Weapon].Reach); ok {
		return f.square(step)
	}
	return Nowhere
}

// Opposite reports whether two squares lie on opposite edges of the map.
func (f *Field) Opposite(p, q Square) bool {
	dx, dy := p.To(q)
	return Abs(dx) == f.Width-1 || Abs(dy) == f.Height-1
}

// checkFlight holds an order to a row, column or diagonal right across the map, and to one attack from it (B11).
func (s *State) checkFlight(u *Unit, o Action) error {
	f := o.Flight()
	switch {
	case !u.CanMove():
		return env.Refuse("B11", "%v has no flight left this turn", u)
	case f.square(f.Last) != o.To:
		return env.Refuse("B11", "%v and %v share no row, column or diagonal", o.Entry, o.To)
	case !s.Opposite(o.Entry, o.To):
		return env.Refuse("B11",
			"a flight crosses the whole map to the opposite edge, and %v to %v does not", o.Entry, o.To)
	case o.Target == NoUnit:
		return nil
	case o.From != Nowhere && f.square(o.Entry.Distance(o.From)) != o.From:
		return env.Refuse("B11", "the flight does not pass over %v", o.From)
	case o.From != Nowhere:
		return s.checkAttack(u, o.From, o)
	}
	if err := s.checkTarget(u, o); err != nil {
		return err
	}
	if w := &u.Weapons[o.Weapon]; s.EarliestAttack(o) == Nowhere {
		return env.Refuse("B5", "the flight never comes within the %s's reach, %d, of %v",
			w.Name, w.Reach, &s.Units[o.Target])
	}
	return nil
}

// Opposes reports whether a unit, as it stands, has free attacks for an aircraft in a fresh turn (B12).
func (u *Unit) Opposes(aircraft *Unit) bool {
	return u.FreeAttacks > 0 && u.Place == OnMap && u.Seat != aircraft.Seat && u.Crew() > NoCrew
}

// Guards reports whether a unit gets a free attack on an aircraft that flies into its reach now (B12).
func (u *Unit) Guards(aircraft *Unit) bool {
	return u.FreeAttacksMade < u.FreeAttacks && u.Opposes(aircraft)
}

// flak returns a card's most powerful Rocket or Machine Gun that reaches a distance, or nil.
func (c *Card) flak(distance int) (best *Weapon) {
	for i := range c.Weapons {
		if w := &c.Weapons[i]; w.AntiAir && w.Reach >= distance && (best == nil || w.Power > best.Power) {
			best = w
		}
	}
	return best
}

// flyBy follows a flight square by square. On each, the free attacks come before the aircraft's own (B12).
func (s *State) flyBy(u *Unit, o Action, dice env.Dice, log *env.Log) {
	u.Done |= moved | attacked
	if u.Seats > 0 {
		u.Berth = o.To
	}
	if log != nil {
		log.Tell("fly", nil, "%v flies over.", u)
	}
	var fired [2 * sheet.MaxUnits]bool
	f := o.Flight()
	for step := 0; step <= f.Last; step++ {
		q := f.square(step)
		for i := range s.Units {
			if gun := &s.Units[i]; !fired[i] && gun.Guards(u) && gun.At.Distance(q) <= gun.AirReach {
				fired[i] = true
				gun.FreeAttacksMade++
				s.strike("free attack", gun, gun.flak(gun.At.Distance(q)), u, dice, log)
				if u.Place == Disabled {
					return
				}
			}
		}
		if q == o.From {
			target := &s.Units[o.Target]
			s.attack(u, &u.Weapons[o.Weapon], target, dice, log)
			if !s.Stands(target.Side()) {
				return
			}
		}
	}
}
