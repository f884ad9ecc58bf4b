package rules

import (
	"slices"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

const (
	// LeastAdvance is how much nearer to an enemy an assault move must bring a unit (C6).
	LeastAdvance = 5 * Cm
	// A unit that closes stops closeInside of firefight range, and one whose charge falls short at chargeGap.
	closeInside, chargeGap = 3 * Cm, 6 * Cm
	AnyDistance            = 2 * table.MaxLength
)

// Assaults reports whether a detachment moves in the Assault phase. With no enemy on the table none does.
func (s *State) Assaults(d int) bool {
	det, r := &s.Detachments[d], &s.Rosters[d]
	if det.Status != Fielded || det.Is(Bombarding) || r.Class != Engine && (det.Order != Assault || det.Is(Broken)) {
		return false
	}
	for e := range s.Rosters {
		if s.Rosters[e].Seat != r.Seat && s.OnTable(e) {
			return true
		}
	}
	return false
}

// assaultLooms reports whether the Assault phase has any move or fight in it.
func (s *State) assaultLooms() bool {
	for d := range s.Rosters {
		if s.Assaults(d) || s.Rosters[d].Seat == Attacker && (s.Opposed(d, true) || s.Opposed(d, false)) {
			return true
		}
	}
	return false
}

// Compelled reports whether a detachment's units must move.
func (s *State) Compelled(d int) bool { return s.Ask == AskAssault && s.Rosters[d].Class == Troops }

func (s *State) ChargeAllowance(u int, onRoad bool) table.Length {
	return s.Cards[u].Charge + cond.If(onRoad, 2*roadBonus, 0)
}

// Contacts returns the enemies that a unit at a point would touch.
func (s *State) Contacts(room *UnitBuffer, u int, at table.Point) []int16 {
	found := s.standingIn(room, s.SeatOf(u).Other(), at.Around(s.Cards[u].Radius+LargeBase+touching))
	touched := found[:0]
	for _, v := range found {
		if s.touches(u, at, int(v)) {
			touched = append(touched, v)
		}
	}
	return touched
}

func (s *State) Engaged(u int, at table.Point) bool {
	var room UnitBuffer
	return len(s.Contacts(&room, u, at)) > 0
}

// Crowds reports whether a unit at a point would be one too many on an enemy (C6, C14).
func (s *State) Crowds(u int, at table.Point) bool {
	var rooms [2]UnitBuffer
	for _, enemy := range s.Contacts(&rooms[0], u, at) {
		room := cond.If(s.Cards[enemy].Class >= Engine, s.Cards[enemy].Capacity, 2)
		for _, other := range s.Contacts(&rooms[1], int(enemy), s.Units[enemy].At) {
			if int(other) != u {
				room--
			}
		}
		if room <= 0 {
			return true
		}
	}
	return false
}

var (
	errCrowded = env.Refuse("C6", "at most two units touch one enemy, or a war engine's Damage Capacity")
	errShies   = env.Refuse("C6", "an assault move may not end further from the nearest enemy that no friend touches")
	errDawdles = env.Refuse("C6", "an assault move makes contact, or ends 5 cm nearer to an enemy")
)

// tiedUp reports whether a unit touches any enemy but one.
func (s *State) tiedUp(v, but int) bool {
	var room UnitBuffer
	return slices.ContainsFunc(s.Contacts(&room, v, s.Units[v].At), func(u int16) bool { return int(u) != but })
}

// shies reports whether a move draws away from the nearest enemy. Any that a friend touches may be disregarded.
func (s *State) shies(u int, from, to table.Point) bool {
	enemy := s.SeatOf(u).Other()
	nears := func(v int) bool { return to.Dist2(s.Units[v].At) <= from.Dist2(s.Units[v].At) }
	nearest := s.Nearest(enemy, from, AnyDistance)
	if nearest == None || nears(nearest) {
		return false
	}
	if !s.tiedUp(nearest, u) {
		return true
	}
	// It shies if an enemy that it must regard is nearer than all that it approaches.
	var room UnitBuffer
	approached, regarded := AnyDistance.Squared(), AnyDistance.Squared()
	for _, v := range s.standingIn(&room, enemy, s.Table) {
		switch apart := from.Dist2(s.Units[v].At); {
		case s.Cards[v].Class == Bunker:
		case nears(int(v)):
			approached = min(approached, apart)
		case apart < regarded && !s.tiedUp(int(v), u):
			regarded = apart
		}
	}
	return regarded < approached
}

// checkAdvance holds the two ends of an assault move to the rules.
func (s *State) checkAdvance(u int, from, to table.Point) *env.Refusal {
	enemy := s.SeatOf(u).Other()
	if s.shies(u, from, to) {
		return errShies
	}
	if s.Engaged(u, to) {
		return unless(!s.Crowds(u, to), errCrowded)
	}
	var room UnitBuffer
	for _, v := range s.standingIn(&room, enemy, s.Table) {
		if at := s.Units[v].At; to.Dist(at)+LeastAdvance <= from.Dist(at)+Margin {
			return nil
		}
	}
	return errDawdles
}

// ChargeOrClose has each unit charge a detachment, or close to within a firefight of it.
func (s *State) ChargeOrClose(a *Action) {
	for u := s.Rosters[a.Who].First; u < s.Rosters[a.Who].End && !s.brokenOff(); u++ {
		if !s.Mobile(u) || s.Engaged(u, s.Units[u].At) || a.Verb == DoCharge && s.charge(u, int(a.Target)) {
			continue
		}
		from := s.Units[u].At
		goal := s.Units[s.NearestOf(int(a.Target), from)].At
		wish := max(from.Dist(goal)-cond.If(a.Verb == DoCharge, chargeGap, s.FirefightRange-closeInside), LeastAdvance)
		if to, ok := s.approach(u, goal, wish); ok && s.checkAdvance(u, from, to) == nil {
			s.walk(u, []table.Point{from, to})
		}
	}
}

// approach returns where a unit ends if it goes straight at a goal for a distance, or as far as it can without contact.
func (s *State) approach(u int, goal table.Point, wish table.Length) (table.Point, bool) {
	from := s.Units[u].At
	budget := s.left(u, table.Segment{A: from, B: goal}) - s.turning(u, table.Bearing(from, goal))
	to, blocked := s.stride(u, from, goal, min(wish, budget))
	if blocked && !from.Within(to, Cm) {
		to = to.Towards(from, Cm)
	}
	path := s.shorten(u, []table.Point{from, to})
	to = path[len(path)-1]
	return to, !from.Within(to, Cm) && !s.Engaged(u, to)
}

// contactAngles are the sides of an enemy's base that a charging unit tries, from the nearest.
var contactAngles = [...]table.Angle{0, 65, -65, 32, -32, 85, -85}

// charge takes a unit into contact with the nearest unit of a detachment that it can, and reports whether there is one.
func (s *State) charge(u, target int) bool {
	from, best, found := s.Units[u].At, table.Point{}, false
	for v := s.Rosters[target].First; v < s.Rosters[target].End; v++ {
		at, apart := s.Units[v].At, s.Cards[u].Radius+s.Cards[v].Radius+touching/2
		if s.Units[v].Place != Standing || !from.Within(at, s.ChargeAllowance(u, true)+apart) {
			continue
		}
		facing := at.Towards(from, apart).Sub(at)
		for _, angle := range contactAngles {
			if to := at.Add(angle.Rotate(facing)); (!found || to.Dist2(from) < best.Dist2(from)) && s.canCharge(u, to) {
				best, found = to, true
			}
		}
	}
	if found {
		s.walk(u, []table.Point{from, best})
	}
	return found
}

func (s *State) canCharge(u int, to table.Point) bool {
	unit := &s.Units[u]
	leg := table.Segment{A: unit.At, B: to}
	budget := s.ChargeAllowance(u, !unit.Is(offRoad) && s.OnRoad(leg)) - unit.Spent
	if s.Cards[u].Class == Engine {
		budget -= s.turning(u, table.Bearing(leg.A, to))
	}
	if budget < 0 || !leg.A.Within(to, budget) || !s.Fits(u, to) {
		return false
	}
	_, blocked := s.Clearance(u, leg)
	return !blocked && s.checkAdvance(u, leg.A, to) == nil
}

// Compel moves each unit that has not moved the least that it must, straight at the nearest enemy.
func (s *State) Compel(d int) {
	for u := s.Rosters[d].First; u < s.Rosters[d].End && !s.brokenOff(); u++ {
		unit := &s.Units[u]
		if !s.Mobile(u) || unit.Is(Moved) || s.Engaged(u, unit.At) {
			continue
		}
		if v := s.Nearest(s.SeatOf(u).Other(), unit.At, AnyDistance); v != None {
			if to, ok := s.approach(u, s.Units[v].At, LeastAdvance); ok {
				s.walk(u, []table.Point{unit.At, to})
			}
		}
	}
}
