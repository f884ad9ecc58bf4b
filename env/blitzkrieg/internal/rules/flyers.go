package rules

import (
	"math/bits"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/phrase"
	"github.com/sandtable/sandtable/env/kit/table"
)

// A sortie is the Ground Attack (C13) or the drop (C16) that the active detachment is making.
type sortie struct {
	flying, dropping bool
	// unloads says that the flyers bring cargo.
	unloads bool
	// intercepted says that the enemy will send up no more interceptors, arrived
	// that Snap Fire is over, and pastFlak that units on Flak orders have finished.
	intercepted, arrived, pastFlak bool
	// latest is the last detachment to have taken to the air, and dogfight says that it is fighting its quarry.
	latest   int
	dogfight bool
	// lastGunner is the flyer that attacked last in the dogfight, or none.
	lastGunner int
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

var (
	errRun = env.Refuse("C13",
		"each ready flyer enters at a point on any edge, and stops on the table 1 cm or more from there")
	errScattered = env.Refuse("C13", "a detachment's flyers fly parallel courses, and stop within 15 cm of the first")
)

// courseSlack is how far apart two bearings may be and count as parallel, since points are rounded.
const courseSlack table.Angle = 2

// flightLine returns the line that the nth flyer of a detachment flies, and whether it is a proper run.
// A plain action has them stop abreast, where the table has room for that.
func (s *State) flightLine(a *Action, n int) (table.Segment, bool) {
	if !a.unitByUnit() {
		aside := table.Point{Y: [MostFlyers]table.Length{0, Spacing, -Spacing}[n]}
		line := table.Segment{A: a.From, B: a.At}
		if stop := a.At.Add(table.Bearing(a.From, a.At).Rotate(aside)); n > 0 && s.Table.Contains(stop) {
			line = table.Segment{A: s.EdgeBehind(stop, a.At.Sub(a.From)), B: stop}
		}
		return line, s.isRun(a.From, a.At)
	}
	for _, c := range a.clauses {
		if c.unit == n && c.kind == walks && len(c.path) == 2 {
			return table.Segment{A: c.path[0], B: c.path[1]}, s.isRun(c.path[0], c.path[1])
		}
	}
	return table.Segment{}, false
}

// leadLine returns the line of a flight's first flyer, which sets the facing of all.
func (a *Action) leadLine() table.Segment {
	if a.unitByUnit() && len(a.clauses[0].path) == 2 {
		return table.Segment{A: a.clauses[0].path[0], B: a.clauses[0].path[1]}
	}
	return table.Segment{A: a.From, B: a.At}
}

func (s *State) isRun(from, to table.Point) bool {
	return s.IsOn(WholeRim, from) && s.Table.Contains(to) && from.Dist2(to) >= Cm.Squared()
}

func (s *State) checkFlight(a *Action) *env.Refusal {
	if a.Modifiers&Unloading != 0 && !s.CanUnload(int(a.Who)) {
		return errNoCargo
	}
	if !a.unitByUnit() {
		return unless(s.isRun(a.From, a.At), errRun)
	}
	ready, lead := s.ReadyFlyers(int(a.Who)), a.leadLine()
	if len(a.clauses) != bits.OnesCount32(uint32(ready)) {
		return errRun
	}
	for n := range MostFlyers {
		line, proper := s.flightLine(a, n)
		turn := table.Bearing(lead.A, lead.B).To(table.Bearing(line.A, line.B))
		switch {
		case !ready.Has(n):
		case !proper:
			return errRun
		case max(turn, -turn) > courseSlack || !line.B.Within(lead.B, Near):
			return errScattered
		}
	}
	return nil
}

func (s *State) fly(a *Action) {
	d, ready, lead := int(a.Who), s.ReadyFlyers(int(a.Who)), a.leadLine()
	s.Active, s.blastLeft = d, 0
	s.Sortie = sortie{flying: true, unloads: a.Modifiers&Unloading != 0, latest: d, lastGunner: None}
	for n := range MostFlyers {
		if ready.Has(n) {
			line, _ := s.flightLine(a, n)
			s.Sortie.Entries[n] = line.A
			s.takeOff(s.Rosters[d].First+n, line.B, table.Bearing(lead.A, lead.B))
		}
	}
	if s.Sortie.unloads {
		s.emplane(d)
	}
}

func (s *State) takeOff(u int, at table.Point, facing table.Angle) {
	unit, det := &s.Units[u], &s.Detachments[s.Owners[u]]
	unit.At, unit.Facing, unit.Place = at, facing, Flying
	det.Bounds = det.Bounds.With(at)
}

// asksOfSortie takes a Ground Attack past interceptors, Snap Fire and flak to its shooting.
func (s *State) asksOfSortie() bool {
	if !s.Sortie.intercepted && s.asksOfInterception() {
		return true
	}
	if !s.Sortie.arrived {
		s.Sortie.intercepted, s.Sortie.arrived = true, true
		s.snapFireAtFlyers()
	}
	if s.asksForFlak() {
		return true
	}
	if s.CanShoot(s.Active) {
		return s.asks(s.Mover, AskShoot, s.Active)
	}
	s.ceaseFire()
	return s.asksToMove()
}

// endSortie sends the active flyers home, and returns the cargo that they have set down, or none.
func (s *State) endSortie() (cargo int) {
	cargo = None
	if s.Sortie.unloads {
		cargo = s.unload(s.Active)
	}
	s.land(s.Active)
	s.Sortie = sortie{}
	return cargo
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

// airborne returns the first of a detachment's flyers that is in the air, or none, and how many are.
func (s *State) airborne(d int) (first, count int) {
	first = None
	for u := s.Rosters[d].End - 1; u >= s.Rosters[d].First; u-- {
		if s.Units[u].Place == Flying {
			first, count = u, count+1
		}
	}
	return first, count
}

// fireAtDescent rolls dice against the Armour of a flyer, or of a unit that has just dropped.
func (s *State) fireAtDescent(u, dice int, label string, by int) {
	hits := s.rollHits(dice, s.Cards[u].Armour, label)
	if s.Log != nil && dice > 0 {
		s.tell(label, "%s takes %s from %s", s.UnitID(u), phrase.Count(hits, "hit"), label)
	}
	s.bringDown(u, hits, by)
}

// bringDown applies hits that are not saved. One destroys a unit that has just dropped (C16).
// On a flyer each is rolled again, to destroy it or else drive it off (C13).
func (s *State) bringDown(u, hits, by int) {
	c := s.Cards[u]
	if c.Has(Save) && hits > 0 {
		saves := s.rollHits(hits, saveNeeds, "save")
		if s.Log != nil {
			s.tell("save", "%s saves %s", s.UnitID(u), phrase.Count(saves, "hit"))
		}
		hits -= saves
	}
	switch {
	case hits == 0:
	case c.Class != Flyer:
		s.loseWithCargo(u, "is shot down", by)
	case s.rollHits(hits, c.Armour, "flyer damage") > 0:
		s.Lose(u, "is shot down", by)
	default:
		s.Units[u].Place, s.Units[u].Ready = Away, int8(s.Turn+repairing)
		if s.Log != nil {
			s.tell("driven off", "%s is driven off", s.UnitID(u))
		}
	}
}
