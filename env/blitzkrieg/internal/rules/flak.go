package rules

import (
	"math/bits"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/table"
)

// course returns the line on which a unit of the active detachment is shot at: a flyer's run, or a pod's place.
func (s *State) course(u int) table.Segment {
	at := s.Units[u].At
	if s.Units[u].Place == Flying {
		return table.Segment{A: s.Sortie.Entries[u-s.Rosters[s.Active].First], B: at}
	}
	return table.Segment{A: at, B: at}
}

// snapFireOn counts a seat's units that Snap Fire at a course, and names the detachment that has most, or none.
// At a flyer, Flak units do so at their full range, unless their orders give them dice of their own (C13).
func (s *State) snapFireOn(seat env.Seat, line table.Segment, atFlyer bool) (dice, chief int) {
	most, chief := 0, None
	for d := s.Sides[seat].First; d < s.Sides[seat].End; d++ {
		own := 0
		for u := s.Rosters[d].First; u < s.Rosters[d].End; u++ {
			if s.Units[u].Place != Standing || atFlyer && s.MansFlak(u) {
				continue
			}
			reach := cond.If(atFlyer && s.Cards[u].Has(Flak), max(s.Cards[u].Reach, s.SnapRange), s.SnapRange)
			own += cond.Int(line.Nearer(s.Units[u].At, reach+1))
		}
		dice += own
		if own > most {
			most, chief = own, d
		}
	}
	return dice, chief
}

func (s *State) snapFireAtFlyers() {
	r := &s.Rosters[s.Active]
	for u := r.First; u < r.End; u++ {
		if s.Units[u].Place == Flying {
			dice, chief := s.snapFireOn(r.Seat.Other(), s.course(u), true)
			s.fireAtDescent(u, dice, "flak", chief)
		}
	}
}

// FlakOnLine adds up the most shots that a seat's ground units could take at a flyer on a line.
func (s *State) FlakOnLine(seat env.Seat, line table.Segment) int {
	shots, _ := s.snapFireOn(seat, line, true)
	for u, end := s.unitsOf(seat); u < end; u++ {
		dice, guns := s.flakLeft(u, line)
		shots += dice + bits.OnesCount8(uint8(guns))
	}
	return shots
}

// flakLeft returns the dice, and the weapons with super-heavy shots, that a unit on Flak orders has for a course.
func (s *State) flakLeft(u int, line table.Segment) (dice int, guns WeaponSet) {
	unit := &s.Units[u]
	if unit.Place != Standing || !s.MansFlak(u) || s.Reloading(u) {
		return 0, 0
	}
	for i := range s.Cards[u].Weapons {
		if w := &s.Cards[u].Weapons[i]; line.Nearer(unit.At, table.Length(w.Range)+1) {
			dice += w.Firepower
			guns |= WeaponSet(cond.Int(w.guns > 0)) << i
		}
	}
	return max(dice-int(unit.FlakSpent), 0), guns &^ unit.Used
}

// FlakAt is flakLeft for a unit of the active detachment. It has nothing for any other.
func (s *State) FlakAt(gunner, u int) (dice int, guns WeaponSet) {
	if s.Owners[u] != s.Active || s.Units[u].Place != cond.If(s.Sortie.flying, Flying, Standing) {
		return 0, 0
	}
	return s.flakLeft(gunner, s.course(u))
}

// HasFlak reports whether a detachment has anything left to fire at the sortie.
func (s *State) HasFlak(d int) bool {
	targets := &s.Rosters[s.Active]
	for gunner := s.Rosters[d].First; gunner < s.Rosters[d].End && s.Detachments[d].Is(OnFlak); gunner++ {
		for u := targets.First; u < targets.End; u++ {
			if dice, guns := s.FlakAt(gunner, u); dice > 0 || guns != 0 {
				return true
			}
		}
	}
	return false
}

func (s *State) asksForFlak() bool {
	return !s.Sortie.pastFlak && s.asksAbout(s.Mover.Other(), AskFlak, s.HasFlak)
}

var errNoFlak = env.Refuse("C13",
	"a Flak unit on Flak orders spends dice that it has left, on a flyer or a drop pod in its range")

func (s *State) checkFlak(a *Action) *env.Refusal {
	dice, guns := s.FlakAt(int(a.Gunner), int(a.Unit))
	return unless(s.Rosters[a.Who].Seat == s.ToPlay && (dice > 0 || guns != 0) && int(a.FlakDice) <= dice, errNoFlak)
}

// fireFlak spends so many of a unit's dice, or else all of them and its super-heavy weapons.
func (s *State) fireFlak(a *Action) {
	gunner, u := int(a.Gunner), int(a.Unit)
	dice, guns := s.FlakAt(gunner, u)
	if a.FlakDice > 0 {
		dice, guns = int(a.FlakDice), 0
	}
	s.Units[gunner].FlakSpent += uint8(dice)
	s.Units[gunner].Used |= guns
	hits := 0
	for _, g := range s.Cards[gunner].Guns {
		if guns.Has(g.Weapon) {
			hits += s.flakGun(gunner, g, u)
		}
	}
	hits += s.rollHits(dice, s.Cards[u].Armour, "flak")
	if s.Log != nil {
		s.tell("flak", "%s takes %s from %s", s.UnitID(u), phrase.Count(hits, "hit"), s.UnitID(gunner))
	}
	s.bringDown(u, hits, int(a.Who))
}

// flakGun fires a super-heavy weapon at one unit, and returns its hits.
func (s *State) flakGun(gunner int, g Gun, u int) int {
	switch g.Kind {
	case AntiTank, Pulsar:
		return s.rollHits(s.antiTankShots(gunner, g), AntiTankNeeds, "anti-tank")
	case DeathRay:
		return s.rollHits(g.Shots, DeathRayNeeds, "death ray")
	case MegaCannon:
		s.blast(s.Owners[u], g.Shots)
		return s.rollHits(g.Shots, s.Cards[u].Armour, "mega cannon")
	case Disrupt:
		s.blast(s.Owners[u], s.rollHits(g.Shots, DisruptNeeds, "disrupt"))
		return 0
	}
	s.reload(gunner, g)
	return s.rollHits(g.Salvo(), s.Cards[u].Armour, "flak")
}
