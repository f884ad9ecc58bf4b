package rules

import (
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/internal/cond"
	"github.com/sandtable/sandtable/env/kit/table"
)

var (
	errImmobile = env.Refuse("C4", "it is lost, aboard, out of command, stopped or tied down")
	errBlocked  = env.Refuse("C4", "its path crosses impassable ground, razorwire, an enemy or a war engine")
	errNoFacing = env.Refuse("C14", "only a war engine has a facing")
	errTooFar   = env.Refuse("C3", "it has not that much move left")
)

// rehearse returns why a move that is given unit by unit is not allowed, or nil.
// It makes the move on a copy, as if nothing befell it on the way.
func (s *State) rehearse(a *Action) *env.Refusal {
	trial, r := s.Clone(), &s.Rosters[a.Who]
	blame := func(u int, refusal *env.Refusal) *env.Refusal {
		return env.Refuse(refusal.Rule, "%s: %s", s.UnitID(u), refusal.Reason)
	}
	for _, c := range a.clauses {
		if r.First+c.unit >= r.End || c.kind == mounts && s.Rosters[c.host].First+c.carrier >= s.Rosters[c.host].End {
			return errNoUnit
		}
		if refusal := trial.rehearseClause(r.First, c); refusal != nil {
			return blame(r.First+c.unit, refusal)
		}
	}
	for u := r.First; u < r.End; u++ {
		before, after := &s.Units[u], &trial.Units[u]
		if after.Spent > before.Spent && after.Spent > trial.limit(u) {
			return blame(u, errTooFar)
		}
		// A path that ends where it began is no way out of a compulsory move.
		idles := s.Compelled(int(a.Who)) && after.Is(Moved) && !before.Is(Moved)
		if s.Ask == AskAssault && after.Place == Standing && (after.At != before.At || idles) {
			if refusal := trial.checkAdvance(u, before.At, after.At); refusal != nil {
				return blame(u, refusal)
			}
		}
	}
	return nil
}

// limit returns the most that a unit may have spent, now that it stands where it does.
func (s *State) limit(u int) table.Length {
	unit := &s.Units[u]
	onRoad := unit.Is(Moved) && !unit.Is(offRoad)
	if s.Stage == Assaulting && s.Engaged(u, unit.At) {
		return s.ChargeAllowance(u, onRoad)
	}
	return s.Allowance(u, onRoad)
}

func (s *State) rehearseClause(first int, c clause) *env.Refusal {
	u := first + c.unit
	switch {
	case c.kind == dismounts:
		return s.rehearseDismount(u, c.path)
	case !s.Mobile(u):
		return errImmobile
	case c.kind == mounts:
		carrier := s.Rosters[c.host].First + c.carrier
		refusal := s.checkMount(u, carrier)
		if refusal == nil {
			s.mount(u, carrier)
		}
		return refusal
	case c.kind == faces:
		s.face(u, c.facing)
		return unless(s.Cards[u].Class == Engine, errNoFacing)
	}
	return s.rehearseWalk(u, c.path)
}

func (s *State) rehearseWalk(u int, points []table.Point) *env.Refusal {
	for _, p := range points {
		if !s.Table.Contains(p) {
			return errOffTable
		}
	}
	path, blocked := s.trim(u, points)
	switch {
	case blocked:
		return errBlocked
	case !s.Fits(u, path[len(path)-1]):
		return errNoRoom
	}
	s.arrive(u, path)
	return nil
}

// trim returns a unit's path through points for as far as it is clear, and whether that is short of the end.
func (s *State) trim(u int, points []table.Point) ([]table.Point, bool) {
	path := []table.Point{s.Units[u].At}
	for _, p := range points {
		end, blocked := s.Clearance(u, table.Segment{A: path[len(path)-1], B: p})
		path = append(path, end)
		if blocked {
			return path, true
		}
	}
	return path, false
}

// follow carries out rehearsed clauses, but for those that the dice have made impossible.
func (s *State) follow(a *Action) {
	first := s.Rosters[a.Who].First
	// strayed is the units that are not where the rehearsal had them.
	var strayed UnitSet
	for _, c := range a.clauses {
		if s.brokenOff() {
			return
		}
		if strayed.Has(c.unit) || !s.followClause(first, c, strayed) {
			strayed |= 1 << c.unit
		}
	}
	if a.Modifiers&more != 0 && !s.brokenOff() {
		for _, c := range a.clauses {
			s.Units[first+c.unit].Flags |= stopped
		}
	}
}

// followClause reports whether the unit did all that the clause says.
func (s *State) followClause(first int, c clause, strayed UnitSet) bool {
	u, carrier := first+c.unit, s.Rosters[c.host].First+c.carrier
	unit := &s.Units[u]
	switch {
	case c.kind == dismounts:
		if !s.canDismount(u) || !s.isGuest(u) && strayed.Has(int(unit.Carrier)-first) {
			return false
		}
		path, _ := s.trim(u, c.path)
		s.dismount(u, path)
	case !s.Mobile(u) || c.kind == mounts && s.checkMount(u, carrier) != nil:
		return false
	case c.kind == mounts:
		s.mount(u, carrier)
	case c.kind == faces:
		s.face(u, c.facing)
	default:
		path, _ := s.trim(u, c.path)
		s.walk(u, path)
	}
	return len(c.path) == 0 || unit.At == c.path[len(c.path)-1]
}

// Foresee returns the position that a legal move or placement is meant to give.
func (s *State) Foresee(a *Action) *State {
	after := s.Clone()
	after.Dice = LuckyDice{}
	after.Resolve(a)
	return after
}

// LuckyDice let a move go as it is meant to: tests are passed, and the enemy misses.
type LuckyDice struct{}

func (LuckyDice) Roll(sides int, label string) int {
	return cond.If(label == "leadership" || label == "dangerous terrain", sides, 1)
}
