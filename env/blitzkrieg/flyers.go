package blitzkrieg

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/phrase"
	"github.com/sandtable/sandtable/env/internal/table"
)

// A sortie is the Ground Attack that the active detachment is making (C13).
type sortie struct {
	flying bool
	// intercepted says that the enemy will send up no more interceptors, and arrived that flak has fired.
	intercepted, arrived bool
	// entries is where each flyer came over the edge.
	entries [mostFlyers]point
}

// A flyer is next ready this many turns after a mission, or after being driven off.
const rearming, repairing = 2, 3

func (s *state) readyFlyers(d int) (ready unitSet) {
	r := &s.rosters[d]
	for i, unit := range s.units[r.first:r.end] {
		if unit.place == away && int(unit.ready) <= s.turn {
			ready |= 1 << i
		}
	}
	return ready
}

var errRun = refuse("C13", "each ready flyer enters at a point on any edge, and stops on the table 1 cm or more from there")

// flightLine returns the line that the nth flyer of a detachment flies, and its facing. A plain action has them stop abreast.
func (s *state) flightLine(a *action, n int) (table.Segment, table.Angle, bool) {
	if !a.unitByUnit() {
		bearing := table.Bearing(a.from, a.at)
		aside := bearing.Rotate(point{Y: [mostFlyers]length{0, spacing, -spacing}[n]})
		return table.Segment{A: a.from, B: s.table().Clamp(a.at.Add(aside))}, bearing, s.isRun(a.from, a.at)
	}
	for _, c := range a.clauses {
		if c.unit == n && c.kind == walks && len(c.path) == 2 {
			return table.Segment{A: c.path[0], B: c.path[1]}, table.Bearing(c.path[0], c.path[1]), s.isRun(c.path[0], c.path[1])
		}
	}
	return table.Segment{}, 0, false
}

func (s *state) isRun(from, to point) bool {
	return s.isOn(wholeRim, from) && s.table().Contains(to) && from.Dist2(to) >= cm.Squared()
}

func (s *state) checkFlight(a *action) *env.Refusal {
	ready, count := s.readyFlyers(int(a.who)), 0
	for n := range mostFlyers {
		if !ready.has(n) {
			continue
		}
		if _, _, ok := s.flightLine(a, n); !ok {
			return errRun
		}
		count++
	}
	return unless(!a.unitByUnit() || len(a.clauses) == count, errRun)
}

func (s *state) fly(a *action) {
	d, ready := int(a.who), s.readyFlyers(int(a.who))
	s.active, s.muffled, s.sortie = d, 0, sortie{flying: true}
	for n := range mostFlyers {
		if ready.has(n) {
			unit := &s.units[s.rosters[d].first+n]
			line, facing, _ := s.flightLine(a, n)
			s.sortie.entries[n], unit.at, unit.facing, unit.place = line.A, line.B, facing, flying
			s.detachments[d].bounds = s.detachments[d].bounds.With(unit.at)
		}
	}
}

// asksOfSortie takes a Ground Attack past interceptors and flak to its shooting.
func (s *state) asksOfSortie() bool {
	enemy := s.mover.Other()
	if !s.sortie.intercepted && s.airborne(s.active, 0) != none && s.asksAbout(enemy, askIntercept, s.canIntercept) {
		return true
	}
	if !s.sortie.arrived {
		s.sortie.intercepted, s.sortie.arrived = true, true
		s.runGauntlet()
	}
	if s.canShoot(s.active) {
		return s.asks(s.mover, askShoot, s.active)
	}
	s.ceaseFire()
	return s.asksToMove()
}

// land sends a detachment's flyers home, to rearm.
func (s *state) land(d int) {
	s.detachments[d].bounds, s.detachments[d].order = nowhere, advance
	for u := s.rosters[d].first; u < s.rosters[d].end; u++ {
		if unit := &s.units[u]; unit.place == flying {
			unit.place, unit.ready = away, int8(s.turn+rearming)
		}
	}
}

