package blitzkrieg

import (
	"fmt"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/table"
)

var (
	errImmobile = refuse("C4", "it is lost, aboard, out of command, stopped or tied down")
	errBlocked  = refuse("C4", "its path crosses impassable ground, razorwire, an enemy or a war engine")
	errNoFacing = refuse("C14", "only a war engine has a facing")
	errTooFar   = refuse("C3", "it has not that much move left")
)

// rehearse returns why a move that is given unit by unit is not allowed, or nil.
// It makes the move on a copy, as if nothing befell it on the way.
func (s *state) rehearse(a *action) *env.Refusal {
	trial, r := s.clone(), &s.rosters[a.who]
	blame := func(u int, refusal *env.Refusal) *env.Refusal {
		return refuse(refusal.Rule, fmt.Sprintf("%s: %s", s.unitID(u), refusal.Reason))
	}
	for _, c := range a.clauses {
		if r.first+max(c.unit, c.carrier) >= r.end {
			return errNoUnit
		}
		if refusal := trial.rehearseClause(r.first, c); refusal != nil {
			return blame(r.first+c.unit, refusal)
		}
	}
	for u := r.first; u < r.end; u++ {
		before, after := &s.units[u], &trial.units[u]
		if after.spent > before.spent && after.spent > trial.limit(u) {
			return blame(u, errTooFar)
		}
		// A path that ends where it began is no way out of a compulsory move.
		idles := s.compelled(int(a.who)) && after.is(stirred) && !before.is(stirred)
		if s.ask == askAssault && after.place == standing && (after.at != before.at || idles) {
			if refusal := trial.checkAdvance(u, before.at, after.at); refusal != nil {
				return blame(u, refusal)
			}
		}
	}
	return nil
}

// limit returns the most that a unit may have spent, now that it stands where it does.
func (s *state) limit(u int) length {
	unit := &s.units[u]
	onRoad := unit.is(stirred) && !unit.is(offRoad)
	if s.stage == assaulting && s.engaged(u, unit.at) {
		return s.chargeAllowance(u, onRoad)
	}
	return s.allowance(u, onRoad)
}

func (s *state) rehearseClause(first int, c clause) *env.Refusal {
	u := first + c.unit
	switch {
	case c.kind == dismounts:
		return s.rehearseDismount(u, c.path)
	case !s.mobile(u):
		return errImmobile
	case c.kind == mounts:
		refusal := s.checkMount(u, first+c.carrier)
		if refusal == nil {
			s.mount(u, first+c.carrier)
		}
		return refusal
	case c.kind == faces:
		s.face(u, c.facing)
		return unless(s.cards[u].class == engine, errNoFacing)
	}
	return s.rehearseWalk(u, c.path)
}

func (s *state) rehearseWalk(u int, points []point) *env.Refusal {
	for _, p := range points {
		if !s.table().Contains(p) {
			return errOffTable
		}
	}
	path, blocked := s.trim(u, points)
	switch {
	case blocked:
		return errBlocked
	case !s.fits(u, path[len(path)-1]):
		return errNoRoom
	}
	s.arrive(u, path)
	return nil
}

// trim returns a unit's path through points for as far as it is clear, and whether that is short of the end.
func (s *state) trim(u int, points []point) ([]point, bool) {
	path := []point{s.units[u].at}
	for _, p := range points {
		end, blocked := s.clearance(u, table.Segment{A: path[len(path)-1], B: p})
		path = append(path, end)
		if blocked {
			return path, true
		}
	}
	return path, false
}

// follow carries out rehearsed clauses, but for those that the dice have made impossible.
func (s *state) follow(a *action) {
	first := s.rosters[a.who].first
	// strayed is the units that are not where the rehearsal had them.
	var strayed unitSet
	for _, c := range a.clauses {
		if s.brokenOff() {
			return
		}
		if strayed.has(c.unit) || !s.followClause(first, c, strayed) {
			strayed |= 1 << c.unit
		}
	}
	if !s.brokenOff() {
		for _, c := range a.clauses {
			s.units[first+c.unit].flags |= stopped
		}
	}
}

// followClause reports whether the unit did all that the clause says.
func (s *state) followClause(first int, c clause, strayed unitSet) bool {
	u, carrier := first+c.unit, first+c.carrier
	unit := &s.units[u]
	switch {
	case c.kind == dismounts:
		if !s.canDismount(u) || strayed.has(int(unit.carrier)-first) {
			return false
		}
		path, _ := s.trim(u, c.path)
		s.dismount(u, path)
	case !s.mobile(u) || c.kind == mounts && s.checkMount(u, carrier) != nil:
		return false
	case c.kind == mounts:
		s.mount(u, carrier)
	case c.kind == faces:
		s.face(u, c.facing)
	default:
		path, _ := s.trim(u, c.path)
		s.walk(u, path)
	}
	return len(c.path) == 0 || unit.at == c.path[len(c.path)-1]
}
