package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A sortie is the Ground Attack that the active detachment is making (C13).
type sortie struct {
	flying bool
	// intercepted says that the enemy will send up no more interceptors, and arrived that flak has fired.
	intercepted, arrived bool
	// Entries is where each flyer came over the edge.
	Entries [MostFlyers]table.Point
}

// A flyer is next ready this many turns after a mission, or after being driven off.
const rearming, repairing = 2, 3

func (s *State) ReadyFlyers(d int) (ready UnitSet) {
	r := &s.Rosters[d]
	for i, unit := range s.Units[r.First:r.End] {
		if unit.Place == Away && int(unit.Ready) <= s.Turn {
			ready |= 1 << i
		}
	}
	return ready
}

var errRun = env.Refuse("C13",
	"each ready flyer enters at a point on any edge, and stops on the table 1 cm or more from there")

// flightLine returns the line that the nth flyer of a detachment flies, and its facing.
// A plain action has them stop abreast.
func (s *State) flightLine(a *Action, n int) (table.Segment, table.Angle, bool) {
	if !a.unitByUnit() {
		bearing := table.Bearing(a.From, a.At)
		aside := bearing.Rotate(table.Point{Y: [MostFlyers]table.Length{0, Spacing, -Spacing}[n]})
		return table.Segment{A: a.From, B: s.Table.Clamp(a.At.Add(aside))}, bearing, s.isRun(a.From, a.At)
	}
	for _, c := range a.clauses {
		if c.unit == n && c.kind == walks && len(c.path) == 2 {
			return table.Segment{A: c.path[0], B: c.path[1]},
				table.Bearing(c.path[0], c.path[1]), s.isRun(c.path[0], c.path[1])
		}
	}
	return table.Segment{}, 0, false
}

func (s *State) isRun(from, to table.Point) bool {
	return s.IsOn(WholeRim, from) && s.Table.Contains(to) && from.Dist2(to) >= Cm.Squared()
}

func (s *State) checkFlight(a *Action) *env.Refusal {
	ready, count := s.ReadyFlyers(int(a.Who)), 0
	for n := range MostFlyers {
		if !ready.Has(n) {
			continue
		}
		if _, _, ok := s.flightLine(a, n); !ok {
			return errRun
		}
		count++
	}
	return unless(!a.unitByUnit() || len(a.clauses) == count, errRun)
}

func (s *State) fly(a *Action) {
	d, ready := int(a.Who), s.ReadyFlyers(int(a.Who))
	s.Active, s.blastLeft, s.Sortie = d, 0, sortie{flying: true}
	for n := range MostFlyers {
		if ready.Has(n) {
			unit := &s.Units[s.Rosters[d].First+n]
			line, facing, _ := s.flightLine(a, n)
			s.Sortie.Entries[n], unit.At, unit.Facing, unit.Place = line.A, line.B, facing, Flying
			s.Detachments[d].Bounds = s.Detachments[d].Bounds.With(unit.At)
		}
	}
}

// asksOfSortie takes a Ground Attack past interceptors and flak to its shooting.
func (s *State) asksOfSortie() bool {
	enemy := s.Mover.Other()
	if !s.Sortie.intercepted && s.airborne(s.Active, 0) != None && s.asksAbout(enemy, AskIntercept, s.CanIntercept) {
		return true
	}
	if !s.Sortie.arrived {
		s.Sortie.intercepted, s.Sortie.arrived = true, true
		s.fireFlak()
	}
	if s.CanShoot(s.Active) {
		return s.asks(s.Mover, AskShoot, s.Active)
	}
	s.ceaseFire()
	return s.asksToMove()
}

// land sends a detachment's flyers home, to rearm.
func (s *State) land(d int) {
	s.Detachments[d].Bounds, s.Detachments[d].Order = nowhere, Advance
	for u := s.Rosters[d].First; u < s.Rosters[d].End; u++ {
		if unit := &s.Units[u]; unit.Place == Flying {
			unit.Place, unit.Ready = Away, int8(s.Turn+rearming)
		}
	}
}