// airborne returns one of a detachment's flyers that are in the air, counting round them, or none.
func (s *state) airborne(d, nth int) int {
	var room [mostFlyers]int
	aloft := room[:0]
	for u := s.rosters[d].first; u < s.rosters[d].end; u++ {
		if s.units[u].place == flying {
			aloft = append(aloft, u)
		}
	}
	if len(aloft) == 0 {
		return none
	}
	return aloft[nth%len(aloft)]
}

var errNoInterceptors = refuse("C13", "that detachment is not waiting to intercept")

func (s *state) canIntercept(d int) bool {
	return s.detachments[d].order == intercept && s.readyFlyers(d) != 0
}

// dogfight has each flyer attack in falling order of Intercept, the interceptors first among equals.
func (s *state) dogfight(interceptors int) {
	const highestIntercept = 10
	r, ready := &s.rosters[interceptors], s.readyFlyers(interceptors)
	for n := range mostFlyers {
		if ready.has(n) {
			s.units[r.first+n].place = flying
		}
	}
	for rating := highestIntercept; rating >= 0; rating-- {
		for _, pair := range [...][2]int{{interceptors, s.active}, {s.active, interceptors}} {
			own := &s.rosters[pair[0]]
			for u := own.first; u < own.end; u++ {
				if foe := s.airborne(pair[1], u-own.first); foe != none && s.units[u].place == flying && s.cards[u].intercept == rating {
					s.fireAtFlyer(foe, s.cards[u].gunnery, "gunnery", pair[0])
				}
			}
		}
	}
	s.land(interceptors)
}

// flakDice returns how many dice a unit on the ground rolls at a flyer on a line.
func (s *state) flakDice(firer int, line table.Segment) int {
	c := s.cards[firer]
	switch reach := either(c.has(flak), max(c.reach, snapRange), snapRange); {
	case !line.Nearer(s.units[firer].at, reach+1):
		return 0
	case c.has(flak) && s.detachments[s.owners[firer]].order == flakWatch:
		return c.firepower
	}
	return 1
}

// gauntlet adds up the dice that a seat's ground units roll at a flyer on a line, and names the detachment that rolls most, or none.
func (s *state) gauntlet(seat env.Seat, line table.Segment) (dice, chief int) {
	most, chief := 0, none
	for d := s.sides[seat].first; d < s.sides[seat].end; d++ {
		own := 0
		for u := s.rosters[d].first; u < s.rosters[d].end; u++ {
			if s.units[u].place == standing {
				own += s.flakDice(u, line)
			}
		}
		dice += own
		if own > most {
			most, chief = own, d
		}
	}
	return dice, chief
}

func (s *state) runGauntlet() {
	r := &s.rosters[s.active]
	for u := r.first; u < r.end; u++ {
		if s.units[u].place == flying {
			dice, chief := s.gauntlet(r.seat.Other(), table.Segment{A: s.sortie.entries[u-r.first], B: s.units[u].at})
			s.fireAtFlyer(u, dice, "flak", chief)
		}
	}
}

// fireAtFlyer rolls dice against a flyer's Armour. Each hit is rolled again, to destroy it or else drive it off.
func (s *state) fireAtFlyer(u, dice int, label string, by int) {
	c := s.cards[u]
	hits := s.rollHits(dice, c.armour, label)
	if s.log != nil && dice > 0 {
		s.tell(label, "%s takes %s from %s", s.unitID(u), phrase.Count(hits, "hit"), label)
	}
	if c.has(save) {
		saves := s.rollHits(hits, saveNeeds, "save")
		if s.log != nil && hits > 0 {
			s.tell("save", "%s saves %s", s.unitID(u), phrase.Count(saves, "hit"))
		}
		hits -= saves
	}
	if s.rollHits(hits, c.armour, "flyer damage") > 0 {
		s.lose(u, "is shot down", by)
	} else if hits > 0 {
		s.units[u].place, s.units[u].ready = away, int8(s.turn+repairing)
		if s.log != nil {
			s.tell("driven off", "%s is driven off", s.unitID(u))
		}
	}
}