// airborne returns one of a detachment's flyers that are in the air, counting round them, or none.
func (s *State) airborne(d, nth int) int {
	var room [MostFlyers]int
	aloft := room[:0]
	for u := s.Rosters[d].First; u < s.Rosters[d].End; u++ {
		if s.Units[u].Place == Flying {
			aloft = append(aloft, u)
		}
	}
	if len(aloft) == 0 {
		return None
	}
	return aloft[nth%len(aloft)]
}

var errNoInterceptors = env.Refuse("C13", "that detachment is not waiting to intercept")

func (s *State) CanIntercept(d int) bool {
	return s.Detachments[d].Order == Intercept && s.ReadyFlyers(d) != 0
}

// dogfight has each flyer attack in falling order of Intercept, the interceptors first among equals.
func (s *State) dogfight(interceptors int) {
	const highestIntercept = 10
	r, ready := &s.Rosters[interceptors], s.ReadyFlyers(interceptors)
	for n := range MostFlyers {
		if ready.Has(n) {
			s.Units[r.First+n].Place = Flying
		}
	}
	for rating := highestIntercept; rating >= 0; rating-- {
		for _, pair := range [...][2]int{{interceptors, s.Active}, {s.Active, interceptors}} {
			own := &s.Rosters[pair[0]]
			for u := own.First; u < own.End; u++ {
				if foe := s.airborne(pair[1], u-own.First); foe != None &&
					s.Units[u].Place == Flying && s.Cards[u].intercept == rating {
					s.fireAtFlyer(foe, s.Cards[u].gunnery, "gunnery", pair[0])
				}
			}
		}
	}
	s.land(interceptors)
}

// flakDice returns how many dice a unit on the ground rolls at a flyer on a line.
func (s *State) flakDice(firer int, line table.Segment) int {
	c := s.Cards[firer]
	switch reach := cond.If(c.Has(Flak), max(c.Reach, SnapRange), SnapRange); {
	case !line.Nearer(s.Units[firer].At, reach+1):
		return 0
	case c.Has(Flak) && s.Detachments[s.Owners[firer]].Order == FlakWatch:
		return c.Firepower
	}
	return 1
}

// FlakOnLine adds up the dice that a seat's ground units roll at a flyer on a line, and
// names the detachment that rolls most, or none.
func (s *State) FlakOnLine(seat env.Seat, line table.Segment) (dice, chief int) {
	most, chief := 0, None
	for d := s.Sides[seat].First; d < s.Sides[seat].End; d++ {
		own := 0
		for u := s.Rosters[d].First; u < s.Rosters[d].End; u++ {
			if s.Units[u].Place == Standing {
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

func (s *State) fireFlak() {
	r := &s.Rosters[s.Active]
	for u := r.First; u < r.End; u++ {
		if s.Units[u].Place == Flying {
			dice, chief := s.FlakOnLine(r.Seat.Other(), table.Segment{A: s.Sortie.Entries[u-r.First], B: s.Units[u].At})
			s.fireAtFlyer(u, dice, "flak", chief)
		}
	}
}

// fireAtFlyer rolls dice against a flyer's Armour. Each hit is rolled again, to destroy it or else drive it off.
func (s *State) fireAtFlyer(u, dice int, label string, by int) {
	c := s.Cards[u]
	hits := s.rollHits(dice, c.Armour, label)
	if s.Log != nil && dice > 0 {
		s.tell(label, "%s takes %s from %s", s.UnitID(u), phrase.Count(hits, "hit"), label)
	}
	if c.Has(Save) {
		saves := s.rollHits(hits, saveNeeds, "save")
		if s.Log != nil && hits > 0 {
			s.tell("save", "%s saves %s", s.UnitID(u), phrase.Count(saves, "hit"))
		}
		hits -= saves
	}
	if s.rollHits(hits, c.Armour, "flyer damage") > 0 {
		s.Lose(u, "is shot down", by)
	} else if hits > 0 {
		s.Units[u].Place, s.Units[u].Ready = Away, int8(s.Turn+repairing)
		if s.Log != nil {
			s.tell("driven off", "%s is driven off", s.UnitID(u))
		}
	}
}
